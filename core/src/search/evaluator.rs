use serde::{Deserialize, Serialize};

use super::ErrorModel;
use crate::{Board, Result};

/// What an evaluator's scores count.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Unit {
    /// Points of its own. Any won game outranks them all.
    Points,
    /// Hundredths of a disc of the final margin.
    Discs,
}

/// One named part of a score.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Term {
    /// What the part measures.
    pub name: String,
    /// What it adds to the score.
    pub value: i32,
}

impl Term {
    /// A part called `name` that adds `value`.
    pub fn new(name: impl Into<String>, value: i32) -> Self {
        Self { name: name.into(), value }
    }
}

/// Evaluates positions. It holds what all threads share, such as weights, and gives each a [`Worker`].
pub trait Evaluator<B: Board>: Send + Sync {
    /// The scorer for one thread. A closure will do: `Box::new(|board: &B| self.score(board))`.
    fn worker(&self) -> Box<dyn Worker<B> + '_>;

    /// Does now whatever the evaluator would put off until its first use, so that it is not
    /// charged to a game clock. It may be called many times, or never.
    fn prepare(&self) {}

    /// What the scores count.
    fn unit(&self) -> Unit {
        Unit::Points
    }

    /// The parts that add up to the score of `board`, if the evaluator can name them.
    fn terms(&self, _board: &B) -> Vec<Term> {
        Vec::new()
    }

    /// Whether all [`Board::symmetries`] of a position get its score.
    fn is_symmetric(&self) -> bool {
        false
    }

    /// How far shallow searches stray from deep ones. Without it, a search is full width.
    fn error_model(&self) -> Option<ErrorModel> {
        None
    }

    /// The score with which the side to move wins 73% of its games, if that is known. A Monte Carlo
    /// search reads a score `s` as the win rate `1 / (1 + exp(-s / scale))`.
    fn win_scale(&self) -> Option<f64> {
        None
    }

    /// Reports, and forgets, a fault that a worker met. Scoring cannot fail, to keep it fast, so
    /// an engine asks after each search.
    ///
    /// # Errors
    /// Describes the first fault since the last call.
    fn take_fault(&self) -> Result<()> {
        Ok(())
    }
}

/// Scores positions on one thread: for the side to move, within
/// ±[`MAX_ESTIMATE`](super::value::MAX_ESTIMATE), and always the same for the same position.
pub trait Worker<B: Board> {
    /// The score of `board`.
    fn position(&mut self, board: &B) -> i32;

    /// The score of `board`, which is one move on from `parent`. A worker may keep state to make
    /// this faster, but it must equal [`position`](Self::position) whatever the order of calls.
    #[inline]
    fn child(&mut self, _parent: &B, board: &B) -> i32 {
        self.position(board)
    }

    /// Writes the score of each of `boards` to `scores`, which is as long.
    fn batch(&mut self, boards: &[B], scores: &mut [i32]) {
        for (board, score) in boards.iter().zip(scores) {
            *score = self.position(board);
        }
    }

    /// Does [`batch`](Self::batch), and says how promising each move is.
    ///
    /// `priors` has a place for each of [`Board::moves`] of the first board, then for those of the
    /// second, and so on. A prior is finite and not negative. Only the ratios within one board
    /// count, and by default all are alike.
    fn policy(&mut self, boards: &[B], scores: &mut [i32], priors: &mut [f32]) {
        self.batch(boards, scores);
        priors.fill(1.0);
    }
}

impl<B: Board, F: FnMut(&B) -> i32> Worker<B> for F {
    #[inline]
    fn position(&mut self, board: &B) -> i32 {
        self(board)
    }
}
