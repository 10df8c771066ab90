//! Legal moves and flips in NEON, on the board and on the board after half a turn.
//!
//! A vector has just two lanes, and a shift is cheapest when it moves both alike. Reversing a board's
//! bits turns it by 180°, which keeps every line and swaps its ends. So going up in the second lane is
//! going down in the first, and four directions cover all eight.
//!
//! Stable discs stay with the integer code, whose shifts come free with another operation.
//!
//! Every function here needs a CPU of the NEON level.
#![expect(unsafe_op_in_unsafe_fn, reason = "every line is a vector instruction")]

use std::arch::aarch64::*;

use super::lines::{INNER, LINES, up_to};

/// The `squares`, upright and turned.
#[inline(always)]
unsafe fn both_ways(squares: u64) -> uint64x2_t {
    vcombine_u64(vcreate_u64(squares), vcreate_u64(squares.reverse_bits()))
}

/// The two lanes, both upright.
#[inline(always)]
unsafe fn upright(lanes: uint64x2_t) -> [u64; 2] {
    [vgetq_lane_u64::<0>(lanes), vgetq_lane_u64::<1>(lanes).reverse_bits()]
}

/// [`legal`](super::legal).
#[inline(always)]
pub(super) unsafe fn legal(mover: u64, opponent: u64) -> u64 {
    let (own, other) = (both_ways(mover), both_ways(opponent));
    let inner = vandq_u64(other, vdupq_n_u64(INNER[0]));
    // Along a row, a carry runs through the opponent's discs and stops one past them.
    let row = vaddq_u64(inner, vandq_u64(inner, vshlq_n_u64::<1>(own)));
    let column = past_runs::<8, 16, 32>(own, other);
    let diagonals =
        vorrq_u64(past_runs::<9, 18, 36>(own, inner), past_runs::<7, 14, 28>(own, inner));
    let [up, down] = upright(vorrq_u64(vorrq_u64(row, column), diagonals));
    (up | down) & !(mover | opponent)
}

/// The squares one step past those of `path` that the `sources` reach, given the shifts for one, two
/// and four steps.
///
/// No source is on the path. So a square at the top of some path squares in a row is reached just if
/// the square below them is, and each stride of the fill is one shift and one select.
#[inline(always)]
unsafe fn past_runs<const ONE: i32, const TWO: i32, const FOUR: i32>(
    sources: uint64x2_t,
    path: uint64x2_t,
) -> uint64x2_t {
    let twos = vandq_u64(path, vshlq_n_u64::<ONE>(path));
    let fours = vandq_u64(twos, vshlq_n_u64::<TWO>(twos));
    let mut reached = vbslq_u64(path, vshlq_n_u64::<ONE>(sources), sources);
    reached = vbslq_u64(twos, vshlq_n_u64::<TWO>(reached), reached);
    reached = vbslq_u64(fours, vshlq_n_u64::<FOUR>(reached), reached);
    vshlq_n_u64::<ONE>(vandq_u64(reached, path))
}

/// The four lines through a square, and the squares up to and including it, both ways.
#[derive(Clone, Copy)]
#[repr(align(16))]
struct View {
    lines: [[u64; 2]; 4],
    lower: [u64; 2],
}

static VIEWS: [View; 64] = {
    let mut views = [View { lines: [[0; 2]; 4], lower: [0; 2] }; 64];
    let mut pair = 0;
    while pair < 64 * 4 {
        let (square, line) = (pair / 4, pair % 4);
        views[square].lines[line] = [LINES[square][line], LINES[63 - square][line]];
        views[square].lower = [up_to(square), up_to(63 - square)];
        pair += 1;
    }
    views
};

/// The discs [seen from both ends](super::flips): from below in one lane, and from above in the other.
#[inline(always)]
pub(super) unsafe fn flips(mover: u64, opponent: u64, square: usize) -> u64 {
    let View { lines, lower } = &VIEWS[square];
    let lookers = vandq_u64(both_ways(mover | 1 << square), vld1q_u64(lower.as_ptr()));
    let passable = vorrq_u64(both_ways(opponent), lookers);
    let mut seen = vdupq_n_u64(0);
    for line in lines {
        let line = vld1q_u64(line.as_ptr());
        // The lines meet only at the move, so none overwrites another's discs.
        seen =
            vbslq_u64(line, vsubq_u64(vbicq_u64(line, passable), vandq_u64(line, lookers)), seen);
    }
    let [from_below, from_above] = upright(seen);
    opponent & from_below & from_above
}
