//! One form for all the rotations and reflections of a position.

use othello_board::bits::Symmetry;
use othello_board::{Move, Othello};

/// A position, as the least of its eight images.
pub(crate) struct Canonical {
    pub key: Othello,
    board: Othello,
}

impl Canonical {
    pub fn of(board: Othello) -> Self {
        let images = Symmetry::all().map(|symmetry| board.transformed(symmetry));
        let key = images.min_by_key(|image| (image.mover(), image.opponent())).unwrap_or(board);
        Self { key, board }
    }

    /// Maps `square` to the canonical position. Squares that are equivalent by symmetry map to one.
    pub fn to_key(&self, square: u8) -> u8 {
        self.symmetries().map(|symmetry| image(symmetry, square)).min().unwrap_or(square)
    }

    /// The moves that a square of the key stands for: several, if the position is symmetric.
    pub fn to_board(&self, square: u8) -> impl Iterator<Item = Move> {
        self.symmetries().filter_map(move |symmetry| Move::at(image(symmetry.inverse(), square)))
    }

    /// Every way to turn the position into its key.
    fn symmetries(&self) -> impl Iterator<Item = Symmetry> {
        Symmetry::all().filter(|&symmetry| self.board.transformed(symmetry) == self.key)
    }
}

fn image(symmetry: Symmetry, square: u8) -> u8 {
    symmetry.apply(1 << square, 8).trailing_zeros() as u8
}
