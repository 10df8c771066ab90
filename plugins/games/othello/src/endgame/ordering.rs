//! Move ordering by fastest-first and parity, for one position or for a vector of them.

use crate::OthelloBoard;
use crate::bits::spread;
use crate::kernels::wide::{Register, Runs, Wide};

// What makes a move slow to prove or to refute. The weights gave the fewest nodes in solves of
// WTHOR games.

/// Each reply that it leaves.
const REPLY: u64 = 16;
/// A reply in a corner.
const CORNER_REPLY: u64 = 18;
/// Each inner disc that it flips, and each empty square that may become a good reply.
const EXPOSURE: u64 = 2;
/// Its square touches another empty one.
const CROWDED: u64 = 6;
/// Its square is the X-square of an empty corner.
const X_SQUARE: u64 = 8;
/// Its square's quarter has an even number of empty squares.
const EVEN_QUARTER: u64 = 8;
/// Its square is no corner.
const NO_CORNER: u64 = 10;

/// The empty squares of a position, by kind.
pub(super) struct Squares<R, const SIZE: u8> {
    empty: Wide<R>,
    /// The squares that touch an empty one.
    crowded: Wide<R>,
    /// The squares that touch an empty corner.
    risky: Wide<R>,
    /// Parity: the quarters that have an odd number of empty squares. Whoever plays there first
    /// tends to play there last.
    odd: Wide<R>,
}

impl<R: Register, const SIZE: u8> Squares<R, SIZE> {
    const CORNERS: u64 = OthelloBoard::<SIZE>::CORNERS;
    /// The squares that are on no edge.
    const INNER: u64 = 0x007e_7e7e_7e7e_7e00 & !spread(!OthelloBoard::<SIZE>::SQUARES);
    const QUARTERS: [u64; 4] = {
        let half = SIZE as u64 / 2;
        let first = ((1 << half) - 1) * (0x0101_0101_0101_0101 >> (8 * (8 - half)));
        [first, first << half, first << (8 * half), first << (9 * half)]
    };

    #[inline(always)]
    pub(super) fn new(empty: Wide<R>) -> Self {
        let mut odd = empty.splat(0);
        for quarter in Self::QUARTERS {
            odd = odd | !((empty & quarter).count_ones() & 1).is_zero() & quarter;
        }
        Self {
            empty,
            crowded: empty.neighbours(),
            risky: (empty & Self::CORNERS).neighbours(),
            odd,
        }
    }

    /// Picks one of `moves` without playing any: an isolated square, then one in an odd quarter, then a
    /// corner.
    #[inline(always)]
    pub(super) fn likeliest(&self, mut moves: Wide<R>) -> Wide<R> {
        for liked in [!self.crowded, self.odd, moves.splat(Self::CORNERS)] {
            moves = moves & ((moves & liked).is_zero() | liked);
        }
        moves.lowest()
    }

    /// How late to try the move on `square`, which makes these `flips`, leaves the mover with the
    /// discs `own` and allows these `replies`. This is fastest-first, as Gunnar Andersson describes
    /// it for Zebra: a move that leaves few replies is the quickest to prove.
    #[inline(always)]
    pub(super) fn cost(
        &self,
        square: Wide<R>,
        flips: Wide<R>,
        own: Wide<R>,
        replies: Wide<R>,
    ) -> Wide<R> {
        let frontier = own.neighbours() & (self.empty ^ square) & !(replies & self.risky);
        replies.count_ones() * REPLY
            + (!(replies & Self::CORNERS).is_zero() & CORNER_REPLY)
            + (frontier | flips & Self::INNER).count_ones() * EXPOSURE
            + (!(square & self.crowded).is_zero() & CROWDED)
            + (!(square & self.risky & Self::INNER).is_zero() & X_SQUARE)
            + ((square & self.odd).is_zero() & EVEN_QUARTER)
            + ((square & Self::CORNERS).is_zero() & NO_CORNER)
    }

    /// In each `live` lane, the square and the flips of the move of least [`cost`](Self::cost).
    #[inline(always)]
    pub(super) fn fastest(
        &self,
        [own, other]: [Wide<R>; 2],
        runs: &Runs<R>,
        live: u8,
    ) -> (Wide<R>, Wide<R>) {
        let mut moves = runs.ends & self.empty;
        let (mut best, mut least) = (own.splat(0), own.splat(u32::MAX.into()));
        while live & !moves.is_zero().bits() != 0 {
            let square = moves.lowest();
            let flips = runs.flips(square);
            let (own, other) = (own | flips | square, other ^ flips);
            let replies = Runs::new(other, own).ends & (self.empty ^ square);
            let cost = self.cost(square, flips, own, replies);
            let is_better = least.exceeds(cost) & !square.is_zero();
            (best, least) = (is_better.select(square | flips, best), is_better.select(cost, least));
            moves = moves ^ square;
        }
        (best & self.empty, best & other)
    }
}
