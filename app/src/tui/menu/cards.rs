//! The page that lists the missed questions.

use std::time::SystemTime;

use othello_core::Position;
use othello_host::{Context as _, Result};
use othello_play::drill::Course;
use othello_play::store::Card;

use super::action::{Action, Page};
use super::row::Row;
use super::{Menu, Wish};

/// The most characters of a label, which must leave room for the value.
const LONGEST_LABEL: usize = 19;

impl Menu {
    /// Lists the questions anew, if the page shows them.
    pub fn refresh(&mut self) {
        if self.page == Page::Cards {
            let unreadable = |cause: String| vec![Row::new("Unreadable", &cause, Action::Refuse)];
            let rows = self.cards().unwrap_or_else(|cause| unreadable(cause.to_string()));
            self.listed = rows.into_iter().chain([Row::back()]).collect();
            self.selected = self.selected.min(self.listed.len() - 1);
        }
    }

    pub fn selected_card(&self) -> Option<Card> {
        match &self.rows().get(self.selected)?.action {
            Action::Ask(card) => Some(card.clone()),
            _ => None,
        }
    }

    pub(super) fn wish_for(&self, card: Card) -> Result<Wish> {
        Ok(Wish::Drill(Course::Questions(
            self.store.questions(self.settings.host.game(), &[card])?,
        )))
    }

    pub(super) fn position_of(&self, card: &Card) -> Option<Position> {
        Some(*card.question(self.settings.host.game()).ok()?.line.position())
    }

    /// Asks whether the selected row is to be deleted.
    pub(super) fn ask_to_delete(&mut self) -> Result<()> {
        self.doomed = Some(self.selected_card().context("only a question can be deleted here")?);
        self.open(Page::Delete);
        Ok(())
    }

    pub(super) fn deletion(&self) -> Vec<Row> {
        let row = |card: &Card| {
            Row::wish("Delete it for good", &card.title, Wish::Delete(card.clone().into()))
        };
        self.doomed.iter().map(row).collect()
    }

    fn cards(&self) -> Result<Vec<Row>> {
        let now = SystemTime::now();
        let row = |card: Card| {
            let due = match card.rest(now) {
                0 => "due".to_owned(),
                1 => "in 1 day".to_owned(),
                days => format!("in {days} days"),
            };
            let (label, help) = (shorten(&card.title), card.title.clone());
            Row::new(&label, &help, Action::Ask(card)).showing(due)
        };
        Ok(self.store.cards(self.settings.host.game())?.into_iter().map(row).collect())
    }
}

fn shorten(text: &str) -> String {
    match text.chars().count() {
        ..=LONGEST_LABEL => text.to_owned(),
        _ => text.chars().take(LONGEST_LABEL - 1).chain(['…']).collect(),
    }
}
