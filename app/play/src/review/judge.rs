//! The searches behind one verdict: for the best move, and for the move that was played.

use std::time::Instant;

use othello_core::{Engine, Limits, Line, Move, Report, Score, ScoreKind, Stop, Turn, value};
use othello_host::{Error, Result, unless_stopped};

use super::Patience;
use super::verdict::{self, Verdict};
use crate::driver::warn_of_caveat;
use crate::lines::prefix;
use crate::work::stop_at;

pub(super) struct Judge<'a> {
    engine: &'a mut dyn Engine,
    line: &'a Line,
    stop: &'a Stop,
    patience: Option<Patience>,
    started: Instant,
    /// Whether the patience has cut a search short.
    was_hurried: bool,
    /// The last search for a best move, and its ply. It may score the move before.
    last: Option<(usize, Report<Move>)>,
}

impl<'a> Judge<'a> {
    /// A judge that knows nothing of earlier searches, in a review that `started` then.
    pub(super) fn new(
        engine: &'a mut dyn Engine,
        line: &'a Line,
        patience: Option<Patience>,
        started: Instant,
        stop: &'a Stop,
    ) -> Self {
        engine.new_game();
        Self { engine, line, stop, patience, started, was_hurried: false, last: None }
    }

    /// The verdict on the move at `ply`, which has this `number`.
    pub(super) fn verdict(&mut self, ply: usize, number: usize, limits: Limits) -> Result<Verdict> {
        let (before, played) = (prefix(self.line, ply), self.line.moves()[ply]);
        let best = self.search(&before, limits)?;
        let after = &self.line.positions()[ply + 1];
        let is_twin = |it| after.symmetries().contains(&it);
        let (score, kind) =
            match best.best == played || before.position().play(best.best).is_some_and(is_twin) {
                true => (best.score, best.kind),
                false => self.score_of_played(ply, &best, limits)?,
            };
        let verdict = Verdict::new(&before, number, &best, played, score, kind);
        self.last = Some((ply, best));
        Ok(verdict)
    }

    /// The verdict within wider `limits`, or the `first` one if there is no time for them.
    pub(super) fn reconsider(&mut self, first: Verdict, limits: Limits) -> Result<Verdict> {
        if self.patience.is_some_and(|it| it.is_spent(self.started.elapsed())) {
            return Ok(first);
        }
        self.was_hurried = false;
        let second = self.verdict(first.ply, first.number, limits)?;
        Ok(if self.was_hurried { first } else { second })
    }

    fn search(&mut self, line: &Line, limits: Limits) -> Result<Report<Move>> {
        let (elapsed, plies) = (self.started.elapsed(), self.line.moves().len());
        let deadline = self.patience.map(|it| Instant::now() + it.allowance(elapsed, plies));
        let stop = stop_at(self.stop, deadline);
        let report = self.engine.think(&Turn::new(line, limits, 0).stopped_by(&stop), &mut |_| {});
        unless_stopped(self.stop)?;
        self.was_hurried |= stop.is_raised();
        report.inspect(warn_of_caveat).map_err(Error::engine)
    }

    /// The mover's score for the move at `ply`, to set against the `best` one.
    fn score_of_played(
        &mut self,
        ply: usize,
        best: &Report<Move>,
        mut limits: Limits,
    ) -> Result<(Score, ScoreKind)> {
        let (mut after, mover) = (prefix(self.line, ply + 1), self.line.positions()[ply].side());
        after.pass_if_forced();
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
        let known = self.last.take().filter(|(ply, it)| *ply == after.moves().len() && is_fit(it));
        let reply = match known {
            Some((_, reply)) => reply,
            None => {
                // An exact score has no horizon, though a wipe-out may be seen at any depth.
                if best.kind != ScoreKind::Exact {
                    limits.depth = Some(depth);
                }
                limits.time = limits.time.map(|time| time / 2);
                self.search(&after, limits)?
            }
        };
        let is_own = after.position().side() == mover;
        Ok((if is_own { reply.score } else { verdict::before(reply.score) }, reply.kind))
    }
}
