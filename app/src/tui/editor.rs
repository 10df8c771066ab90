//! The screen on which a position is set up, and what keys and clicks do in it.

use crossterm::event::KeyCode;
use othello_core::{Position, Side};
use othello_host::{Context as _, Result};
use othello_play::editor::Editor;
use othello_play::live::squares::cells;

use super::entry::Entry;
use super::event::{Command, Input, Target};

pub struct EditorScreen {
    pub editor: Editor,
    pub entry: Entry,
}

impl EditorScreen {
    pub const COMMANDS: &[Command] = {
        use Command::*;
        &[Accept, Mover, Undo, Clear, Reset, MirrorFalling, MirrorRising]
    };

    pub fn new(position: Position) -> Self {
        let cursor = cells(position.game()).map(|cell| cell.0).next();
        Self { editor: Editor::new(position), entry: Entry { cursor, ..Entry::default() } }
    }

    pub fn handle(&mut self, input: &Input) -> Result<()> {
        if let Input::Click(Target::Square(square)) = *input {
            self.entry.cursor = Some(square);
        }
        let square = self.entry.cursor.context("choose a square");
        let content = match *input {
            Input::Click(Target::Square(_)) | Input::Key(KeyCode::Char(' ')) => {
                return square.map(|square| self.editor.cycle(square));
            }
            Input::Key(KeyCode::Char('b' | 'B')) => Some((Side::Black, false)),
            Input::Key(KeyCode::Char('w' | 'W')) => Some((Side::White, false)),
            Input::Key(KeyCode::Char('.' | '-') | KeyCode::Delete) => None,
            Input::Key(KeyCode::Left | KeyCode::Right | KeyCode::Up | KeyCode::Down)
            | Input::Hover(Target::Square(_)) => {
                return self.entry.handle(input, &self.editor.position, false).map(drop);
            }
            _ => return Ok(()),
        };
        self.editor.put(square?, content)?;
        // A board can be typed straight through, row after row.
        let squares = cells(self.editor.position.game()).map(|cell| Some(cell.0));
        let next = squares.skip_while(|&square| square != self.entry.cursor).nth(1);
        self.entry.cursor = next.unwrap_or(self.entry.cursor);
        Ok(())
    }

    pub fn obey(&mut self, command: Command) -> Result<()> {
        match (command, command.diagonal()) {
            (Command::Undo, _) => self.editor.undo()?,
            (Command::Mover, _) => self.editor.change_mover()?,
            (Command::Clear, _) => self.editor.clear()?,
            (Command::Reset, _) => self.editor.reset(),
            (_, Some(diagonal)) => self.editor.set(diagonal.position(&self.editor.position)?),
            _ => {}
        }
        Ok(())
    }
}
