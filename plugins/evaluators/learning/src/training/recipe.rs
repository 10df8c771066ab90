//! What differs between the evaluators that learn from self-play. Games are counted in batches.

use crate::{Learned, Sample, WeightsFile};

/// How an evaluator is trained.
pub trait Recipe: Learned {
    /// Its weights while they learn.
    type Learner: Learner<Self>;

    /// The evaluator that plays the first round, when nothing has been learned.
    const FIRST_PLAYER: &str;

    /// Whether games are played in [lockstep](othello_core::SelfPlay::lockstep), by the first player or
    /// else by these weights.
    fn is_lockstep(by_first_player: bool) -> bool;

    /// The usual size of the round that follows so many `played`.
    fn round_after(played: u64) -> u64;

    /// How many of those `played` are usually fitted. Older ones have the labels of far weaker weights.
    fn worth_fitting(played: u64) -> u64;
}

/// A copy of the weights `W` in floats, which learns by gradient descent.
pub trait Learner<W>: Send {
    /// Weights that know nothing.
    fn new(seed: u64) -> Self;

    /// Weights that know what these do.
    fn from_weights(weights: &W) -> Self;

    /// Takes a step, at a `pace` of up to 1. It works on rayon's threads, and gives the same result on
    /// any number of them.
    fn learn(&mut self, samples: &[Sample], pace: f32);

    /// Every number that a checkpoint must hold.
    fn state(&mut self) -> Vec<&mut [f32]>;

    /// Brings whatever is derived from the [`state`](Self::state) up to date with it.
    fn refresh(&mut self) {}

    /// The weights as they stand.
    fn pack(&self) -> WeightsFile;
}
