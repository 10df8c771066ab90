//! The endgame solver, where a solve spends nearly all of its time.
//!
//! Every search here is a fail-soft null-window search: it asks whether the result is more than
//! `alpha`, and returns a lower bound if so and an upper bound if not. [`sorted`] and [`last_moves`]
//! search depth first. Where a node looks like an all-node, [`batch`] proves that it fails low, on many
//! positions at once.

mod batch;
mod cache;
mod last_moves;
mod ordering;
mod sorted;
#[cfg(test)]
mod tests;

use othello_core::counters::{self, Event};
use othello_core::simd::{Level, Portable, Simd};
use othello_core::{Endgame, dispatch, vectorize};

use self::batch::Batch;
use self::cache::Cache;
use crate::{OthelloBoard, kernels};

/// With more empty squares than this, ordering the moves by an evaluator repays its cost, unless one
/// side is far ahead.
const REACH: u32 = 12;

/// The most empty squares that the solver attempts.
const MOST_EMPTIES: u32 = 16;

/// Below every result.
const NO_MOVE: i32 = -127;

pub(crate) fn solver<const SIZE: u8>(level: Level) -> Box<dyn Endgame<OthelloBoard<SIZE>>> {
    if const { SIZE == 8 } {
        dispatch!(level, simd => Box::new(Solver::new(simd)))
    } else {
        Box::new(Solver::new(Portable))
    }
}

/// The discs of the side to move and of the other.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
struct Discs {
    own: u64,
    other: u64,
}

impl Discs {
    /// `==`, with no branch.
    #[inline(always)]
    fn is(self, other: Self) -> bool {
        (self.own ^ other.own) | (self.other ^ other.other) == 0
    }

    #[inline(always)]
    fn passed(self) -> Self {
        Self { own: self.other, other: self.own }
    }

    #[inline(always)]
    fn after(self, square: u8, flips: u64) -> Self {
        Self { own: self.other ^ flips, other: self.own | flips | 1 << square }
    }

    /// The result of a game that ends with `empties` left.
    #[inline(always)]
    fn result(self, empties: u32) -> i32 {
        let lead = self.own.count_ones() as i32 - self.other.count_ones() as i32;
        lead + lead.signum() * empties as i32
    }
}

/// The positions that one call has visited, and how many it may.
struct NodeBudget {
    nodes: u64,
    most: u64,
}

impl NodeBudget {
    #[inline(always)]
    fn visit(&mut self, empties: u32) {
        self.visit_many(1, empties);
    }

    #[inline(always)]
    fn visit_many(&mut self, nodes: u64, empties: u32) {
        self.nodes += nodes;
        counters::add(Event::Node, empties, nodes);
    }

    /// Once it is spent, every search unwinds with a meaningless bound, which is not cached.
    #[inline(always)]
    fn is_spent(&self) -> bool {
        self.nodes > self.most
    }
}

/// Aligned so that two threads' solvers never share a cache line: each counts nodes all the time.
#[repr(align(128))]
struct Solver<S, const SIZE: u8> {
    simd: S,
    cache: Cache,
    /// Made when first needed, as the cache is.
    batch: Option<Batch>,
    budget: NodeBudget,
}

impl<S: Simd, const SIZE: u8> Solver<S, SIZE> {
    const SQUARES: u64 = OthelloBoard::<SIZE>::SQUARES;
    const AREA: i32 = SIZE as i32 * SIZE as i32;

    fn new(simd: S) -> Self {
        Self {
            simd,
            cache: Cache::default(),
            batch: None,
            budget: NodeBudget { nodes: 0, most: 0 },
        }
    }

    fn search(&mut self, discs: Discs, alpha: i32) -> i32 {
        vectorize!(self.simd, {
            let moves = self.legal(discs);
            match Self::empty(discs).count_ones() {
                empties @ sorted::FEWEST.. => self.sorted(discs, moves, alpha, empties),
                _ => self.last_moves(discs, moves, alpha),
            }
        })
    }

    /// Searches only these `moves`, since the position's others are known to fail low. The value tells
    /// only whether `alpha` is beaten, and is not a bound.
    fn search_moves(&mut self, discs: Discs, moves: u64, alpha: i32) -> i32 {
        vectorize!(self.simd, {
            match Self::empty(discs).count_ones() {
                empties @ sorted::FEWEST.. => {
                    self.try_moves(discs, moves, alpha, empties, u8::MAX).0
                }
                _ => self.last_moves(discs, moves, alpha),
            }
        })
    }

    #[inline(always)]
    fn empty(discs: Discs) -> u64 {
        Self::SQUARES & !(discs.own | discs.other)
    }

    /// The least result above `alpha`. Results are even.
    #[inline(always)]
    fn above(alpha: i32) -> i32 {
        (alpha | 1) + 1
    }

    #[inline(always)]
    fn legal(&self, discs: Discs) -> u64 {
        kernels::legal(self.simd, discs.own, discs.other) & Self::SQUARES
    }

    #[inline(always)]
    fn flips(&self, discs: Discs, square: u8) -> u64 {
        kernels::flips(self.simd, discs.own, discs.other, square)
    }

    /// Counting the other side's stable discs is worth its time only when it has this many discs:
    /// enough to keep the mover's result at or below `alpha`, and some to spare.
    #[inline(always)]
    fn fewest_to_count(alpha: i32, empties: u32) -> i32 {
        (Self::AREA - alpha + (3 * empties as i32).min(24) - 3) >> 1
    }

    /// The stability cut-off: the best result that the other side's stable discs leave, if that is
    /// no more than `alpha`.
    #[inline(always)]
    fn stability_cutoff(&self, discs: Discs, alpha: i32, empties: u32) -> Option<i32> {
        if (discs.other.count_ones() as i32) < Self::fewest_to_count(alpha, empties) {
            return (alpha >= Self::AREA).then_some(Self::AREA);
        }
        // A side that can hold at most n squares scores at most 2n - AREA.
        let most = u32::try_from((Self::AREA + alpha) >> 1).ok()?;
        let held = kernels::within_reach(self.simd, discs.own, Self::empty(discs), most)?;
        Some(2 * held.count_ones() as i32 - Self::AREA)
    }
}

impl<S: Simd, const SIZE: u8> Endgame<OthelloBoard<SIZE>> for Solver<S, SIZE> {
    fn reach(&self) -> u32 {
        REACH
    }

    fn test(&mut self, board: &OthelloBoard<SIZE>, alpha: i32, nodes: &mut u64) -> i32 {
        self.attempt(board, alpha, u64::MAX, nodes)
            .expect("the position is within the solver's reach")
    }

    fn attempt(
        &mut self,
        board: &OthelloBoard<SIZE>,
        alpha: i32,
        most: u64,
        nodes: &mut u64,
    ) -> Option<i32> {
        if board.empty().count_ones() > MOST_EMPTIES {
            return None;
        }
        self.budget = NodeBudget { nodes: 0, most };
        let bound = self.search(Discs { own: board.mover, other: board.opponent }, alpha);
        *nodes += self.budget.nodes;
        (!self.budget.is_spent()).then_some(bound)
    }

    fn ceiling(&self, board: &OthelloBoard<SIZE>, alpha: i32) -> Option<i32> {
        let discs = Discs { own: board.mover, other: board.opponent };
        vectorize!(self.simd, self.stability_cutoff(discs, alpha, board.empty().count_ones()))
    }

    fn forget(&mut self) {
        self.cache = Cache::default();
    }
}
