//! Game review: what each move lost against the best one.
//!
//! A game is searched from its last move to its first. Each search then finds the position after
//! the played move in the table, so exact results reach further up the game than they would alone.

mod archive;
mod verdict;

use anyhow::{Result, ensure};
use othello_core::{
    Engine, EngineSpec, Limits, Line, Move, Report, Score, ScoreKind, Stop, Turn, value,
};

pub use self::archive::review_all;
pub use self::verdict::{Review, Verdict};
use crate::context::Context;

/// The name of the engine that reviews, in the config.
pub const ENGINE: &str = "review";

/// The engine that reviews.
pub fn spec(context: &Context) -> Result<EngineSpec> {
    spec_of(context, ENGINE)
}

/// The engine of a SPEC, made to search every position. If it has no limits, it gets the review's.
pub fn spec_of(context: &Context, text: &str) -> Result<EngineSpec> {
    let mut spec = context.spec(Some(text))?;
    (spec.book, spec.random_moves) = (None, 0);
    if spec.limits.is_empty() {
        spec.limits = context.spec(Some(ENGINE))?.limits;
    }
    Ok(spec)
}

/// Judges each move of `line` but the passes, searching each position within `limits`. Verdicts go
/// to `each` as they are reached, the last move's first. It fails once `stop` is raised.
pub fn review(
    engine: &mut dyn Engine,
    line: &Line,
    limits: Limits,
    stop: &Stop,
    each: &mut dyn FnMut(&Verdict),
) -> Result<Review> {
    engine.new_game();
    let mut judge = Judge { engine, limits: limits.or_default(), stop };
    let is_move = |&ply: &usize| !line.positions()[ply].is_pass(line.moves()[ply]);
    let plies: Vec<usize> = (0..line.moves().len()).filter(is_move).collect();
    let (mut verdicts, mut reply) = (Vec::new(), None);
    let mut line = line.clone();
    for (index, &ply) in plies.iter().enumerate().rev() {
        line.truncate(ply + 1);
        let (mut after, played) = (line.clone(), line.moves()[ply]);
        after.pass_if_forced();
        line.truncate(ply);

        let best = judge.search(&line, judge.limits)?;
        let (score, kind) = match best.best == played {
            true => (best.score, best.kind),
            false => judge.score_of(&line, &after, &best, reply)?,
        };
        let verdict = Verdict::new(&line, index + 1, &best, played, score, kind);
        each(&verdict);
        verdicts.push(verdict);
        reply = Some(best);
    }
    verdicts.reverse();
    Ok(Review { verdicts })
}

struct Judge<'a> {
    engine: &'a mut dyn Engine,
    limits: Limits,
    stop: &'a Stop,
}

impl Judge<'_> {
    fn search(&mut self, line: &Line, limits: Limits) -> Result<Report<Move>> {
        let report =
            self.engine.think(&Turn::new(line, limits, 0).stopped_by(self.stop), &mut |_| {});
        ensure!(!self.stop.is_raised(), "interrupted");
        Ok(report?)
    }

    /// The mover's score for going from `before` to `after`, where the `reply` may be known.
    fn score_of(
        &mut self,
        before: &Line,
        after: &Line,
        best: &Report<Move>,
        reply: Option<Report<Move>>,
    ) -> Result<(Score, ScoreKind)> {
        let mover = before.position().side();
        if let Some(outcome) = after.outcome() {
            let score = match outcome.result(mover) {
                margin if after.game().has_margin() => Score::Discs(margin * value::DISC),
                1.. => Score::WinIn(1),
                0 => Score::Points(0),
                _ => Score::LossIn(1),
            };
            return Ok((score, ScoreKind::Exact));
        }
        // Estimates compare fairly only if they end on the same move of the game.
        let depth = best.depth.saturating_sub(1).max(1);
        let is_fit = |reply: &Report<Move>| match (reply.kind, best.kind) {
            (ScoreKind::Exact, _) => reply.score.unit_name() == best.score.unit_name(),
            (_, ScoreKind::Exact) => false,
            _ => reply.depth == depth,
        };
        let reply = match reply.filter(is_fit) {
            Some(reply) => reply,
            None => {
                let mut limits = self.limits;
                (limits.depth, limits.time) = (Some(depth), limits.time.map(|time| time / 2));
                self.search(after, limits)?
            }
        };
        let is_own = after.position().side() == mover;
        Ok((if is_own { reply.score } else { verdict::opposite(reply.score) }, reply.kind))
    }
}
