use std::ops::Range;

use super::{Board, Side};
use crate::{ParseError, Result};

/// How a game's positions and moves are read and written.
pub trait Notation: Board {
    /// What stands between the moves of a transcript.
    const SEPARATOR: &'static str;

    /// The forms that a position can be typed in, to finish the words "Type or paste".
    const POSITION_FORMS: &'static str = "a position";

    /// Reads a position in any of the game's forms. `side` overrides the text's side to move;
    /// with neither, Black moves.
    ///
    /// # Errors
    /// Points at the part of `text` that is wrong.
    fn parse_position(text: &str, side: Option<Side>) -> Result<Self, ParseError>;

    /// The position with its side to move, as [`parse_position`](Self::parse_position) reads it.
    fn position_text(&self) -> String;

    /// Finds the moves in a transcript, skipping move numbers and separators.
    ///
    /// # Errors
    /// Points at the first thing that is none of those.
    fn split_transcript(text: &str) -> Result<Vec<Range<usize>>, ParseError>;

    /// Reads one legal move.
    ///
    /// # Errors
    /// Says why `text` is no move, or not a legal one here.
    fn parse_move(&self, text: &str) -> Result<Self::Move>;

    /// The legal move `mv`, as [`parse_move`](Self::parse_move) reads it.
    fn move_text(&self, mv: Self::Move) -> String;
}
