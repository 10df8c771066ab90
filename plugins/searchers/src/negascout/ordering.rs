//! Move ordering. The deeper the search, the more time it spends on sorting.

use othello_core::SearchHooks;
use othello_core::simd::Simd;
use othello_core::value::{INFINITY, MAX_ESTIMATE};

use super::node::{Child, Node};
use super::thread::SearchThread;
use super::transposition::Draft;

impl<B: SearchHooks, S: Simd> SearchThread<'_, B, S> {
    /// Swaps the hash move, which has this `slot`, to index `first`. Returns whether there is one.
    #[inline(always)]
    pub(super) fn hash_move_first(&mut self, first: usize, slot: Option<u8>) -> bool {
        let children = &mut self.children[first..];
        let found = slot.and_then(|slot| children.iter().position(|it| B::slot(it.mv) == slot));
        found.inspect(|&index| children.swap(0, index)).is_some()
    }

    /// Sorts the children from `first` on, for a search of `node` that has to beat `alpha`. A child
    /// ranks by its value and by how few replies it leaves: Gunnar Andersson's fastest-first.
    #[inline(always)]
    pub(super) fn sort_by_value(
        &mut self,
        node: &Node<B>,
        first: usize,
        draft: Draft,
        alpha: i32,
    ) -> Option<()> {
        let tuning = match draft.confidence {
            _ if Self::solves(node, draft) => B::TUNING.solve_ordering,
            0 => B::TUNING.pruned_ordering,
            _ => B::TUNING.ordering,
        };
        // The depth of the shallow search that scores each child. At 0, the evaluator does.
        let look = draft.depth.saturating_sub(tuning.static_depth).div_ceil(tuning.plies_for_a_ply);
        let confidence = if self.shared.probcut.is_some() { 0 } else { Draft::CERTAIN };
        let disc = self.shared.scale.disc;
        let hopeless = if alpha.abs() < MAX_ESTIMATE / 2 {
            alpha - B::TUNING.hopeless * disc
        } else {
            -INFINITY
        };
        let hopeless = hopeless.max(-INFINITY);
        for index in first..self.children.len() {
            let child = self.children[index];
            let estimate = if look == 0 {
                self.nodes += 1;
                -self.evaluate(&node.board, &child.board)
            } else {
                let draft = Draft { depth: look + 1, confidence };
                self.search_child(node, &child, draft, hopeless, INFINITY)?
            };
            let cost = disc * tuning.reply * child.board.freedom(self.simd) - 256 * estimate;
            self.children[index] = Child { estimate, cost: cost as f32, ..child };
        }
        self.children[first..].sort_by(|a, b| a.cost.total_cmp(&b.cost));
        Some(())
    }
}
