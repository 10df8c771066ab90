//! Finds a position in a game, however the board is turned.
//!
//! Discs never leave the board, so a game can reach a position only by playing on its filled
//! squares. That rules out most games after a few moves, with no disc flipped and no table of
//! positions to build or hold. The games that remain are replayed.

use othello_board::Othello;
use othello_board::bits::{self, Symmetry};

use crate::moves::Moves;

pub(super) struct Finder {
    images: Vec<(Symmetry, Othello)>,
    /// For each square, a bit for each image that has a disc on it.
    filled_in: [u8; 64],
    empties: u32,
}

impl Finder {
    pub fn new(board: Othello) -> Self {
        let images: Vec<_> = Symmetry::all().map(|it| (it, board.transformed(it))).collect();
        let mut filled_in = [0; 64];
        for (index, (_, image)) in images.iter().enumerate() {
            bits::squares(!image.empty()).for_each(|it| filled_in[usize::from(it)] |= 1 << index);
        }
        Self { images, filled_in, empties: board.empty().count_ones() }
    }

    /// The squares that stand for the move that `game` made in the position, if it made one there.
    /// There are several if the position is symmetric.
    pub fn next_move(&self, game: &Moves) -> Option<u64> {
        let played = game.start.empty().count_ones().checked_sub(self.empties)? as usize;
        game.squares.get(..played)?.iter().try_fold(u8::MAX, |images, &square| {
            Some(images & self.filled_in[usize::from(square)]).filter(|&images| images != 0)
        })?;
        let (board, square) = game.replay().nth(played)?;
        let matches = self.images.iter().filter(|(_, image)| *image == board);
        matches.map(|(symmetry, _)| symmetry.inverse().apply(1 << square, 8)).reduce(|a, b| a | b)
    }
}
