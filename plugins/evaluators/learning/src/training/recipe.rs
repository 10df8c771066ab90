//! What differs between the evaluators that learn from self-play. Games are counted in batches.

use crate::Learned;

/// How an evaluator is trained.
pub trait Recipe: Learned {
    /// The evaluator that plays the first round, when nothing has been learned.
    const FIRST_PLAYER: &str;

    /// The passes that a fit makes over its games.
    const EPOCHS: usize;

    /// Whether a round's games are played in [lockstep](othello_core::SelfPlay::lockstep).
    fn is_lockstep(is_first_round: bool) -> bool;

    /// The size of the round that follows so many `played`.
    fn round_after(played: u64) -> u64;

    /// The first of those `played` that is worth fitting. Older ones have the labels of far weaker
    /// weights.
    fn oldest_fitted(played: u64) -> u64;
}
