//! Setting up a position by hand. It is a valid one after every step.

use othello_core::{Line, Position, Record, Setup, Side};
use othello_host::{Context as _, Result, ensure};

/// What a square can hold: a side's piece, crowned or not.
pub type Content = Option<(Side, bool)>;

/// A click steps through them in this order.
const CONTENTS: [Content; 5] = [
    None,
    Some((Side::Black, false)),
    Some((Side::White, false)),
    Some((Side::Black, true)),
    Some((Side::White, true)),
];

pub struct Editor {
    pub position: Position,
    earlier: Vec<Position>,
}

impl Editor {
    pub fn new(position: Position) -> Self {
        Self { position, earlier: Vec::new() }
    }

    pub fn set(&mut self, position: Position) {
        self.earlier.push(std::mem::replace(&mut self.position, position));
    }

    pub fn can_undo(&self) -> bool {
        !self.earlier.is_empty()
    }

    pub fn undo(&mut self) -> Result<()> {
        self.position = self.earlier.pop().context("nothing was changed")?;
        Ok(())
    }

    pub fn change_mover(&mut self) -> Result<()> {
        self.set_up(&self.position.setup().with_side(!self.position.side()))
    }

    pub fn clear(&mut self) -> Result<()> {
        self.set_up(&Setup::new(0, 0, self.position.side()))
    }

    pub fn reset(&mut self) {
        self.set(self.position.game().start());
    }

    pub fn put(&mut self, square: u8, content: Content) -> Result<()> {
        self.set_up(&self.with(square, content))
    }

    /// Gives `square` the next content that the game allows there.
    pub fn cycle(&mut self, square: u8) {
        let now = self.position.owner(square).map(|side| (side, self.position.is_king(square)));
        let after = CONTENTS.into_iter().cycle().skip_while(|&it| it != now).skip(1);
        after.take(CONTENTS.len()).any(|content| self.put(square, content).is_ok());
    }

    /// A game that begins with the position.
    pub fn record(&self) -> Result<Record> {
        ensure!(self.position.setup().pieces != [0; 2], "the board is empty");
        let mut line = Line::new(self.position);
        line.pass_if_forced();
        Ok(Record::anonymous(line))
    }

    fn set_up(&mut self, setup: &Setup) -> Result<()> {
        self.set(self.position.game().position(setup)?);
        Ok(())
    }

    fn with(&self, square: u8, content: Content) -> Setup {
        let (bit, old) = (1_u64 << square, self.position.setup());
        let mut setup = Setup::new(old.pieces[0] & !bit, old.pieces[1] & !bit, old.side);
        setup.kings = old.kings & !bit;
        if let Some((side, is_king)) = content {
            setup.pieces[side.index()] |= bit;
            setup.kings |= if is_king { bit } else { 0 };
        }
        setup
    }
}
