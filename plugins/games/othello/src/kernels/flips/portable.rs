//! Flips as the discs [seen from both ends](super), in plain integers.

use crate::kernels::lines::{LINES, up_to};

/// Each row, read from right to left. On x86 this is faster than `u8::reverse_bits`.
static REVERSED: [u8; 256] = {
    let mut reversed = [0; 256];
    let mut row = 0;
    while row < 256 {
        reversed[row] = (row as u8).reverse_bits();
        row += 1;
    }
    reversed
};

#[inline(always)]
pub(super) fn flips(mover: u64, opponent: u64, square: usize) -> u64 {
    let own = mover | 1 << square;
    let (lower, higher) = (own & up_to(square), own & u64::MAX << square);
    let from_below = look_upwards(lower, opponent, &LINES[square]);

    // Swapping the bytes turns the board upside down, which mirrors every line but the row.
    let [_, mirrored @ ..] = &LINES[square ^ 56];
    let from_above =
        look_upwards(higher.swap_bytes(), opponent.swap_bytes(), mirrored).swap_bytes();

    let row = square & 56;
    let reversed = |squares: u64| u64::from(REVERSED[usize::from(squares as u8)]);
    let (lookers, stops) = (reversed(higher >> row), reversed(!(opponent | higher) >> row));
    let from_right = reversed(stops.wrapping_sub(lookers)) << row;

    opponent & from_below & (from_above | from_right)
}

/// The opponent's discs that the `lookers` see on these `lines`. Squares with no opponent's disc
/// may be set too, so the caller masks them.
#[inline(always)]
fn look_upwards(lookers: u64, opponent: u64, lines: &[u64]) -> u64 {
    let stops = !(opponent | lookers);
    lines.iter().fold(0, |seen, line| seen | line & (line & stops).wrapping_sub(line & lookers))
}
