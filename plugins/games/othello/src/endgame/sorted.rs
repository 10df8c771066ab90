//! The depth-first search of positions with enough empty squares to repay a cache and sorted moves.

use othello_core::counters::{self, Event};
use othello_core::simd::{Simd, prefetch};
use othello_core::vectorize;

use super::cache::Entry;
use super::ordering::Squares;
use super::{Discs, MOST_EMPTIES, NO_MOVE, Solver};
use crate::bits::squares;
use crate::kernels::wide::Wide;

/// The fewest empty squares that are searched here.
pub(super) const FEWEST: u32 = 7;

/// From this many on, probing each child's entry repays its time: the enhanced transposition cut-off
/// (ETC).
const FEWEST_FOR_ETC: u32 = 9;

/// From this many on, a batch fills enough lanes to repay its start.
const FEWEST_FOR_BATCH: u32 = 8;

const MOST_MOVES: usize = MOST_EMPTIES as usize;

impl<S: Simd, const SIZE: u8> Solver<S, SIZE> {
    /// Searches `discs`, whose side has these `moves`.
    pub(super) fn sorted(&mut self, discs: Discs, moves: u64, alpha: i32, empties: u32) -> i32 {
        vectorize!(self.simd, {
            self.budget.visit(empties);
            if moves == 0 {
                return match self.legal(discs.passed()) {
                    0 => discs.result(empties),
                    replies => -self.sorted(discs.passed(), replies, !alpha, empties),
                };
            }
            let mut entry = *self.cache.slot(discs);
            if let Some(upper) = self.stability_cutoff(discs, alpha, empties) {
                return upper;
            }
            if entry.discs != discs {
                entry = Entry::new(discs);
            } else if i32::from(entry.lower) > alpha || i32::from(entry.upper) <= alpha {
                counters::count(Event::TableHit, empties);
                return if i32::from(entry.lower) > alpha { entry.lower } else { entry.upper }
                    .into();
            }

            let (bound, best) = self.try_moves(discs, moves, alpha, empties, entry.best);
            if bound > alpha {
                (entry.lower, entry.best) = (bound as i8, best);
            } else {
                entry.upper = bound as i8;
            }
            if !self.budget.is_spent() {
                *self.cache.slot(discs) = entry;
            }
            bound
        })
    }

    /// Searches `moves`, the hash move `first` before the others. Returns the bound and the new hash move.
    #[inline(always)]
    pub(super) fn try_moves(
        &mut self,
        discs: Discs,
        moves: u64,
        alpha: i32,
        empties: u32,
        first: u8,
    ) -> (i32, u8) {
        assert!(empties <= MOST_EMPTIES, "the position is beyond the solver's reach");
        // A rank holds a move's cost, then its place in `children`, then its square.
        let mut ranks = [u32::MAX; MOST_MOVES];
        let mut children = [(0, 0); MOST_MOVES];
        let (mut count, mut rank) = (0, u32::MAX);
        let kinds = Squares::<u64, SIZE>::new(Wide::one(Self::empty(discs)));
        for square in squares(moves) {
            let flips = self.flips(discs, square);
            let child = discs.after(square, flips);
            let entry = self.cache.slot(child);
            prefetch(entry);
            if empties >= FEWEST_FOR_ETC && entry.discs == child && -i32::from(entry.upper) > alpha
            {
                counters::count(Event::TableHit, empties);
                return (-i32::from(entry.upper), square);
            }
            let replies = self.legal(child);
            let [placed, flipped, own, left] =
                [1 << square, flips, child.other, replies].map(Wide::one);
            let cost = if square == first {
                0
            } else {
                1 + kinds.cost(placed, flipped, own, left).get() as u32
            };
            ranks[count % MOST_MOVES] = cost << 16 | (count as u32) << 8 | u32::from(square);
            children[count % MOST_MOVES] = (flips, replies);
            rank = rank.min(ranks[count % MOST_MOVES]);
            count += 1;
        }

        let mut best = NO_MOVE;
        for tried in 0..count {
            let (square, (flips, replies)) =
                (rank as u8, children[(rank >> 8) as usize % MOST_MOVES]);
            let child = discs.after(square, flips);
            let bound = if empties == FEWEST {
                -self.six(child, replies, !alpha)
            } else {
                -self.sorted(child, replies, !alpha, empties - 1)
            };
            if bound > alpha || self.budget.is_spent() {
                counters::count_cut_off(tried == 0, empties);
                return (bound, square);
            }
            best = best.max(bound);
            // Once the best-looking move has failed, the others nearly always do.
            if tried == 0 && count > 1 && empties >= FEWEST_FOR_BATCH {
                match self.any_beats(discs, moves ^ 1 << square, alpha) {
                    Some(true) => return (Self::above(alpha), u8::MAX),
                    Some(false) => return (Self::above(alpha) - 2, first),
                    None => {}
                }
            }
            // The next rank, found with no branch: those already tried wrap round to the top.
            let gap = ranks.iter().fold(u32::MAX, |least, it| least.min(it.wrapping_sub(rank + 1)));
            rank += 1 + gap;
        }
        (best, first)
    }
}
