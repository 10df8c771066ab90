//! The discs that one move flips, once for each instruction set.
//!
//! # Seen from both ends
//!
//! Say that a disc *sees* along a line through the opponent's discs, up to the first square that is
//! empty or the mover's. Lay the new disc. Then an opponent's disc is flipped just when it is seen
//! from both ends: by the new disc from one, and by another of the mover's from the other.
//!
//! So on each of the move's four lines, let the mover's discs up to and including the new one look
//! up, and let those from the new one on look down. The flips are the discs that both groups see.
//! No run is measured, and none is tested for a disc that closes it.
//!
//! Looking up is one subtraction. Call a square a *stop* if it holds neither an opponent's disc nor
//! a looker. Subtract a line's lookers from its stops: each borrows from the next stop above it, or
//! from beyond the board, which sets the bit of every opponent's disc in between. Looking down is the
//! same on a mirrored board. Chess programs find a rook's moves with these two steps, under the name
//! of Hyperbola Quintessence (Gerd Isenberg and Aleks Peshkov).
//!
//! The portable, NEON and AVX2 code work this way. AVX-512 has a shorter way, which its file explains.

#[cfg(target_arch = "x86_64")]
mod avx2;
#[cfg(target_arch = "x86_64")]
mod avx512;
mod portable;

#[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
use othello_core::simd::Level;
use othello_core::simd::Simd;

/// The discs that `mover` flips by playing on the empty `square`.
#[inline(always)]
pub(crate) fn flips<S: Simd>(_simd: S, mover: u64, opponent: u64, square: u8) -> u64 {
    let square = usize::from(square % 64);
    match S::LEVEL {
        // SAFETY: the caller holds a token of this level, so the CPU has its instructions.
        #[cfg(target_arch = "x86_64")]
        Level::Avx512 => unsafe { avx512::flips(mover, opponent, square) },
        // SAFETY: as above.
        #[cfg(target_arch = "x86_64")]
        Level::Avx2 => unsafe { avx2::flips(mover, opponent, square) },
        // SAFETY: as above.
        #[cfg(target_arch = "aarch64")]
        Level::Neon => unsafe { super::neon::flips(mover, opponent, square) },
        _ => portable::flips(mover, opponent, square),
    }
}

/// How many discs `mover` flips by playing on `square`, the only empty one.
#[inline(always)]
pub(crate) fn last_flips<S: Simd>(simd: S, mover: u64, square: u8) -> u32 {
    match S::LEVEL {
        // SAFETY: the caller holds a token of this level, so the CPU has its instructions.
        #[cfg(target_arch = "x86_64")]
        Level::Avx512 => unsafe { avx512::last_flips(mover, usize::from(square % 64)) },
        // Squares off a small board count as the opponent's, but no disc lies beyond to close them.
        _ => flips(simd, mover, !(mover | 1 << square), square).count_ones(),
    }
}

#[cfg(test)]
mod tests {
    use othello_core::simd::{Level, Portable};
    use othello_core::{dispatch, random};

    use super::*;

    /// `tests/rules.rs` checks [`flips`] itself against a naive board.
    #[test]
    fn the_last_move_counts_what_it_flips() {
        for (square, seed) in (0..64).flat_map(|square| (0..500).map(move |seed| (square, seed))) {
            // Few discs of the mover's make for long runs.
            let [a, b, c] = [0, 1, 2].map(|it| random::derive(seed, it));
            for mover in [0, a & b & c, a & b, a, u64::MAX].map(|it| it & !(1 << square)) {
                let flipped = flips(Portable, mover, !(mover | 1 << square), square);
                for level in Level::supported() {
                    let count = dispatch!(level, simd => last_flips(simd, mover, square));
                    assert_eq!(count, flipped.count_ones(), "{level}: {mover:x} on {square}");
                }
            }
        }
    }
}
