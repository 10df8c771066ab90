//! Game review: what each move lost against the best one.
//!
//! The book judges the moves that it has values for. For the rest,
//! a first look goes from the last move to the first. Each search then finds the position after the
//! played move in the table, so exact results reach further up the game than they would alone. The
//! moves that it suspects get a second, deeper look, and only that can call an estimate a mistake.
//!
//! A game is reviewed in stretches that each start from an empty table. So any number of engines can
//! share them, and the verdicts are the same.

mod archive;
mod book;
mod effort;
mod judge;
mod mirror;
mod scores;
mod summary;
mod verdict;

use std::iter;
use std::ops::Range;
use std::sync::{Mutex, PoisonError};
use std::time::Instant;

use othello_core::{Book, Engine, EngineSpec, Line, Stop};
use othello_host::spec::Overrides;
use othello_host::{Host, Result};

pub use self::archive::{Reviewers, review_game};
pub(crate) use self::book::review as by_book;
pub use self::effort::{DEEPEST, Patience, trusts_book};
pub(crate) use self::effort::{Effort, has_default_parts};
use self::judge::Judge;
use self::mirror::Canonical;
pub(crate) use self::mirror::map_verdict;
pub use self::scores::add_scores;
pub use self::summary::{Phase, Summary};
pub(crate) use self::verdict::MISTAKE;
pub use self::verdict::{Review, Totals, Verdict, for_black};
use crate::lines::numbered_moves;
use crate::work::{in_order, lock};

/// The name of the engine that reviews, in the config.
pub const ENGINE: &str = "review";

/// The moves in a stretch. Shorter ones would keep more cores busy, but judge less well, since each
/// search builds on those of the moves after it. That matters most near the end.
const STRETCH: usize = 12;
const LAST_STRETCH: usize = 36;

/// The engine that reviews.
pub fn spec(host: &Host) -> Result<EngineSpec> {
    spec_of(host, ENGINE, &Overrides::default())
}

/// The engine of a SPEC and the flags, made to search every position. If they set no limits, it
/// gets those of the config's reviewer, or else the usual ones.
pub fn spec_of(host: &Host, text: &str, overrides: &Overrides) -> Result<EngineSpec> {
    let mut spec = host.spec(text)?;
    (spec.book, spec.random_moves) = (None, 0);
    if spec.limits.is_empty() {
        spec.limits = host.spec(ENGINE)?.limits;
    }
    overrides.apply(&mut spec);
    if spec.limits.is_empty() {
        spec.limits = effort::usual(host, &spec);
    }
    Ok(spec)
}

/// The stretches of a game of so many `moves`, from its end. Each can keep one engine busy.
fn stretches(moves: usize) -> impl Iterator<Item = Range<usize>> {
    let ending = moves.saturating_sub(LAST_STRETCH);
    let earlier = (1..=ending).rev().step_by(STRETCH).map(|end| end.saturating_sub(STRETCH)..end);
    iter::once(ending..moves).chain(earlier)
}

/// Judges each move of `line` but the passes, on one or more `engines` that are alike. Verdicts go to
/// `each` once they are final, in no fixed order. It fails once `stop` is raised.
pub(crate) fn review(
    engines: &mut [&mut dyn Engine],
    book: Option<&dyn Book>,
    line: &Line,
    effort: Effort,
    stop: &Stop,
    each: &(dyn Fn(&Verdict) + Sync),
) -> Result<Review> {
    let (canonical, started) = (Canonical::of(line), Instant::now());
    let moves: Vec<(usize, usize)> = numbered_moves(line).collect();
    let from_book = book.map_or(Ok(Review::default()), |book| by_book(book, line))?;
    from_book.verdicts.iter().for_each(each);
    let review = Mutex::new(from_book.clone());
    let pronounce = |verdict| {
        let verdict = canonical.restore(verdict);
        each(&verdict);
        lock(&review).add(verdict);
    };
    let work = |engine: &mut &mut &mut dyn Engine, stretch: &[(usize, usize)]| -> Result<()> {
        let mut judge = Judge::new(**engine, &canonical.line, effort.patience, started, stop);
        let mut suspects = Vec::new();
        for &(ply, number) in stretch.iter().rev().filter(|it| !from_book.has(it.0)) {
            let limits = effort.first_look(&line.positions()[ply]);
            let verdict = judge.verdict(ply, number, limits)?;
            if verdict.is_suspect() { suspects.push(verdict) } else { pronounce(verdict) }
        }
        let count = suspects.len();
        for first in suspects {
            let limits = effort.second_look(&line.positions()[first.ply], stretch.len(), count);
            pronounce(judge.reconsider(first, limits)?);
        }
        Ok(())
    };
    let stretches = stretches(moves.len()).map(|it| &moves[it]);
    in_order(engines.iter_mut().collect(), stretches, work, |done| done)?;
    Ok(review.into_inner().unwrap_or_else(PoisonError::into_inner))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn stretches_hold_each_move_once() {
        assert_eq!(stretches(60).collect::<Vec<_>>(), [24..60, 12..24, 0..12]);
        for moves in 1..200 {
            assert!(stretches(moves).flat_map(Iterator::rev).eq((0..moves).rev()));
            assert!(stretches(moves).all(|it| !it.is_empty()));
        }
    }
}
