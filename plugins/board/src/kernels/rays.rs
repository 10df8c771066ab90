//! The geometry that all kernels share.

/// The distance between neighbours along a row, a column and the two diagonals.
pub(crate) const STEPS: [u64; 4] = [1, 8, 9, 7];

/// For each of [`STEPS`], the squares that have a neighbour on both sides. Only they can be flipped
/// along that line, and leaving out the rest keeps a shift from wrapping round the board.
pub(crate) const INNER: [u64; 4] =
    [0x7e7e_7e7e_7e7e_7e7e, 0x00ff_ffff_ffff_ff00, 0x007e_7e7e_7e7e_7e00, 0x007e_7e7e_7e7e_7e00];

/// The squares from one square to the edge, for each of [`STEPS`]. It fills one cache line.
#[derive(Clone, Copy)]
#[repr(C, align(64))]
pub(super) struct Rays {
    /// Towards higher squares.
    pub(super) up: [u64; 4],
    /// Towards lower squares.
    pub(super) down: [u64; 4],
}

static RAYS: [Rays; 64] = {
    const DIRECTIONS: [(i32, i32); 4] = [(1, 0), (0, 1), (1, 1), (-1, 1)];
    let mut rays = [Rays { up: [0; 4], down: [0; 4] }; 64];
    let mut index = 0;
    while index < 64 * 4 {
        let (square, line) = (index / 4, index % 4);
        let (right, down) = DIRECTIONS[line];
        rays[square].up[line] = ray(square as i32, right, down);
        rays[square].down[line] = ray(square as i32, -right, -down);
        index += 1;
    }
    rays
};

const fn ray(square: i32, right: i32, down: i32) -> u64 {
    let (column, row) = (square % 8 + right, square / 8 + down);
    if column < 0 || column > 7 || row < 0 || row > 7 {
        return 0;
    }
    1 << (8 * row + column) | ray(8 * row + column, right, down)
}

#[inline(always)]
pub(super) fn from(square: u8) -> &'static Rays {
    &RAYS[usize::from(square % 64)]
}
