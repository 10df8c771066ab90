//! Sets of squares as 64-bit masks.

pub(crate) const NOT_COLUMN_A: u64 = 0xfefe_fefe_fefe_fefe;
pub(crate) const NOT_COLUMN_H: u64 = 0x7f7f_7f7f_7f7f_7f7f;

/// The squares of `mask`, lowest first.
#[inline]
pub fn squares(mut mask: u64) -> impl Iterator<Item = u8> {
    std::iter::from_fn(move || {
        let square = (mask != 0).then(|| mask.trailing_zeros() as u8)?;
        mask &= mask - 1;
        Some(square)
    })
}

/// `mask` and every square that touches it.
#[inline(always)]
pub const fn spread(mask: u64) -> u64 {
    let wide = mask | (mask << 1 & NOT_COLUMN_A) | (mask >> 1 & NOT_COLUMN_H);
    wide | wide << 8 | wide >> 8
}

/// `mask` with rows and columns swapped.
#[inline(always)]
const fn transpose(mask: u64) -> u64 {
    const fn swap(mask: u64, lower: u64, distance: u32) -> u64 {
        let differing = (mask ^ mask >> distance) & lower;
        mask ^ differing ^ differing << distance
    }
    let mask = swap(mask, 0x00aa_00aa_00aa_00aa, 7);
    let mask = swap(mask, 0x0000_cccc_0000_cccc, 14);
    swap(mask, 0x0000_0000_f0f0_f0f0, 28)
}

/// One of the eight ways to turn or mirror a board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Symmetry(u8);

impl Symmetry {
    /// All eight, the identity first.
    pub fn all() -> impl Iterator<Item = Self> {
        (0..8).map(Self)
    }

    /// The image of `mask` on a board of `size` rows, from 1 to 8.
    #[inline]
    pub const fn apply(self, mut mask: u64, size: u8) -> u64 {
        if self.0 & 1 != 0 {
            mask = mask.reverse_bits().swap_bytes() >> (8 - size);
        }
        if self.0 & 2 != 0 {
            mask = mask.swap_bytes() >> (8 * (8 - size));
        }
        if self.0 & 4 != 0 { transpose(mask) } else { mask }
    }

    /// The symmetry that undoes this one.
    #[must_use]
    pub const fn inverse(self) -> Self {
        // Only the quarter turns, which are a transposition and one mirror, do not undo themselves.
        if matches!(self.0, 5 | 6) { Self(self.0 ^ 3) } else { self }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn b1_has_eight_images_and_each_is_undone() {
        for (size, expected) in
            [(8, [1, 6, 57, 62, 8, 48, 15, 55]), (4, [1, 2, 25, 26, 8, 16, 11, 19])]
        {
            for (symmetry, square) in Symmetry::all().zip(expected) {
                assert_eq!(symmetry.apply(2, size), 1 << square);
                assert_eq!(symmetry.inverse().apply(1 << square, size), 2);
            }
        }
    }
}
