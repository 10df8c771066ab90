use std::fmt;

use othello_core::simd::{Portable, Simd};
use othello_core::{Board, Drawing, Error, Grid, Notation, Result, SearchHooks, Setup, Side};

use crate::bits::Symmetry;
use crate::{Move, Moves, kernels};

/// Othello as it is usually played.
pub type Othello = OthelloBoard<8>;
/// Othello on 6×6.
pub type Othello6 = OthelloBoard<6>;
/// Othello on 4×4.
pub type Othello4 = OthelloBoard<4>;

/// A position on a board of `SIZE` rows and columns: 8, 6 or 4.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct OthelloBoard<const SIZE: u8> {
    pub(crate) mover: u64,
    pub(crate) opponent: u64,
    pub(crate) side: Side,
}

impl<const SIZE: u8> OthelloBoard<SIZE> {
    /// Every square of the board.
    pub const SQUARES: u64 = ((1 << SIZE) - 1) * (0x0101_0101_0101_0101 >> (8 * (8 - SIZE)));

    /// The four corners.
    pub const CORNERS: u64 = (1 | 1 << (SIZE - 1)) * (1 | 1 << (8 * (SIZE - 1)));

    /// The discs of the side to move.
    #[inline(always)]
    pub const fn mover(&self) -> u64 {
        self.mover
    }

    /// The discs of the other side.
    #[inline(always)]
    pub const fn opponent(&self) -> u64 {
        self.opponent
    }

    /// The empty squares.
    #[inline(always)]
    pub const fn empty(&self) -> u64 {
        Self::SQUARES & !(self.mover | self.opponent)
    }

    /// The squares on which the side to move can play.
    #[inline(always)]
    pub fn legal<S: Simd>(&self, simd: S) -> u64 {
        kernels::legal(simd, self.mover, self.opponent) & Self::SQUARES
    }

    /// The same discs with the other side to move.
    #[inline(always)]
    #[must_use]
    pub fn passed(&self) -> Self {
        Self { mover: self.opponent, opponent: self.mover, side: !self.side }
    }

    /// The position turned or mirrored.
    #[must_use]
    pub fn transformed(&self, symmetry: Symmetry) -> Self {
        let image = |mask| symmetry.apply(mask, SIZE);
        Self { mover: image(self.mover), opponent: image(self.opponent), side: self.side }
    }
}

impl<const SIZE: u8> Board for OthelloBoard<SIZE> {
    type Move = Move;
    type Moves = Moves;

    const NAME: &'static str = match SIZE {
        8 => "othello",
        6 => "othello6",
        4 => "othello4",
        _ => panic!("Othello is played on 8, 6 or 4 rows"),
    };
    const PASS: Option<Move> = Some(Move::PASS);
    const HAS_MARGIN: bool = true;
    const HAS_LIKE_SIDES: bool = true;

    fn start() -> Self {
        let centre = 9 * (SIZE / 2 - 1);
        Self { mover: 0x0102 << centre, opponent: 0x0201 << centre, side: Side::Black }
    }

    #[inline]
    fn from_setup(setup: &Setup) -> Result<Self> {
        let [black, white] = setup.pieces;
        let fault = if black & white != 0 {
            "a square holds discs of both colours"
        } else if (black | white) & !Self::SQUARES != 0 {
            "a disc is off the board"
        } else if setup.kings != 0 {
            "Othello has no kings"
        } else {
            let side = setup.side;
            let (mover, opponent) = match side {
                Side::Black => (black, white),
                Side::White => (white, black),
            };
            return Ok(Self { mover, opponent, side });
        };
        Err(Error::new(fault))
    }

    #[inline]
    fn setup(&self) -> Setup {
        match self.side {
            Side::Black => Setup::new(self.mover, self.opponent, self.side),
            Side::White => Setup::new(self.opponent, self.mover, self.side),
        }
    }

    #[inline(always)]
    fn side(&self) -> Side {
        self.side
    }

    #[inline]
    fn moves(&self) -> Moves {
        self.moves_on(Portable)
    }

    #[inline]
    fn play(&self, mv: Move) -> Self {
        self.play_on(Portable, mv)
    }

    /// The difference in discs, with the empty squares going to the winner.
    #[inline(always)]
    fn result(&self) -> i32 {
        let lead = self.mover.count_ones() as i32 - self.opponent.count_ones() as i32;
        lead + lead.signum() * self.empty().count_ones() as i32
    }

    #[inline]
    fn encode(mv: Move) -> u64 {
        mv.0.into()
    }

    #[inline]
    fn decode(&self, code: u64) -> Option<Move> {
        let Moves { squares, pass } = self.moves();
        let is_legal = if code < 64 { squares >> code & 1 == 1 } else { code == 64 && pass };
        is_legal.then_some(Move(code as u8))
    }

    fn symmetries(&self) -> Vec<Self> {
        Symmetry::all().skip(1).map(|symmetry| self.transformed(symmetry)).collect()
    }
}

impl<const SIZE: u8> Drawing for OthelloBoard<SIZE> {
    const GRID: Grid = Grid::lettered(SIZE).with_diagonals(3, 6);

    fn square_at(column: u8, row: u8) -> Option<u8> {
        (column < SIZE && row < SIZE).then(|| 8 * row + column)
    }

    fn square_name(square: u8) -> String {
        Move(square).to_string()
    }

    fn path(&self, mv: Move) -> Vec<u8> {
        mv.square().into_iter().collect()
    }

    fn stable(&self) -> u64 {
        self.opponent_stable(Portable) | self.passed().opponent_stable(Portable)
    }

    #[inline]
    fn action(&self, mv: Move) -> usize {
        mv.square().map_or(SIZE * SIZE, |square| square / 8 * SIZE + square % 8).into()
    }
}

impl<const SIZE: u8> fmt::Debug for OthelloBoard<SIZE> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.position_text())
    }
}
