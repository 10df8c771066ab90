//! Game review: what each move lost against the best one.
//!
//! A first look goes from the last move to the first. Each search then finds the position after the
//! played move in the table, so exact results reach further up the game than they would alone. The
//! moves that it suspects get a second, deeper look, and only that can call an estimate a mistake.

mod archive;
mod effort;
mod judge;
mod mirror;
mod verdict;

use anyhow::Result;
use othello_core::{Engine, EngineSpec, Line, Stop};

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

/// Judges each move of `line` but the passes. Verdicts go to `each` once they are final, in no
/// fixed order. It fails once `stop` is raised.
pub fn review(
    engine: &mut dyn Engine,
    line: &Line,
    effort: Effort,
    stop: &Stop,
    each: &mut dyn FnMut(&Verdict),
) -> Result<Review> {
    engine.new_game();
    let canonical = Canonical::of(line);
    let is_move = |&ply: &usize| !line.positions()[ply].is_pass(line.moves()[ply]);
    let plies: Vec<usize> = (0..line.moves().len()).filter(is_move).collect();
    let mut judge = Judge::new(engine, &canonical.line, effort.patience, stop);
    let mut review = Review::default();
    let mut pronounce = |verdict| {
        let verdict = canonical.restore(verdict);
        each(&verdict);
        review.add(verdict);
    };

    let mut suspects = Vec::new();
    for (index, &ply) in plies.iter().enumerate().rev() {
        let verdict = judge.verdict(ply, index + 1, effort.first_look(&line.positions()[ply]))?;
        if verdict.is_suspect() { suspects.push(verdict) } else { pronounce(verdict) }
    }
    let count = suspects.len();
    for first in suspects {
        let limits = effort.second_look(&line.positions()[first.ply], plies.len(), count);
        pronounce(judge.reconsider(first, limits)?);
    }
    Ok(review)
}
