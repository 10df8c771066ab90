//! The screen of a drill, and what keys and clicks do in it.

use crossterm::event::KeyCode;
use othello_core::Move;
use othello_host::{Result, bail};
use othello_play::drill::{Drill, Stage};

use super::entry::Entry;
use super::event::{Command, Input};

pub struct DrillScreen {
    pub drill: Drill,
    pub entry: Entry,
    /// Whether the board is shown from the other side.
    pub is_turned: bool,
}

impl DrillScreen {
    pub const COMMANDS: &[Command] = &[
        Command::Next,
        Command::Reveal,
        Command::Study,
        Command::Turn,
        Command::Stable,
        Command::Numbers,
    ];

    pub fn new(drill: Drill) -> Self {
        Self { drill, entry: Entry::default(), is_turned: false }
    }

    /// The commands that the help line offers now.
    pub fn offers(&self) -> Vec<Command> {
        use Command::*;
        match self.drill.stage {
            Stage::Asking => vec![Reveal, Study, Menu, Help, Quit],
            Stage::Graded(_) | Stage::Failed(_) => vec![Next, Study, Menu, Help, Quit],
            _ => vec![Study, Menu, Help, Quit],
        }
    }

    pub fn handle(&mut self, input: &Input) -> Result<()> {
        match (&self.drill.stage, input) {
            (Stage::Asking, _) => {
                let position = self.drill.question.line.position();
                if let Some(mv) = self.entry.handle(input, position, self.is_turned)? {
                    self.answer(Some(mv));
                }
            }
            (_, Input::Key(KeyCode::Enter | KeyCode::Char(' '))) => self.obey(Command::Next)?,
            _ => {}
        }
        Ok(())
    }

    pub fn obey(&mut self, command: Command) -> Result<()> {
        match (command, &self.drill.stage) {
            (Command::Turn, _) => self.is_turned ^= true,
            (Command::Reveal, Stage::Asking) => self.answer(None),
            (Command::Next, Stage::Asking) => bail!("play a move, or press i"),
            (Command::Next, _) => self.drill.go_on()?,
            _ => {}
        }
        Ok(())
    }

    fn answer(&mut self, answer: Option<Move>) {
        self.entry = Entry::default();
        self.drill.answer(answer);
    }
}
