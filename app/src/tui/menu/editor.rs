//! One line of typed text.

use crossterm::event::KeyCode;
use othello_host::{Result, ensure};
use othello_play::study::LONGEST_COMMENT;

use super::Field;

const LONGEST: usize = 2_000;

pub struct Editor {
    pub field: Field,
    pub text: String,
    /// A byte offset into `text`.
    pub caret: usize,
    /// Whether the old value is still selected, so that typing replaces it.
    pub is_selected: bool,
}

impl Editor {
    pub fn new(text: String, field: Field) -> Self {
        Self { field, caret: text.len(), text, is_selected: true }
    }

    pub fn insert(&mut self, text: &str) -> Result<()> {
        let kept = if self.is_selected { 0 } else { self.text.chars().count() };
        let most = if self.field == Field::Comment { LONGEST_COMMENT } else { LONGEST };
        ensure!(kept + text.chars().count() <= most, "this takes at most {most} characters");
        if std::mem::take(&mut self.is_selected) {
            self.clear();
        }
        let on_one_line = |c: char| if c.is_whitespace() { ' ' } else { c };
        let text: String = text.chars().map(on_one_line).collect();
        self.text.insert_str(self.caret, &text);
        self.caret += text.len();
        Ok(())
    }

    pub fn press(&mut self, key: KeyCode) -> Result<()> {
        let before = self.text.floor_char_boundary(self.caret.saturating_sub(1));
        let after = self.text.ceil_char_boundary(self.caret + 1);
        match key {
            KeyCode::Char(letter) => self.insert(&letter.to_string())?,
            KeyCode::Backspace | KeyCode::Delete if self.is_selected => self.clear(),
            KeyCode::Backspace => {
                self.text.drain(before..self.caret);
                self.caret = before;
            }
            KeyCode::Delete => drop(self.text.drain(self.caret..after)),
            KeyCode::Left => self.caret = before,
            KeyCode::Right => self.caret = after,
            KeyCode::Home => self.caret = 0,
            KeyCode::End => self.caret = self.text.len(),
            _ => {}
        }
        self.is_selected = false;
        Ok(())
    }

    /// Puts the caret on a fault.
    pub fn point_at(&mut self, byte: usize) {
        (self.caret, self.is_selected) = (self.text.floor_char_boundary(byte), false);
    }

    fn clear(&mut self) {
        (self.text, self.caret) = (String::new(), 0);
    }
}
