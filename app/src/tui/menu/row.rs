//! One row of a menu.

use super::action::{Action, Wish};

pub struct Row {
    /// Set on a row that starts a group. It may be empty.
    pub heading: Option<String>,
    pub label: String,
    pub value: String,
    pub help: String,
    /// Whether Left and Right change the value.
    pub has_arrows: bool,
    pub action: Action,
}

impl Row {
    pub(super) fn new(label: &str, help: &str, action: Action) -> Self {
        let (label, help) = (label.to_owned(), help.to_owned());
        Self { heading: None, label, value: String::new(), help, has_arrows: false, action }
    }

    pub fn wish(label: &str, help: &str, wish: Wish) -> Self {
        Self::new(label, help, Action::Wish(wish))
    }

    pub fn back() -> Self {
        Self::new("Back", "", Action::Back).under("")
    }

    pub fn showing(self, value: String) -> Self {
        Self { value, ..self }
    }

    pub(super) fn under(self, heading: &str) -> Self {
        Self { heading: Some(heading.to_owned()), ..self }
    }
}
