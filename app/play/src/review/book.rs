//! Verdicts from the book, which has searched the opening further than a review can.

use othello_core::{Book, Line, Report, ScoreKind};
use othello_host::Result;

use super::effort::PROBABLE;
use super::{Review, Verdict};
use crate::book::opening_after;
use crate::lines::{numbered_moves, prefix};

/// The verdicts on those moves of `line` that the book can judge.
pub(crate) fn review(book: &dyn Book, line: &Line) -> Result<Review> {
    let verdicts = numbered_moves(line).map(|(ply, number)| verdict(book, line, ply, number));
    Ok(Review { verdicts: verdicts.filter_map(Result::transpose).collect::<Result<_>>()? })
}

/// The verdict on the move at `ply`, if the book has a value for it and the end is still far off.
fn verdict(book: &dyn Book, line: &Line, ply: usize, number: usize) -> Result<Option<Verdict>> {
    let (position, played) = (&line.positions()[ply], line.moves()[ply]);
    if position.moves_left().is_some_and(|left| left <= PROBABLE) {
        return Ok(None);
    }
    let values = book.values(position)?;
    let Some(value) = values.iter().find(|value| value.mv == played) else { return Ok(None) };
    let best = if value.score == values[0].score { value } else { &values[0] };
    let Some(report) = Report::of_book(book, position, &[*best])? else { return Ok(None) };
    let verdict =
        Verdict::new(&prefix(line, ply), number, &report, played, value.score, ScoreKind::Book);
    let opening = opening_after(book, position, &report.candidates[0]);
    Ok(Some(Verdict { depth: Some(best.depth.min(value.depth)), opening, ..verdict }))
}
