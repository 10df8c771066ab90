//! The values of a position's moves, from the entries of that position and the next ones.

use othello_core::{Move, Position, Result};

use super::key::Next;
use super::{Entry, Key, Scale, Value};

/// Entries by their keys.
pub trait Lookup {
    fn scale(&self) -> Scale;

    fn get(&self, key: &Key) -> Result<Option<Entry>>;
}

/// One legal move.
#[derive(Clone, Copy, Debug)]
pub(super) struct Branch {
    pub mv: Move,
    pub next: Next,
    /// Whether it stays in the book, or ends the game.
    pub is_link: bool,
    /// Only links and the leaf have one.
    pub value: Option<Value>,
}

/// A position, with all that a book knows of it.
pub(super) struct Node {
    pub entry: Option<Entry>,
    pub branches: Vec<Branch>,
}

impl Node {
    /// The moves are those of `position`, whichever mirror image it is.
    pub fn at(book: &impl Lookup, position: &Position) -> Result<Self> {
        Self::with(book, Key::of(position), Next::all(position))
    }

    pub fn of(book: &impl Lookup, key: Key) -> Result<Self> {
        Self::with(book, key, Next::all(&key.position(book.scale().game)?))
    }

    pub fn with(book: &impl Lookup, key: Key, moves: Vec<(Move, Next)>) -> Result<Self> {
        let (scale, entry) = (book.scale(), book.get(&key)?);
        let leaf = entry.and_then(|entry| entry.leaf);
        let position = key.position(scale.game)?;
        let after_leaf = leaf.and_then(|leaf| Next::after(&position, leaf.mv));
        let branch = |(mv, next)| {
            let reply = |key| book.get(&key).map(|entry| entry.map(|entry| entry.value));
            let before = |it: Value| Value { score: scale.before(it.score), ..it };
            let link = match next {
                Next::End(result) => {
                    Some(Value { score: scale.of_result(result), depth: Value::SOLVED })
                }
                Next::Theirs(key) => reply(key)?.map(before),
                Next::Ours(key) => reply(key)?.map(before).map(before),
            };
            let own = leaf.filter(|_| after_leaf == Some(next)).map(|leaf| leaf.value);
            Ok(Branch { mv, next, is_link: link.is_some(), value: link.or(own) })
        };
        Ok(Self { entry, branches: moves.into_iter().map(branch).collect::<Result<_>>()? })
    }

    /// The moves that leave the book.
    pub fn outside(&self) -> impl Iterator<Item = &Branch> {
        self.branches.iter().filter(|it| !it.is_link)
    }

    /// The moves that have a value, best first.
    pub fn ranked(&self) -> Vec<(Branch, Value)> {
        let mut ranked: Vec<_> =
            self.branches.iter().filter_map(|&it| Some((it, it.value?))).collect();
        ranked.sort_by_key(|&(branch, value)| std::cmp::Reverse((value, branch.is_link)));
        ranked
    }

    /// Whether the best move is among those that have a value.
    pub fn knows_best(&self) -> bool {
        let (outside, best) =
            (self.outside().count(), self.branches.iter().flat_map(|it| it.value));
        match self.entry {
            _ if outside == 0 => true,
            Some(Entry { leaf: Some(leaf), .. }) => outside <= leaf.rivals.into(),
            Some(Entry { value, .. }) => best.max().is_some_and(|best| best.score >= value.score),
            None => false,
        }
    }

    /// Whether a search would tell nothing new: the leaf is still the best move out of the book.
    pub fn is_settled(&self) -> bool {
        self.outside().count() == 0
            || self.knows_best() && self.outside().any(|it| it.value.is_some())
    }
}
