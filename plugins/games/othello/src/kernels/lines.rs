//! The geometry that all kernels share.

/// The distance between neighbours along a row, a column and the two diagonals.
pub(super) const STEPS: [u64; 4] = [1, 8, 9, 7];

/// For each of [`STEPS`], the squares through which a line may pass. Leaving out columns a and h
/// keeps a shift from wrapping round the board.
pub(super) const INNER: [u64; 4] = [B_TO_G, u64::MAX, B_TO_G, B_TO_G];
const B_TO_G: u64 = 0x7e7e_7e7e_7e7e_7e7e;

/// For each square, the whole of its four lines, in the order of [`STEPS`].
pub(super) static LINES: [[u64; 4]; 64] = {
    let mut lines = [[0; 4]; 64];
    let mut pair = 0;
    while pair < 64 * 64 {
        let (square, other) = (pair / 64, pair % 64);
        let rows = (other / 8) as i32 - (square / 8) as i32;
        let columns = (other % 8) as i32 - (square % 8) as i32;
        lines[square][0] |= ((rows == 0) as u64) << other;
        lines[square][1] |= ((columns == 0) as u64) << other;
        lines[square][2] |= ((rows == columns) as u64) << other;
        lines[square][3] |= ((rows == -columns) as u64) << other;
        pair += 1;
    }
    lines
};

/// `square` and every lower square.
#[inline(always)]
pub(super) const fn up_to(square: usize) -> u64 {
    u64::MAX >> (63 - square)
}
