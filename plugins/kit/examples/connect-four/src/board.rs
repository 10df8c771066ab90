//! The rules. Discs fall to the lowest empty square of a column, and four in a row win.

use othello_core::{Board, Error, Result, SearchHooks, Setup, Side};

/// The number of columns and of rows. Front ends draw square grids.
pub const SIZE: u8 = 7;

/// Square `8 * row + column` counts from the top left. No line runs on through the unused eighth
/// column.
const SQUARES: u64 = 0x007f_7f7f_7f7f_7f7f;
const BOTTOM_ROW: u64 = 0x7f << 48;
const LEFT_COLUMN: u64 = 0x0001_0101_0101_0101;

/// A position. A move is the square on which the disc lands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ConnectFour {
    pub mover: u64,
    pub opponent: u64,
    side: Side,
}

impl ConnectFour {
    pub fn empty(&self) -> u64 {
        SQUARES & !(self.mover | self.opponent)
    }
}

/// The squares that would make four in a row with three of `discs`.
pub fn completions(discs: u64) -> u64 {
    let along = |step: u32| {
        let [behind, ahead] = [u64::unbounded_shl, u64::unbounded_shr]
            .map(|shift| [1, 2, 3].map(|distance| shift(discs, distance * step)));
        (behind[0] & behind[1] & (behind[2] | ahead[0]))
            | (ahead[0] & ahead[1] & (ahead[2] | behind[0]))
    };
    SQUARES & (along(1) | along(7) | along(8) | along(9))
}

fn has_four(discs: u64) -> bool {
    completions(discs) & discs != 0
}

/// The squares on which a disc can rest.
fn supported(discs: u64) -> u64 {
    BOTTOM_ROW | discs >> 8
}

impl Board for ConnectFour {
    type Move = u8;
    type Moves = Squares;

    const NAME: &'static str = "connect4";

    fn start() -> Self {
        Self { mover: 0, opponent: 0, side: Side::Black }
    }

    fn from_setup(setup: &Setup) -> Result<Self> {
        let Setup { pieces, side, .. } = *setup;
        let (mover, opponent) = (pieces[side.index()], pieces[(!side).index()]);
        let discs = mover | opponent;
        if mover & opponent != 0 || discs & !SQUARES != 0 || setup.kings != 0 {
            Err(Error::new("each piece must be a plain disc on a square of its own"))
        } else if discs & !supported(discs) != 0 {
            Err(Error::new("a disc has an empty square below it"))
        } else if has_four(mover) {
            Err(Error::new("the side to move already has four in a row"))
        } else {
            Ok(Self { mover, opponent, side })
        }
    }

    fn setup(&self) -> Setup {
        match self.side {
            Side::Black => Setup::new(self.mover, self.opponent, self.side),
            Side::White => Setup::new(self.opponent, self.mover, self.side),
        }
    }

    fn side(&self) -> Side {
        self.side
    }

    fn moves(&self) -> Squares {
        let landings = self.empty() & supported(self.mover | self.opponent);
        Squares(if has_four(self.opponent) { 0 } else { landings })
    }

    fn play(&self, square: u8) -> Self {
        Self { mover: self.opponent, opponent: self.mover | 1 << square, side: !self.side }
    }

    fn result(&self) -> i32 {
        -i32::from(has_four(self.opponent))
    }

    fn encode(square: u8) -> u64 {
        square.into()
    }

    fn symmetries(&self) -> Vec<Self> {
        let mirror = |discs: u64| discs.reverse_bits().swap_bytes() >> 1;
        vec![Self { mover: mirror(self.mover), opponent: mirror(self.opponent), side: self.side }]
    }
}

impl SearchHooks for ConnectFour {
    fn key(&self) -> u64 {
        let mix = |bits: u64| {
            let product = u128::from(bits) * 0x9e37_79b9_7f4a_7c15;
            (product >> 64) as u64 ^ product as u64
        };
        mix(mix(mix(self.mover) ^ self.opponent) ^ self.side.index() as u64)
    }

    fn slot(square: u8) -> u8 {
        square
    }

    /// A disc near the middle column is part of more lines.
    fn promise(&self, square: u8) -> i32 {
        100 - 30 * i32::from((square % 8).abs_diff(SIZE / 2))
    }

    fn moves_left(&self) -> Option<u32> {
        Some(self.empty().count_ones())
    }
}

/// The squares of the middle column.
pub const CENTRE: u64 = LEFT_COLUMN << (SIZE / 2);

/// The squares of a mask, in order.
#[derive(Clone)]
pub struct Squares(u64);

impl Iterator for Squares {
    type Item = u8;

    fn next(&mut self) -> Option<u8> {
        let square = self.0.trailing_zeros() as u8;
        self.0 &= self.0.checked_sub(1)?;
        Some(square)
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        let count = self.0.count_ones() as usize;
        (count, Some(count))
    }
}

impl ExactSizeIterator for Squares {}
