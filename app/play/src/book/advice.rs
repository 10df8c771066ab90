//! What a book says of a position, for hints and lists of moves.

use othello_core::{Book, Candidate, Move, Position, Report, ScoreKind};
use othello_host::Result;

/// The moves that have a value, as a report that plays the best.
pub fn report(book: &dyn Book, position: &Position) -> Result<Option<Report<Move>>> {
    Ok(Report::of_book(book, position, &book.values(position)?)?)
}

/// The opening that a move of `position` leads to: at once, or else along the book's line.
pub fn opening_after(book: &dyn Book, position: &Position, mv: &Candidate<Move>) -> Option<String> {
    let mut line = mv.pv();
    line.truncate(if mv.kind == Some(ScoreKind::Book) { line.len() } else { 1 });
    let positions = line.into_iter().scan(*position, |here, mv| {
        *here = here.play(mv)?;
        Some(*here)
    });
    positions.into_iter().find_map(|position| book.name(&position))
}
