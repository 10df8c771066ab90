//! Gradient descent on a copy of the network in floats.
//!
//! The entries' rows learn from each sample at once, and the heads from each batch.

mod entries;
mod heads;
#[cfg(test)]
mod tests;

use othello_core::simd::{Level, Simd};
use othello_core::{dispatch, random, vectorize};
use othello_learning::{Fitting, Recipe, Sample, WeightsFile};

use self::entries::{Entries, Input};
use self::heads::Heads;
use crate::head::OUTPUT_DISCS;
use crate::network::Network;

const BATCH: usize = 512;

/// A greater error than this many discs pulls no harder, as it is mostly a blunder in the game.
const GREATEST_ERROR: f32 = 10.0;

/// The learning rates rise from zero over this share of the work, and then fall to zero.
const WARM_UP: f32 = 0.01;

impl Recipe for Network {
    const FIRST_PLAYER: &str = "pattern";
    const EPOCHS: usize = 2;

    fn fit(samples: &mut [Sample], fitting: &Fitting<'_>) -> Option<WeightsFile> {
        let mut learner = Learner::new(fitting.seed);
        fitting.descend(samples, BATCH, |batch, done| {
            let pace = (done / WARM_UP).min(1.0 - done);
            dispatch!(Level::best(), simd => vectorize!(simd, learner.learn(simd, batch, pace)));
        })?;
        Some(learner.pack())
    }

    /// Only the first player has a table for each phase.
    fn is_lockstep(is_first_round: bool) -> bool {
        is_first_round
    }

    /// A fit takes minutes, and a network needs many games to overtake its first teacher.
    fn round_after(played: u64) -> u64 {
        played.clamp(900, 1200)
    }

    fn oldest_fitted(_played: u64) -> u64 {
        0
    }
}

struct Learner {
    entries: Entries,
    heads: Heads,
}

impl Learner {
    fn new(seed: u64) -> Self {
        let mut generator = random::generator(!seed);
        Self { entries: Entries::new(&mut generator), heads: Heads::new(&mut generator) }
    }

    /// Takes a step for a `batch`, at a `pace` of up to 1.
    #[inline(always)]
    fn learn(&mut self, simd: impl Simd, batch: &[Sample], pace: f32) {
        let mut inputs: Vec<Input> = Vec::with_capacity(batch.len());
        for sample in batch {
            inputs.push(self.entries.input(simd, &sample.board()));
        }
        for (index, (input, sample)) in inputs.iter().zip(batch).enumerate() {
            let active = self.entries.forward(input, inputs.get(index + 1).unwrap_or(input));
            let sums = self.heads.forward(input.phase, &active);
            let error = sums.output * OUTPUT_DISCS - sample.label();
            let slope = error.clamp(-GREATEST_ERROR, GREATEST_ERROR);
            let slopes = self.heads.backward(input.phase, &active, &sums, slope);
            self.entries.descend(input, &active, &slopes, pace);
        }
        self.heads.descend(pace);
    }

    fn pack(&self) -> WeightsFile {
        Network::pack(&self.entries.quantised(), &self.heads.quantised())
    }
}
