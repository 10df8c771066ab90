//! What differs between the evaluators that learn from self-play. Games are counted in batches.

use othello_learning::Learned;

pub trait Recipe: Learned {
    /// The evaluator that plays the first round, when nothing has been learned.
    const FIRST_PLAYER: &str;

    /// The passes that a fit makes over its games.
    const EPOCHS: usize;

    /// The size of the round that follows so many `played`.
    fn round_after(played: u64) -> u64;

    /// The first of those `played` that is worth fitting. Far weaker weights labelled the older.
    fn oldest_fitted(played: u64) -> u64;
}

impl Recipe for othello_pattern::Weights {
    const FIRST_PLAYER: &str = "classic";
    const EPOCHS: usize = 3;

    /// Rounds start small, while the weights are poor and change fast.
    fn round_after(played: u64) -> u64 {
        (played / 3).clamp(8, 300)
    }

    fn oldest_fitted(played: u64) -> u64 {
        played / 3
    }
}

impl Recipe for othello_nnue::Network {
    const FIRST_PLAYER: &str = "pattern";
    const EPOCHS: usize = 2;

    /// A fit takes minutes, and a network needs many games to overtake its first teacher.
    fn round_after(played: u64) -> u64 {
        played.clamp(900, 1200)
    }

    fn oldest_fitted(_played: u64) -> u64 {
        0
    }
}
