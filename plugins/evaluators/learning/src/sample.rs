//! A labelled position.

use othello_board::Othello;
use othello_core::{Board, Setup, Side};

/// A position and the margin that it should be scored.
#[derive(Clone, Copy, Debug, PartialEq)]
#[repr(C, packed(4))]
pub struct Sample {
    mover: u64,
    opponent: u64,
    label: f32,
}

impl Sample {
    /// A sample that says that the side to move on `board` wins by `label` discs.
    pub fn new(board: &Othello, label: f32) -> Self {
        Self { mover: board.mover(), opponent: board.opponent(), label }
    }

    /// In discs, for the side to move.
    #[inline(always)]
    pub fn label(&self) -> f32 {
        self.label
    }

    /// The position, with Black to move.
    #[inline(always)]
    pub fn board(&self) -> Othello {
        let setup = Setup::new(self.mover, self.opponent, Side::Black);
        Othello::from_setup(&setup).expect("a sample is made from a board")
    }
}
