//! Game review: what each move lost against the best one.
//!
//! A first look goes from the last move to the first. Each search then finds the position after the
//! played move in the table, so exact results reach further up the game than they would alone. The
//! moves that it suspects get a second, deeper look, and only that can call an estimate a mistake.
//!
//! Both looks come in parts that each start from an empty table. So any number of engines can share
//! them, and the verdicts are the same.

mod archive;
mod effort;
mod judge;
mod mirror;
mod verdict;

use std::sync::{Mutex, PoisonError};
use std::time::Instant;

use anyhow::Result;
use othello_core::{Engine, EngineSpec, Line, Stop};
use rayon::prelude::*;

pub use self::archive::review_all;
pub use self::effort::{Effort, Patience};
use self::judge::Judge;
use self::mirror::Canonical;
pub use self::mirror::line_through;
pub use self::verdict::{Review, Verdict, for_black};
use crate::args::OverrideArgs;
use crate::context::Context;

/// The name of the engine that reviews, in the config.
pub const ENGINE: &str = "review";

/// The moves in one part of the first look. The last part has twice as many, since exact results
/// build on each other.
const STRETCH: usize = 12;

/// The engine that reviews.
pub fn spec(context: &Context) -> Result<EngineSpec> {
    spec_of(context, ENGINE, &OverrideArgs::default())
}

/// The engine of a SPEC and the flags, made to search every position. If they set no limits, it
/// gets those of the config's reviewer, or else the usual ones.
pub fn spec_of(context: &Context, text: &str, overrides: &OverrideArgs) -> Result<EngineSpec> {
    let mut spec = context.spec(Some(text))?;
    (spec.book, spec.random_moves) = (None, 0);
    if spec.limits.is_empty() {
        spec.limits = context.spec(Some(ENGINE))?.limits;
    }
    overrides.apply(&mut spec)?;
    if spec.limits.is_empty() {
        spec.limits = effort::usual(context, &spec);
    }
    Ok(spec)
}

/// Judges each move of `line` but the passes, on one or more `engines` that are alike. Verdicts go to
/// `each` once they are final, in no fixed order. It fails once `stop` is raised.
pub fn review(
    engines: &mut [&mut dyn Engine],
    line: &Line,
    effort: Effort,
    stop: &Stop,
    each: &(dyn Fn(&Verdict) + Sync),
) -> Result<Review> {
    let (canonical, started) = (Canonical::of(line), Instant::now());
    let is_move = |&ply: &usize| !line.positions()[ply].is_pass(line.moves()[ply]);
    let moves: Vec<(usize, usize)> = (0..line.moves().len()).filter(is_move).zip(1..).collect();
    let pronounce = |verdict| {
        let verdict = canonical.restore(verdict);
        each(&verdict);
        verdict
    };

    let (rest, ending) = moves.split_at(moves.len().saturating_sub(2 * STRETCH));
    let stretches = [ending].into_iter().chain(rest.rchunks(STRETCH));
    let first_looks = share(engines, stretches, |engine, stretch| {
        let mut judge = Judge::new(engine, &canonical.line, effort.patience, started, stop);
        let look = |&(ply, number): &(usize, usize)| {
            let verdict = judge.verdict(ply, number, effort.first_look(&line.positions()[ply]))?;
            Ok(if verdict.is_suspect() { verdict } else { pronounce(verdict) })
        };
        stretch.iter().rev().map(look).collect::<Result<Vec<_>>>()
    })?;
    let (suspects, mut verdicts): (Vec<_>, Vec<_>) =
        first_looks.into_iter().flatten().partition(Verdict::is_suspect);

    let count = suspects.len();
    verdicts.extend(share(engines, suspects.into_iter(), |engine, first| {
        let limits = effort.second_look(&line.positions()[first.ply], moves.len(), count);
        let mut judge = Judge::new(engine, &canonical.line, effort.patience, started, stop);
        Ok(pronounce(judge.reconsider(first, limits)?))
    })?);
    verdicts.sort_by_key(|verdict| verdict.ply);
    Ok(Review { verdicts })
}

/// Does `work` on each of the `parts`, with whichever engine is free. The results come in any order.
fn share<Part, Done: Send>(
    engines: &mut [&mut dyn Engine],
    parts: impl Iterator<Item = Part> + Send,
    work: impl Fn(&mut dyn Engine, Part) -> Result<Done> + Sync,
) -> Result<Vec<Done>> {
    let parts = Mutex::new(parts);
    let next = || parts.lock().unwrap_or_else(PoisonError::into_inner).next();
    let work = &work;
    let shares = engines.par_iter_mut().flat_map_iter(|engine| {
        std::iter::from_fn(next).map(move |part| work(&mut **engine, part))
    });
    shares.collect()
}
