//! What differs between the evaluators that learn from self-play. Games are counted in batches.

use othello_core::{Stop, random};
use rand::seq::SliceRandom;

use crate::{Learned, Sample, WeightsFile};

/// How an evaluator is trained.
pub trait Recipe: Learned {
    /// The evaluator that plays the first round, when nothing has been learned.
    const FIRST_PLAYER: &str;

    /// The passes that a fit makes over its games.
    const EPOCHS: usize;

    /// The weights that best give the labels of `samples`, or `None` if it is stopped first.
    fn fit(samples: &mut [Sample], fitting: &Fitting<'_>) -> Option<WeightsFile>;

    /// Whether a round's games are played in [lockstep](othello_core::SelfPlay::lockstep).
    fn is_lockstep(is_first_round: bool) -> bool;

    /// The size of the round that follows so many `played`.
    fn round_after(played: u64) -> u64;

    /// The first of those `played` that is worth fitting. Older ones have the labels of far weaker
    /// weights.
    fn oldest_fitted(played: u64) -> u64;
}

/// How a fit is run.
pub struct Fitting<'a> {
    /// The passes over the samples.
    pub epochs: usize,
    /// The seed of their order and of the first weights.
    pub seed: u64,
    /// Calls the fit off.
    pub stop: &'a Stop,
    /// Hears how many samples have been learned from, over all epochs.
    pub progress: &'a dyn Fn(u64),
}

impl Fitting<'_> {
    /// Gives `learn` every epoch's samples in a new order, a `batch` at a time, with the share of
    /// the work that is done. It returns `None` if it is stopped.
    pub fn descend(
        &self,
        samples: &mut [Sample],
        batch: usize,
        mut learn: impl FnMut(&[Sample], f32),
    ) -> Option<()> {
        let mut generator = random::generator(self.seed);
        let (total, mut done) = (self.epochs * samples.len(), 0);
        for _ in 0..self.epochs {
            samples.shuffle(&mut generator);
            for batch in samples.chunks(batch) {
                if self.stop.is_raised() {
                    return None;
                }
                learn(batch, done as f32 / total as f32);
                done += batch.len();
                (self.progress)(done as u64);
            }
        }
        Some(())
    }
}
