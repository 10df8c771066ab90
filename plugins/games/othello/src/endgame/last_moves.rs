//! The last six empty squares, where sorting or a transposition table would cost more than it saves.
//!
//! Negating the null window turns `alpha` into `-alpha - 1`, which is written `!alpha`.

use othello_core::simd::Simd;
use othello_core::{counters, vectorize};

use super::ordering::Squares;
use super::{Discs, NO_MOVE, Solver};
use crate::kernels::last_flips;
use crate::kernels::wide::Wide;

/// The two squares of `mask`, lowest first.
#[inline(always)]
fn pair(mask: u64) -> [u8; 2] {
    [mask.trailing_zeros() as u8, (mask | 1).ilog2() as u8]
}

/// Defines the search of one number of empty squares. Each number has its own code, so that the CPU
/// predicts its branches apart from the others'.
macro_rules! by_parity {
    ($name:ident, $empties:literal, |$this:ident, $child:ident, $alpha:ident| $next:expr) => {
        pub(super) fn $name(&mut self, discs: Discs, moves: u64, alpha: i32) -> i32 {
            vectorize!(self.simd, {
                self.budget.visit($empties);
                if moves == 0 {
                    return match self.legal(discs.passed()) {
                        0 => discs.result($empties),
                        replies => -self.$name(discs.passed(), replies, !alpha),
                    };
                }
                if let Some(upper) = self.stability_cutoff(discs, alpha, $empties) {
                    return upper;
                }
                let (mut left, mut best) = (moves, NO_MOVE);
                let kinds = Squares::new(Wide::one(Self::empty(discs)));
                while left != 0 && best <= alpha {
                    let square = Self::likeliest(&kinds, left);
                    left ^= 1 << square;
                    let $child = discs.after(square, self.flips(discs, square));
                    let ($this, $alpha) = (&mut *self, !alpha);
                    let bound = -$next;
                    if bound > alpha {
                        counters::count_cut_off(best == NO_MOVE, $empties);
                    }
                    best = best.max(bound);
                }
                best
            })
        }
    };
}

impl<S: Simd, const SIZE: u8> Solver<S, SIZE> {
    by_parity!(six, 6, |this, child, alpha| this.five(child, this.legal(child), alpha));
    by_parity!(five, 5, |this, child, alpha| this.four(child, this.legal(child), alpha));
    by_parity!(four, 4, |this, child, alpha| this.three(child, alpha));

    /// Searches any position that has at most six empty squares.
    #[inline(always)]
    pub(super) fn last_moves(&mut self, discs: Discs, moves: u64, alpha: i32) -> i32 {
        let empty = Self::empty(discs);
        match empty.count_ones() {
            0 => discs.result(0),
            1 => self.one(discs, empty.trailing_zeros() as u8),
            2 => self.two(discs, pair(empty), alpha),
            3 => self.three(discs, alpha),
            4 => self.four(discs, moves, alpha),
            5 => self.five(discs, moves, alpha),
            _ => self.six(discs, moves, alpha),
        }
    }

    #[inline(always)]
    fn likeliest(kinds: &Squares<u64, SIZE>, moves: u64) -> u8 {
        kinds.likeliest(Wide::one(moves)).get().trailing_zeros() as u8
    }

    #[inline(always)]
    fn three(&mut self, discs: Discs, alpha: i32) -> i32 {
        self.budget.visit(3);
        let empty = Self::empty(discs);
        let first = Self::likeliest(&Squares::new(Wide::one(empty)), empty);
        let [second, third] = pair(empty ^ 1 << first);
        let order = [first, second, third];
        match self.moves_of_three(discs, order, alpha) {
            NO_MOVE => self.pass_of_three(discs, order, alpha),
            bound => bound,
        }
    }

    fn pass_of_three(&mut self, discs: Discs, order: [u8; 3], alpha: i32) -> i32 {
        vectorize!(self.simd, {
            match self.moves_of_three(discs.passed(), order, !alpha) {
                NO_MOVE => discs.result(3),
                bound => -bound,
            }
        })
    }

    #[inline(always)]
    fn moves_of_three(&mut self, discs: Discs, [a, b, c]: [u8; 3], alpha: i32) -> i32 {
        // Finding all the flips first lets the CPU work on them together.
        let flips = [self.flips(discs, a), self.flips(discs, b), self.flips(discs, c)];
        let mut legal = flips.iter().rfold(0u32, |legal, &it| 2 * legal + u32::from(it != 0));
        let (squares, mut best) = ([a, b, c, a, b], NO_MOVE);
        while legal != 0 && best <= alpha {
            let index = (legal.trailing_zeros() as usize).min(2);
            legal &= legal - 1;
            let child = discs.after(squares[index], flips[index]);
            best = best.max(-self.two(child, [squares[index + 1], squares[index + 2]], !alpha));
        }
        best
    }

    #[inline(always)]
    fn two(&mut self, discs: Discs, order: [u8; 2], alpha: i32) -> i32 {
        self.budget.visit(2);
        match self.moves_of_two(discs, order, alpha) {
            NO_MOVE => match self.moves_of_two(discs.passed(), order, !alpha) {
                NO_MOVE => discs.result(2),
                bound => -bound,
            },
            bound => bound,
        }
    }

    #[inline(always)]
    fn moves_of_two(&mut self, discs: Discs, [a, b]: [u8; 2], alpha: i32) -> i32 {
        let mut best = NO_MOVE;
        let flips = self.flips(discs, a);
        if flips != 0 {
            best = -self.one(discs.after(a, flips), b);
            if best > alpha {
                return best;
            }
        }
        let flips = self.flips(discs, b);
        if flips != 0 {
            best = best.max(-self.one(discs.after(b, flips), a));
        }
        best
    }

    #[inline(always)]
    fn one(&mut self, discs: Discs, square: u8) -> i32 {
        self.budget.visit(1);
        // The result if the last square goes to the mover, with nothing flipped.
        let taken = 2 * discs.own.count_ones() as i32 + 2 - Self::AREA;
        match last_flips(self.simd, discs.own, square) as i32 {
            0 => match last_flips(self.simd, discs.other, square) as i32 {
                0 if taken > 0 => taken,
                lost => taken - 2 - 2 * lost,
            },
            gained => taken + 2 * gained,
        }
    }
}
