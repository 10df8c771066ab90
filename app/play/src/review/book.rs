//! Verdicts from the book, which has searched the opening further than a review can.

use othello_core::{Book, Line, Report, ScoreKind};
use othello_host::Result;

use super::Verdict;
use super::effort::PROBABLE;
use crate::lines::prefix;

/// The verdict on the move at `ply`, if the book has a value for it and the end is still far off.
pub(super) fn verdict(
    book: &dyn Book,
    line: &Line,
    ply: usize,
    number: usize,
) -> Result<Option<Verdict>> {
    let (position, played) = (&line.positions()[ply], line.moves()[ply]);
    if position.moves_left().is_some_and(|left| left <= PROBABLE) {
        return Ok(None);
    }
    let values = book.values(position)?;
    let Some(value) = values.iter().find(|value| value.mv == played) else { return Ok(None) };
    let best = if value.score == values[0].score { value } else { &values[0] };
    let report = Report::of_book(book, position, &[*best])?;
    Ok(report.map(|best| {
        Verdict::new(&prefix(line, ply), number, &best, played, value.score, ScoreKind::Book)
    }))
}
