//! The screen of a summary, a repertoire or the user's progress, and what keys and clicks do in it.

use crossterm::event::KeyCode;
use othello_core::Line;
use othello_host::Result;
use othello_play::overview::{Overview, Subject};
use othello_play::study::Kit;

use super::event::{Command, Input, Target};
use super::list::step;

pub struct OverviewScreen {
    pub overview: Overview,
    /// One of the rows that have a line, or else one of the parts.
    pub selected: usize,
}

impl OverviewScreen {
    pub fn new(kit: &Kit, subject: Subject) -> Result<Self> {
        Ok(Self { overview: Overview::start(kit, subject)?, selected: 0 })
    }

    pub fn commands(&self) -> &'static [Command] {
        match self.overview.subject {
            Subject::Player => &[],
            Subject::Repertoire(_) => &[Command::Practise, Command::Study],
            Subject::Progress(_) => &[Command::Name],
        }
    }

    pub fn line(&self) -> Option<&Line> {
        self.overview.line(self.selected).ok()
    }

    /// Says whether the selected line has been chosen.
    pub fn handle(&mut self, input: &Input) -> bool {
        let sheet = &self.overview.sheet;
        let stops = Some(sheet.lines().count()).filter(|&it| it > 0).unwrap_or(sheet.parts.len());
        let row = match *input {
            Input::Click(Target::Row(row)) | Input::Hover(Target::Row(row)) => Some(row),
            Input::Key(key) => step(self.selected, key),
            _ => None,
        };
        self.selected = row.unwrap_or(self.selected).min(stops.saturating_sub(1));
        matches!(input, Input::Key(KeyCode::Enter) | Input::Click(Target::Row(_)))
            && self.line().is_some()
    }

    /// Makes a repertoire's sheet anew, since a study may have changed it.
    pub fn resume(&mut self, kit: &Kit) {
        if let subject @ Subject::Repertoire(_) = self.overview.subject.clone()
            && let Ok(overview) = Overview::start(kit, subject)
        {
            self.overview = overview;
        }
    }
}
