//! The screen of a list of games, and what keys and clicks do in it.

use crossterm::event::KeyCode;
use othello_core::Line;
use othello_host::Result;
use othello_play::game_list::GameList;
use othello_play::lines::prefix;
use othello_play::study::Kit;

use super::event::{Command, Input, Target};

/// How many rows Left and Right pass over.
const LEAP: usize = 15;

pub struct ListScreen {
    pub list: GameList,
    pub selected: usize,
    /// The selected game, as far as the list is about it.
    pub preview: Option<Line>,
    /// Whether Enter deletes the selected game.
    pub is_deleting: bool,
    /// What stands below the list.
    pub remarks: Vec<String>,
    /// Whether a game that is opened joins the user's own.
    pub keeps: bool,
    kit: Kit,
}

impl ListScreen {
    pub fn new(kit: &Kit, list: GameList) -> Self {
        let (preview, remarks, kit) = (None, Vec::new(), kit.clone());
        let mut screen =
            Self { list, selected: 0, preview, is_deleting: false, remarks, keeps: false, kit };
        screen.select(0);
        screen
    }

    pub fn commands(&self) -> &'static [Command] {
        use Command::*;
        match () {
            () if self.list.is_own() => &[Find, Delete, Export],
            () if self.list.has_problems() => &[Practise, Find, Export],
            () => &[Find, Export],
        }
    }

    /// Says whether the selected row has been chosen.
    pub fn handle(&mut self, input: &Input) -> bool {
        match *input {
            Input::Key(KeyCode::Enter) => return true,
            Input::Click(Target::Row(row)) => {
                self.select(row);
                return true;
            }
            Input::Key(KeyCode::Delete) => {
                self.is_deleting = self.list.listing(self.selected).is_some()
            }
            Input::Hover(Target::Row(row)) if row != self.selected && !self.is_deleting => {
                self.select(row)
            }
            Input::Key(key) => {
                step(self.selected, key).into_iter().for_each(|row| self.select(row))
            }
            _ => {}
        }
        false
    }

    pub fn search(&mut self, words: &str) -> Result<()> {
        self.list.search(&self.kit.store, words).map(|()| self.select(0))
    }

    /// Lists the store anew. The selection stays with its entry, so that a key never acts on another.
    pub fn refresh(&mut self) -> Result<()> {
        let Some(id) = self.list.is_own().then(|| self.id(self.selected)) else { return Ok(()) };
        self.list.refresh(&self.kit.store)?;
        let found = (0..self.list.len()).find(|&row| self.id(row) == id);
        self.is_deleting &= found.is_some();
        self.select(found.unwrap_or(self.selected));
        Ok(())
    }

    fn id(&self, row: usize) -> Option<i64> {
        self.list.listing(row).map(|listing| listing.id)
    }

    fn select(&mut self, row: usize) {
        self.selected = row.min(self.list.len().saturating_sub(1));
        let game = self.list.get(&self.kit.host, &self.kit.store, self.selected).ok();
        self.preview = game.map(|it| prefix(it.record.line(), self.list.ply_in(it.record.line())));
    }
}

/// The row that `key` leads to in a list. It may be past the end.
pub fn step(row: usize, key: KeyCode) -> Option<usize> {
    use KeyCode::*;
    Some(match key {
        Up | PageUp | BackTab => row.saturating_sub(1),
        Down | PageDown | Tab => row + 1,
        Left => row.saturating_sub(LEAP),
        Right => row + LEAP,
        Home => 0,
        End => usize::MAX,
        _ => return None,
    })
}
