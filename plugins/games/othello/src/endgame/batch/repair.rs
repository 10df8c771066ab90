//! Searching the prover's other moves wherever its first choice failed.

use std::iter::successors;

use othello_core::simd::Simd;

use super::{Base, Batch, PARENT, UNTRIED};
use crate::endgame::Solver;
use crate::endgame::cache::Entry;

// Marks on a choice, in the spare bits of its parent's row.

/// Its first move fails, so nothing below that move matters.
const REFUTED: u64 = 1 << 62;
/// It is lost, or it was left with a failure below it.
const UNPROVED: u64 = 1 << 63;

impl Batch {
    #[inline(always)]
    fn parent(&self, row: usize) -> usize {
        self.choices.cell(PARENT, row) as u32 as usize
    }

    #[inline(always)]
    fn has(&self, row: usize, mark: u64) -> bool {
        self.choices.cell(PARENT, row) & mark != 0
    }

    #[inline(always)]
    fn mark(&mut self, row: usize, mark: u64) {
        self.choices.cells(PARENT, row)[0] |= mark;
    }

    /// Whether the proof still passes through the first move of the choice in `row`. If not, the
    /// choices between it and the refuted one above are marked as unproved.
    fn matters(&mut self, mut row: usize, root: usize) -> bool {
        let path = successors(Some(row), |&row| Some(self.parent(row)));
        let Some(refuted) = path.take_while(|&it| it != root).find(|&it| self.has(it, REFUTED))
        else {
            return true;
        };
        while row != refuted {
            self.mark(row, UNPROVED);
            row = self.parent(row);
        }
        false
    }
}

impl<S: Simd, const SIZE: u8> Solver<S, SIZE> {
    /// Whether the prover beats `alpha` in spite of a sweep's failures. If so, the proved choices
    /// before row `cached` are stored in the cache.
    pub(super) fn repair(&mut self, base: Base, cached: usize, alpha: i32) -> bool {
        for index in base.failures..self.batch().failures.len {
            let failed = self.batch().failures.cell(0, index) as usize;
            if self.batch().matters(failed, base.root)
                && !self.choose_again(failed, base.root, alpha)
            {
                return false;
            }
        }
        // A transposition can spoil only the choices above it, so the deepest go first.
        for index in (base.transpositions..self.batch().transpositions.len).rev() {
            let batch = self.batch();
            let [parent, first_visit] =
                [0, 1].map(|it| batch.transpositions.cell(it, index) as usize);
            let discs = batch.choice(first_visit);
            if batch.has(first_visit, UNPROVED)
                && batch.matters(parent, base.root)
                && self.search(discs, alpha) <= alpha
                && !self.choose_again(parent, base.root, alpha)
            {
                return false;
            }
        }
        if self.budget.is_spent() {
            return false;
        }
        let lower = Self::above(alpha) as i8;
        for row in base.root + 1..cached {
            if !self.batch().has(row, UNPROVED) {
                let discs = self.batch().choice(row);
                *self.cache.slot(discs) = Entry { lower, ..Entry::new(discs) };
            }
        }
        true
    }

    /// Looks for another move that beats `alpha`: in the choice whose first move `failed`, and then
    /// in those above it.
    fn choose_again(&mut self, mut failed: usize, root: usize, alpha: i32) -> bool {
        while failed != root && !self.budget.is_spent() {
            let batch = self.batch();
            batch.mark(failed, REFUTED);
            let (discs, untried) = (batch.choice(failed), batch.choices.cell(UNTRIED, failed));
            if untried != 0 && self.search_moves(discs, untried, alpha) > alpha {
                return true;
            }
            let batch = self.batch();
            batch.mark(failed, UNPROVED);
            failed = batch.parent(failed);
        }
        false
    }
}
