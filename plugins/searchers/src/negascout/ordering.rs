//! Move ordering. The deeper the search, the more time it spends on sorting.

use othello_core::SearchHooks;
use othello_core::simd::Simd;
use othello_core::value::{INFINITY, MAX_ESTIMATE};

use super::thread::{Node, SearchThread};
use super::transposition::Draft;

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

/// The history heuristic (Jonathan Schaeffer): for each side and move, how often it has lately
/// caused a cut-off.
pub(super) struct History([[u16; 256]; 2]);

impl History {
    pub(super) fn new() -> Self {
        Self([[0; 256]; 2])
    }

    #[inline(always)]
    pub(super) fn record_cutoff<B: SearchHooks>(&mut self, board: &B, mv: B::Move, depth: u8) {
        let counts = &mut self.0[board.side().index()];
        let count = &mut counts[usize::from(B::slot(mv))];
        *count += u16::from(depth);
        if *count > B::TUNING.history_ceiling {
            counts.iter_mut().for_each(|count| *count /= 2);
        }
    }

    /// The `moves`, with the one of the best history first and the others unsorted.
    #[inline(always)]
    pub(super) fn ranked<B: SearchHooks>(&self, board: &B, moves: B::Moves) -> Ranked<B> {
        let counts = &self.0[board.side().index()];
        let (mut first, mut most) = (None, -1);
        for mv in moves.clone() {
            let merit = i32::from(counts[usize::from(B::slot(mv))]) + board.promise(mv);
            first = std::hint::select_unpredictable(merit > most, Some(mv), first);
            most = most.max(merit);
        }
        Ranked { first, is_started: false, moves }
    }
}

/// One move, and then all the others.
pub(super) struct Ranked<B: SearchHooks> {
    first: Option<B::Move>,
    is_started: bool,
    moves: B::Moves,
}

impl<B: SearchHooks> Ranked<B> {
    #[inline(always)]
    pub(super) fn next(&mut self) -> Option<B::Move> {
        if !std::mem::replace(&mut self.is_started, true) {
            return self.first;
        }
        let mv = self.moves.next()?;
        if Some(mv) == self.first { self.moves.next() } else { Some(mv) }
    }
}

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
        let tuning =
            if Self::solves(node, draft) { B::TUNING.solve_ordering } else { B::TUNING.ordering };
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
