//! The limit on the size of one game in a file.

use std::ops::Range;

use othello_core::{ParseError, Skipped};

/// The most bytes that one game of a file may take up.
pub const LARGEST_GAME: usize = 4 << 20;

/// Refuses the game at `span` of a file if it is over [`LARGEST_GAME`]. A game takes many times the
/// memory of its text while it is read.
///
/// # Errors
/// Points at the start of the game.
pub fn check_game_size(span: Range<usize>) -> Result<(), Skipped> {
    if span.len() <= LARGEST_GAME {
        return Ok(());
    }
    let message = format!("a game is over the limit of {LARGEST_GAME} bytes");
    Err(Skipped::new(Skipped::OVER_LIMIT, ParseError::new(message, span.start..span.start)))
}
