//! Flips as the discs [seen from both ends](super), with a lane for each of the four lines.
//!
//! A shuffle of bytes mirrors the column and the diagonals, since each has one square in a byte. The
//! row has all of its squares in one byte, so the same shuffle copies that byte eight times. A
//! diagonal through the copies then picks out the row's squares from right to left, one in a byte.
//! Adding up those bytes packs them into a row again.
//!
//! Every function here needs a CPU of the AVX2 level. They are `unsafe fn` because
//! `#[target_feature]` would forbid `#[inline(always)]`.
#![expect(unsafe_op_in_unsafe_fn, reason = "every line is a vector instruction")]

use std::arch::x86_64::*;

use crate::kernels::lanes::union;
use crate::kernels::lines::{LINES, up_to};

/// The four lines through a move, on the board or in the mirror.
#[derive(Clone, Copy)]
struct View {
    lines: [u64; 4],
    /// Each line, up to and including the move.
    lower: [u64; 4],
}

impl View {
    /// The move is at `in_row` on the first line, and at `in_others` on the rest.
    const fn new(lines: [u64; 4], in_row: usize, in_others: usize) -> Self {
        let ([row, column, falling, rising], lower) = (lines, up_to(in_others));
        Self {
            lines,
            lower: [row & up_to(in_row), column & lower, falling & lower, rising & lower],
        }
    }
}

/// All that a move on one square needs.
#[derive(Clone, Copy)]
#[repr(align(64))]
struct Views {
    upright: View,
    mirrored: View,
    /// The shuffles into the mirror and out of it. Each byte names the byte that it takes from its
    /// half of the vector, or is 0xff to take none.
    there: [u64; 4],
    back: [u64; 4],
}

impl Views {
    const fn of(square: usize) -> Self {
        const H1: usize = 7;
        const EVERY_ROW: u64 = 0x0101_0101_0101_0101;
        /// The shuffles that turn a half's first and second lane upside down.
        const FIRST: u64 = 0x0001_0203_0405_0607;
        const SECOND: u64 = FIRST + 8 * EVERY_ROW;
        let (row, from_right) = (square / 8, 7 - square % 8);
        // Upside down, the two diagonals swap. The row becomes the diagonal from h1 to a8.
        let [_, column, rising, falling] = LINES[square ^ 56];
        let mirrored = [LINES[H1][3], column, falling, rising];
        Self {
            upright: View::new(LINES[square], square, square),
            mirrored: View::new(mirrored, 8 * from_right + square % 8, square ^ 56),
            there: [row as u64 * EVERY_ROW, SECOND, FIRST, SECOND],
            back: [!(0xff << (8 * row)), SECOND, FIRST, SECOND],
        }
    }
}

static VIEWS: [Views; 64] = {
    let mut views = [Views::of(0); 64];
    let mut square = 1;
    while square < 64 {
        views[square] = Views::of(square);
        square += 1;
    }
    views
};

#[inline(always)]
pub(super) unsafe fn flips(mover: u64, opponent: u64, square: usize) -> u64 {
    let Views { upright, mirrored, there, back } = &VIEWS[square];
    let own = _mm256_set1_epi64x((mover | 1 << square) as i64);
    let other = _mm256_set1_epi64x(opponent as i64);
    let from_below = look_upwards(own, other, upright);

    let there = load(there);
    let seen =
        look_upwards(_mm256_shuffle_epi8(own, there), _mm256_shuffle_epi8(other, there), mirrored);
    let seen = _mm256_and_si256(seen, load(&mirrored.lines));
    let packed = _mm256_blend_epi32::<0b11>(seen, _mm256_sad_epu8(seen, _mm256_setzero_si256()));
    let from_above = _mm256_shuffle_epi8(packed, load(back));

    union(_mm256_and_si256(from_below, from_above)) & opponent
}

/// In each lane, an opponent's disc on the line has its bit set just if it is seen. All other bits
/// mean nothing.
#[inline(always)]
unsafe fn look_upwards(own: __m256i, other: __m256i, view: &View) -> __m256i {
    let lookers = _mm256_and_si256(own, load(&view.lower));
    // The first subtraction only takes the lookers out of the stops. The second is the look.
    let stops = _mm256_sub_epi64(_mm256_andnot_si256(other, load(&view.lines)), lookers);
    _mm256_sub_epi64(stops, lookers)
}

#[inline(always)]
unsafe fn load(lanes: &[u64; 4]) -> __m256i {
    _mm256_loadu_si256(lanes.as_ptr().cast())
}
