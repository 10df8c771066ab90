//! The nodes of the search tree.

use othello_core::SearchHooks;

/// A position in the tree.
#[derive(Clone, Copy)]
pub(super) struct Node<B> {
    pub(super) board: B,
    /// Its Zobrist hash. Nodes too shallow for the TT have none.
    pub(super) key: u64,
    /// Its distance from the root, passes included.
    pub(super) ply: u32,
    /// Its likely value, from the move ordering at its parent.
    pub(super) estimate: i32,
}

impl<B: SearchHooks> Node<B> {
    #[inline(always)]
    pub(super) fn after(&self, child: &Child<B>) -> Self {
        let key = self.board.key_after(self.key, &child.board);
        Self { board: child.board, key, ply: self.ply + 1, estimate: -child.estimate }
    }
}

/// A move and the position that it leads to.
#[derive(Clone, Copy)]
pub(super) struct Child<B: SearchHooks> {
    pub(super) board: B,
    pub(super) mv: B::Move,
    /// The move's likely value. Until the moves are sorted, it is the parent's estimate.
    pub(super) estimate: i32,
    /// The sort key: the move of least cost is tried first.
    pub(super) cost: f32,
}

impl<B: SearchHooks> Child<B> {
    #[inline(always)]
    pub(super) fn new(board: B, mv: B::Move, estimate: i32) -> Self {
        Self { board, mv, estimate, cost: 0.0 }
    }
}
