//! Flips on a board that is laid out again as a star round the move.
//!
//! `vpshufbitqmb` puts the 64 bits of a mask in any order. A star has a byte for each of the eight
//! directions from the move, with the nearest square in its lowest bit. All directions then look
//! alike, and plain arithmetic on one integer handles them together. The layout is that of the ray
//! vectors in 87flowers' articles on attack tables for chess, but a square takes one bit here, where
//! it takes a byte there.
//!
//! A direction has at most seven squares. Its spare bits stand for the move's own square, which is
//! empty, so a byte's top bit is clear and no carry leaves it.
//!
//! Every function here needs a CPU of the AVX-512 level.
#![expect(unsafe_op_in_unsafe_fn, reason = "every line is a vector instruction")]

use std::arch::x86_64::*;

/// The squares of a star that touch the move.
const NEAREST: u64 = 0x0101_0101_0101_0101;

#[derive(Clone, Copy)]
#[repr(align(64))]
struct Star {
    /// The square that each bit of the star stands for.
    squares: [u8; 64],
    /// The bit that stands for each square, or a spare bit if none does.
    bits: [u8; 64],
}

static STARS: [Star; 64] = {
    const SPARE: u8 = 7;
    const DIRECTIONS: [(i8, i8); 8] =
        [(0, 1), (1, 1), (1, 0), (1, -1), (0, -1), (-1, -1), (-1, 0), (-1, 1)];
    let mut stars = [Star { squares: [0; 64], bits: [SPARE; 64] }; 64];
    let mut pair = 0;
    while pair < 64 * 64 {
        let (centre, bit) = (pair / 64, pair % 64);
        let ((rows, columns), distance) = (DIRECTIONS[bit / 8], bit as i8 % 8 + 1);
        let row = centre as i8 / 8 + rows * distance;
        let column = centre as i8 % 8 + columns * distance;
        let star = &mut stars[centre];
        if let (0..8, 0..8) = (row, column) {
            star.squares[bit] = (8 * row + column) as u8;
            star.bits[(8 * row + column) as usize] = bit as u8;
        } else {
            star.squares[bit] = centre as u8;
        }
        pair += 1;
    }
    stars
};

#[inline(always)]
pub(super) unsafe fn flips(mover: u64, opponent: u64, square: usize) -> u64 {
    let Star { squares, bits } = &STARS[square];
    let (own, other) = (reorder(splat(mover), squares), reorder(splat(opponent), squares));
    // Add 1 to each byte. The carry runs through the opponent's discs and stops on the next square.
    // If the mover holds that square, it ends a run that flips.
    let ends = (other + NEAREST) & own;
    // Taking one from an end leaves the run before it. A byte with no end saturates at zero.
    reorder(_mm512_subs_epu8(splat(ends), splat(NEAREST)), bits)
}

/// With no other square empty, a direction flips all that lies before the mover's first disc.
#[inline(always)]
pub(super) unsafe fn last_flips(mover: u64, square: usize) -> u32 {
    let own = reorder(splat(mover), &STARS[square].squares);
    // Adding 0x7f sets the top bit of each byte that is not zero. Taking 1 from those bytes sets
    // the bits below the mover's first disc.
    let closed = (own + 0x7f * NEAREST) >> 7 & NEAREST;
    ((own - closed) & !own).count_ones()
}

/// The mask whose bit `n` is bit `order[n]` of the one in every lane of `mask`.
#[inline(always)]
unsafe fn reorder(mask: __m512i, order: &[u8; 64]) -> u64 {
    _mm512_bitshuffle_epi64_mask(mask, _mm512_loadu_si512(order.as_ptr().cast()))
}

#[inline(always)]
unsafe fn splat(mask: u64) -> __m512i {
    _mm512_set1_epi64(mask as i64)
}
