use crate::{Move, Position, Result};

/// Knows moves and names for the first positions of a game.
pub trait Book: Send + Sync {
    /// The moves to choose among in `position`. A move listed twice is twice as likely.
    ///
    /// # Errors
    /// Only when something outside the book fails, such as a loaded library.
    fn moves(&self, position: &Position) -> Result<Vec<Move>>;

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
