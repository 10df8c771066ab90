//! Why a game is skipped, and where in its file that shows.

use std::ops::Range;

use othello_core::text::span_of;
use othello_core::{Error, ParseError, Skipped};

/// The most bytes that one game of a file may take up.
pub const LARGEST_GAME: usize = 4 << 20;

/// A fault at `span` of the file.
pub fn at(reason: &'static str, message: impl Into<String>, span: Range<usize>) -> Skipped {
    Skipped::new(reason, ParseError::new(message, span))
}

/// A fault that has no one place in the file.
pub fn unplaced(reason: &'static str, message: impl Into<String>) -> Skipped {
    Skipped::new(reason, Error::new(message))
}

/// Something at `span` for the user to check. It costs no game.
pub fn doubt(message: impl Into<String>, span: Range<usize>) -> Skipped {
    Skipped::doubt(ParseError::new(message, span))
}

/// A fault in `part` as one in `text`, of which that is a slice.
pub fn within(text: &str, part: &str, fault: ParseError) -> ParseError {
    let offset = span_of(text, part).start;
    ParseError::new(fault.message, offset + fault.span.start..offset + fault.span.end)
}

/// The fault of a game that has more than `most` of `what`, at `span`.
pub fn over_limit(most: usize, what: &str, span: Range<usize>) -> Skipped {
    at(Skipped::OVER_LIMIT, format!("a game is over the limit of {most} {what}"), span)
}

/// Refuses the game at `span` if it is over [`LARGEST_GAME`]. A game takes many times the memory of
/// its text while it is read.
pub fn check_size(span: Range<usize>) -> Result<(), Skipped> {
    if span.len() > LARGEST_GAME {
        return Err(over_limit(LARGEST_GAME, "bytes", span.start..span.start));
    }
    Ok(())
}
