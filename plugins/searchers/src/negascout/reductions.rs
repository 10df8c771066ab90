//! Late move reductions (LMR): a move that is sorted late and looks bad is first searched less deep.

use othello_core::simd::Simd;
use othello_core::value::MAX_ESTIMATE;
use othello_core::{ReductionTuning, SearchHooks};

use super::node::{Child, Node};
use super::thread::SearchThread;
use super::transposition::Draft;

/// An even number, because of the odd-even effect.
const PLIES: u8 = 2;

impl<B: SearchHooks, S: Simd> SearchThread<'_, B, S> {
    /// The bound that a reduced search finds for `child`, if it deserves one and then fails low.
    /// So many moves of `node` have been `tried` before it.
    #[inline(always)]
    pub(super) fn reduced_fail_low(
        &mut self,
        node: &Node<B>,
        child: &Child<B>,
        draft: Draft,
        tried: usize,
        alpha: i32,
    ) -> Option<Option<i32>> {
        let ReductionTuning { depth, spared_moves, deficit, .. } = B::TUNING.reductions;
        let is_late = draft.confidence == 0 && draft.depth >= depth && tried >= spared_moves;
        if !is_late
            || child.estimate >= alpha - deficit * self.shared.scale.disc
            || alpha.abs() >= MAX_ESTIMATE / 2
            || Self::solves(node, draft)
            || child.board.is_precarious()
        {
            return Some(None);
        }
        let reduced = Draft { depth: draft.depth - PLIES, ..draft };
        let value = self.search_child(node, child, reduced, alpha, alpha + 1)?;
        Some((value <= alpha).then_some(value))
    }
}
