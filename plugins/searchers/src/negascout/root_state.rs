//! What iterative deepening knows of the root moves.

use othello_core::{Report, SearchHooks};

use super::node::Child;
use super::time_management::Doubt;

/// The result of the latest iteration that any thread has finished. The other threads abort that
/// iteration and copy this, so that all search the next with the same move order and windows.
#[derive(Clone)]
pub(super) struct RootState<B: SearchHooks> {
    /// How many iterations are finished.
    pub(super) finished: usize,
    pub(super) ranked: Vec<RootMove<B>>,
    pub(super) report: Report<B::Move>,
    pub(super) doubt: Doubt,
}

impl<B: SearchHooks> RootState<B> {
    pub(super) fn new(board: &B, moves: &[B::Move]) -> Self {
        let root_move = |&mv| RootMove {
            child: Child::new(board.play(mv), mv, 0),
            value: 0,
            continuation: Vec::new(),
            is_solved: false,
        };
        Self {
            finished: 0,
            ranked: moves.iter().map(root_move).collect(),
            report: Report::new(moves[0]),
            doubt: Doubt::default(),
        }
    }
}

#[derive(Clone)]
pub(super) struct RootMove<B: SearchHooks> {
    pub(super) child: Child<B>,
    /// Only an upper bound, unless the move is among the MultiPV best.
    pub(super) value: i32,
    pub(super) continuation: Vec<B::Move>,
    /// Whether the value is proved, so that no later iteration need search the move.
    pub(super) is_solved: bool,
}
