use serde::{Deserialize, Serialize};

use crate::{Line, Move, Position, Result, Score};

/// Knows moves, values and names for the first positions of a game.
pub trait Book: Send + Sync {
    /// The moves to choose among in `position`. A move listed twice is twice as likely.
    ///
    /// # Errors
    /// Only when something outside the book fails, such as a loaded library.
    fn moves(&self, position: &Position) -> Result<Vec<Move>>;

    /// The moves to choose among at the end of `line`. Engines ask this, so that a built-in book can
    /// count what the side to move has given away already. It does not cross the ABI.
    #[doc(hidden)]
    fn moves_after(&self, line: &Line) -> Result<Vec<Move>> {
        self.moves(line.position())
    }

    /// The moves of `position` that have a value, best first. No move that is left out may be better
    /// than the first, since a review measures the others against it.
    ///
    /// # Errors
    /// As [`moves`](Self::moves).
    fn values(&self, _position: &Position) -> Result<Vec<BookValue>> {
        Ok(Vec::new())
    }

    /// The name of the opening that ends in `position`.
    fn name(&self, _position: &Position) -> Option<String> {
        None
    }

    /// Everything in the book, if it can be listed.
    fn entries(&self) -> Vec<BookEntry> {
        Vec::new()
    }

    /// What had to be left out when the book was read, each with its place and cause.
    fn warnings(&self) -> Vec<String> {
        Vec::new()
    }
}

/// What a [`Book`] says that a move is worth.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct BookValue {
    /// The move.
    pub mv: Move,
    /// Its score for the side that plays it.
    pub score: Score,
    /// The depth of the search that the score comes from.
    pub depth: u32,
}

impl BookValue {
    /// A value with all its parts.
    pub fn new(mv: Move, score: Score, depth: u32) -> Self {
        Self { mv, score, depth }
    }
}

/// One move of a [`Book`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct BookEntry {
    /// Where the move is played.
    pub position: Position,
    /// The move.
    pub mv: Move,
    /// The line of the book's file that it came from, counted from 1.
    pub source_line: usize,
    /// The opening on that line.
    pub opening: String,
}

impl BookEntry {
    /// An entry with all its parts.
    pub fn new(position: Position, mv: Move, source_line: usize, opening: String) -> Self {
        Self { position, mv, source_line, opening }
    }
}
