//! Engines: a searcher, an evaluator and a book composed into one player.

mod books;
mod composed;
mod history;
mod spec;

pub use books::Books;
pub(crate) use composed::compose;
use serde::{Deserialize, Serialize};
pub use spec::{Choice, EngineSpec};

use crate::{Limits, Line, Move, Position, Progress, Report, Result, Stop, Term, Unit};

/// A game in which an engine is asked to move.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Turn<'a> {
    /// The game so far.
    pub line: &'a Line,
    /// When to end.
    pub limits: Limits,
    /// The seed of the game. Each ply draws a seed of its own from it.
    pub seed: u64,
    /// Ends the search early.
    pub stop: Stop,
    /// How many of the best moves should get a score of their own, if the searcher can give one.
    pub candidates: usize,
    /// Moves that need no search, since a book has their values. A searcher may ignore this.
    pub excluded: &'a [Move],
}

impl<'a> Turn<'a> {
    /// A turn that asks for the best move alone.
    pub fn new(line: &'a Line, limits: Limits, seed: u64) -> Self {
        Self { line, limits, seed, stop: Stop::default(), candidates: 1, excluded: &[] }
    }

    /// The same turn, ended early by `stop`.
    #[must_use]
    pub fn stopped_by(self, stop: &Stop) -> Self {
        Self { stop: stop.clone(), ..self }
    }
}

/// An evaluator's view of one position, with no search.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Explanation {
    /// The score for the side to move.
    pub value: i32,
    /// What the score counts.
    pub unit: Unit,
    /// The parts of the score, if the evaluator can name them.
    pub terms: Vec<Term>,
}

/// A player of one game.
pub trait Engine: Send {
    /// Chooses a move, which is always legal and may be a forced pass.
    ///
    /// # Errors
    /// If the game is over, or a plugin fails. The error names the plugin.
    fn think(&mut self, turn: &Turn<'_>, progress: Progress<'_, Move>) -> Result<Report<Move>>;

    /// Forgets earlier searches, so that the next goes as it would in a new engine.
    fn new_game(&mut self);

    /// What the engine's evaluator, if it has one, makes of `position`.
    ///
    /// # Errors
    /// If the position is of another game, or the evaluator fails.
    fn explain(&mut self, position: &Position) -> Result<Option<Explanation>>;
}
