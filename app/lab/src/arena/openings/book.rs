//! Balanced openings from a book of values.

use std::collections::HashSet;

use othello_books::values::Key;
use othello_core::value::DISC;
use othello_core::{Line, Score};
use othello_host::{Host, Result, ensure};

/// How far from a draw an opening may be, in hundredths of a disc and in an evaluator's points.
const EVEN_DISCS: i32 = 2 * DISC;
const EVEN_POINTS: i32 = 50;

/// The most lines that are followed at each move, so that a vast book is not read whole.
const WIDEST: usize = 20_000;

/// A line to each even position that the book has a value for after so many `moves`.
pub fn lines(host: &Host, moves: u32) -> Result<Vec<Line>> {
    let book = host.book()?;
    let has_values = !book.values(&host.game().start())?.is_empty();
    ensure!(has_values, "{} has no book of values: `othello book build` makes one", host.game());
    let mut lines = vec![(Line::new(host.game().start()), Score::Discs(0))];
    for _ in 0..moves {
        let (mut longer, mut seen) = (Vec::new(), HashSet::new());
        for (line, _) in &lines {
            for value in book.values(line.position())? {
                let mut line = line.clone();
                line.play(value.mv)?;
                line.pass_if_forced();
                let is_new = line.outcome().is_none() && seen.insert(Key::of(line.position()));
                longer.extend(is_new.then_some((line, value.score)));
            }
        }
        longer.sort_by_key(|(_, score)| score.number().abs() as u32);
        longer.truncate(WIDEST);
        lines = longer;
    }
    lines.retain(|(_, score)| match *score {
        Score::Discs(lead) => lead.abs() <= EVEN_DISCS,
        Score::Points(lead) => lead.abs() <= EVEN_POINTS,
        _ => false,
    });
    ensure!(!lines.is_empty(), "the book for {} has no even line of {moves} moves", host.game());
    Ok(lines.into_iter().map(|(line, _)| line).collect())
}
