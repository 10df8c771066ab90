//! What a book stores for one position.

use othello_core::{Limits, Move};

/// A number on the book's [`Scale`](super::Scale), and the depth of the search that it comes from.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Value {
    pub score: i16,
    pub depth: u8,
}

impl Value {
    /// The depth of a value that comes from the end of the game.
    pub const SOLVED: u8 = Limits::MAX_DEPTH as u8;
}

/// The best move that leaves the book, as a search found it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Leaf {
    /// A move in the position of the entry's [`Key`](super::Key).
    pub mv: Move,
    pub value: Value,
    /// How many moves the search chose among. If more than that leave the book, it lacks a position
    /// that the search counted on, as it does after a stop or before shards are merged.
    pub rivals: u8,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Entry {
    /// The best of the leaf and the moves that stay in the book, by negamax.
    pub value: Value,
    /// None if every move stays in the book, or if another program gave none.
    pub leaf: Option<Leaf>,
}
