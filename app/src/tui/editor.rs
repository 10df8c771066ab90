//! Setting up a position by hand. It is a valid one after every step.

use crossterm::event::KeyCode;
use othello_core::{Position, Setup, Side};
use othello_host::{Context as _, Result};
use othello_play::live::squares::cells;

use super::entry::Entry;
use super::event::{Command, Input, Target};

/// What a square can hold: a side's piece, crowned or not. A click steps through them.
type Content = Option<(Side, bool)>;
const CONTENTS: [Content; 5] = [
    None,
    Some((Side::Black, false)),
    Some((Side::White, false)),
    Some((Side::Black, true)),
    Some((Side::White, true)),
];

pub struct BoardEditor {
    pub position: Position,
    pub entry: Entry,
    earlier: Vec<Position>,
}

impl BoardEditor {
    pub const COMMANDS: &[Command] = {
        use Command::*;
        &[Accept, Mover, Undo, Clear, Reset, MirrorFalling, MirrorRising]
    };

    pub fn new(position: Position) -> Self {
        let cursor = cells(position.game()).map(|cell| cell.0).next();
        Self { position, entry: Entry { cursor, ..Entry::default() }, earlier: Vec::new() }
    }

    pub fn handle(&mut self, input: &Input) -> Result<()> {
        let content = match *input {
            Input::Click(Target::Square(square)) => {
                self.entry.cursor = Some(square);
                return self.cycle();
            }
            Input::Key(KeyCode::Char(' ')) => return self.cycle(),
            Input::Key(KeyCode::Char('b' | 'B')) => CONTENTS[1],
            Input::Key(KeyCode::Char('w' | 'W')) => CONTENTS[2],
            Input::Key(KeyCode::Char('.' | '-') | KeyCode::Delete) => None,
            Input::Key(KeyCode::Left | KeyCode::Right | KeyCode::Up | KeyCode::Down)
            | Input::Hover(Target::Square(_)) => {
                return self.entry.handle(input, &self.position, false).map(drop);
            }
            _ => return Ok(()),
        };
        self.set(self.with(content)?);
        // A board can be typed straight through, row after row.
        let squares = cells(self.position.game()).map(|cell| Some(cell.0));
        let next = squares.skip_while(|&square| square != self.entry.cursor).nth(1);
        self.entry.cursor = next.unwrap_or(self.entry.cursor);
        Ok(())
    }

    pub fn obey(&mut self, command: Command) -> Result<()> {
        let (game, setup) = (self.position.game(), *self.position.setup());
        match command {
            Command::Undo => self.position = self.earlier.pop().context("nothing was changed")?,
            Command::Mover => self.set(game.position(&setup.with_side(!setup.side))?),
            Command::Clear => self.set(game.position(&Setup::new(0, 0, setup.side))?),
            Command::Reset => self.set(game.start()),
            _ => {
                if let Some(diagonal) = command.diagonal() {
                    self.set(diagonal.position(&self.position)?);
                }
            }
        }
        Ok(())
    }

    pub fn set(&mut self, position: Position) {
        self.earlier.push(std::mem::replace(&mut self.position, position));
    }

    /// Gives the cursor's square the next content that the game allows there.
    fn cycle(&mut self) -> Result<()> {
        let square = self.entry.cursor.context("choose a square")?;
        let now = self.position.owner(square).map(|side| (side, self.position.is_king(square)));
        let after = CONTENTS.into_iter().cycle().skip_while(|&it| it != now).skip(1);
        let next = after.take(CONTENTS.len()).find_map(|content| self.with(content).ok());
        self.set(next.unwrap_or(self.position));
        Ok(())
    }

    fn with(&self, content: Content) -> Result<Position> {
        let bit = 1_u64 << self.entry.cursor.context("choose a square")?;
        let old = self.position.setup();
        let mut setup = Setup::new(old.pieces[0] & !bit, old.pieces[1] & !bit, old.side);
        setup.kings = old.kings & !bit;
        if let Some((side, is_king)) = content {
            setup.pieces[side.index()] |= bit;
            setup.kings |= if is_king { bit } else { 0 };
        }
        Ok(self.position.game().position(&setup)?)
    }
}
