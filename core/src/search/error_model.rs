use serde::{Deserialize, Serialize};

/// How far an evaluator's shallow search strays from a deeper one. ProbCut takes its margins from it.
///
/// The logarithm of the standard deviation is linear in the [`features`](Self::features).
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct ErrorModel {
    /// The weight of each feature.
    pub weights: [f32; Self::FEATURES],
}

impl ErrorModel {
    /// The number of weights.
    pub const FEATURES: usize = 8;

    /// The moves left in a game that has no bound on them.
    pub const TYPICAL_MOVES_LEFT: u32 = 32;

    /// The model with these `weights`.
    pub const fn new(weights: [f32; Self::FEATURES]) -> Self {
        Self { weights }
    }

    /// What the error depends on.
    pub fn features(moves_left: u32, shallow: u32, deep: u32) -> [f32; Self::FEATURES] {
        let left = moves_left as f32 / 32.0;
        let seen = (shallow as f32 + 1.0).ln();
        let gap = (deep.saturating_sub(shallow).max(1) as f32).ln();
        [1.0, left, left * left, seen, gap, seen * left, gap * left, seen * gap]
    }

    /// The standard deviation, in the evaluator's unit, between searches to `shallow` and `deep`
    /// plies of a position with `moves_left`.
    pub fn deviation(&self, moves_left: u32, shallow: u32, deep: u32) -> f32 {
        let features = Self::features(moves_left, shallow, deep);
        features.iter().zip(self.weights).map(|(x, weight)| x * weight).sum::<f32>().exp()
    }
}
