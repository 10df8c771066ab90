//! The checks that every board, evaluator and searcher must pass.

use crate::{Game, Playable, Registry};

/// One run of the checks.
pub struct Suite<'a> {
    /// The plugins under test.
    pub registry: &'a Registry,
}

impl Suite<'_> {
    /// Runs the checks on `game`.
    pub fn run_on(&mut self, game: Game) {
        game.0.conformance(self);
    }

    pub(crate) fn run<B: Playable>(&mut self) {}
}
