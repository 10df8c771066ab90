//! An opponent for people: it scores every move, then gives away a chosen number of discs on average.

use othello_core::random::derive;
use othello_core::{
    Candidate, OptionSpec, Options, Plugin, Progress, Report, Request, Result, Role, Score,
    ScoreKind, SearchHooks, Searcher, SearcherContext,
};

use crate::negascout;

pub(crate) fn plugin<B: SearchHooks>() -> Plugin {
    Plugin::new("handicap", "Scores every move with negascout, then loses discs on purpose")
        .option(
            OptionSpec::float("loss", 0.0..=64.0, 0.0, "Discs to lose a move, on average")
                .role(Role::Handicap),
        )
        .searcher::<B, _>(Handicap::new)
}

struct Handicap<B: SearchHooks> {
    scorer: Box<dyn Searcher<B>>,
    loss: f64,
}

impl<B: SearchHooks> Handicap<B> {
    fn new(context: &SearcherContext<B>) -> Result<Self> {
        let plugin = negascout::plugin::<B>();
        let mut inner =
            SearcherContext::new(plugin.complete(&Options::default())?, context.evaluator.clone());
        (inner.threads, inner.hash_mib, inner.simd) =
            (context.threads, context.hash_mib, context.simd);
        Ok(Self { scorer: plugin.build_searcher(&inner)?, loss: context.options.float("loss")? })
    }

    /// Which of the `ranked` moves to play, unless there is nothing to give away.
    fn draw(&self, ranked: &[Candidate<B::Move>], seed: u64) -> Option<usize> {
        let best = discs(ranked.first().filter(|_| self.loss > 0.0)?.score);
        let losses: Vec<f64> = ranked.iter().map(|it| best - discs(it.score)).collect();
        let mut lot = derive(seed, u64::MAX) as f64 / u64::MAX as f64;
        chances(&losses, self.loss).iter().position(|chance| {
            lot -= chance;
            lot < 0.0
        })
    }
}

impl<B: SearchHooks> Searcher<B> for Handicap<B> {
    fn search(
        &mut self,
        request: &Request<'_, B>,
        progress: Progress<'_, B::Move>,
    ) -> Result<Report<B::Move>> {
        let mut every_move = request.clone();
        every_move.candidates = request.board.moves().len();
        let mut report = self.scorer.search(&every_move, progress)?;
        if let Some(drawn @ 1..) = self.draw(&report.candidates, request.seed) {
            // The first candidate is always the move that is played.
            report.candidates[..=drawn].rotate_right(1);
            let chosen = report.candidates[0].clone();
            (report.best, report.score, report.continuation) =
                (chosen.mv, chosen.score, chosen.continuation);
            // The score is no longer the position's.
            report.kind = ScoreKind::Heuristic;
        }
        report.candidates.truncate(request.candidates.max(1));
        Ok(report)
    }

    fn new_game(&mut self) {
        self.scorer.new_game();
    }
}

/// For an evaluator that does not count discs, 100 points count as one.
fn discs(score: Score) -> f64 {
    if matches!(score, Score::Discs(_)) { score.number() } else { score.number() / 100.0 }
}

/// The maximum-entropy distribution under which the mean of `losses` is `target`, or as near as they
/// allow. It is a softmax of the losses, so small slips are common and blunders rare.
fn chances(losses: &[f64], target: f64) -> Vec<f64> {
    let tilted = |tilt: f64| {
        let top = losses.iter().map(|loss| tilt * loss).fold(f64::MIN, f64::max);
        let weights = || losses.iter().map(|loss| (tilt * loss - top).exp());
        let sum: f64 = weights().sum();
        weights().map(|weight| weight / sum).collect::<Vec<f64>>()
    };
    let (mut low, mut high) = (-100.0, 100.0);
    for _ in 0..40 {
        let middle = f64::midpoint(low, high);
        *(if mean(losses, &tilted(middle)) < target { &mut low } else { &mut high }) = middle;
    }
    tilted(low)
}

fn mean(losses: &[f64], chances: &[f64]) -> f64 {
    losses.iter().zip(chances).map(|(loss, chance)| loss * chance).sum()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_mean_loss_is_the_target_or_the_most_that_can_be_lost() {
        let losses = [0.0, 1.5, 4.0, 20.0];
        for (target, expected) in [(0.5, 0.5), (4.0, 4.0), (12.0, 12.0), (30.0, 20.0)] {
            assert!((mean(&losses, &chances(&losses, target)) - expected).abs() < 1e-6);
        }
    }
}
