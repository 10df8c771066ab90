//! The flips of the last move, counted from a table. Every other square is taken, so one side's
//! discs tell all, and each line through the square packs into a byte.

const EVERY_ROW: u64 = 0x0101_0101_0101_0101;

/// For each place on a line and each set of one side's discs, how many a move there flips.
static FLIPPED: [[u8; 256]; 8] = {
    let mut flipped = [[0; 256]; 8];
    let mut index = 0;
    while index < 8 * 256 {
        let (place, own) = (index / 256, index as u32 % 256);
        let (above, below) = (own >> (place + 1), own % (1 << place));
        if above != 0 {
            flipped[place][own as usize] += above.trailing_zeros() as u8;
        }
        if below != 0 {
            flipped[place][own as usize] += place as u8 - 1 - below.ilog2() as u8;
        }
        index += 1;
    }
    flipped
};

/// The two diagonals through each square.
static DIAGONALS: [[u64; 2]; 64] = {
    let mut diagonals = [[0; 2]; 64];
    let mut index = 0;
    while index < 64 * 64 {
        let (square, other) = (index / 64, index % 64);
        diagonals[square][0] |=
            ((square / 8 + other % 8 == other / 8 + square % 8) as u64) << other;
        diagonals[square][1] |=
            ((square / 8 + square % 8 == other / 8 + other % 8) as u64) << other;
        index += 1;
    }
    diagonals
};

/// How many discs the side that has `own` flips on `square`, the only empty one.
#[inline(always)]
pub(super) fn flipped(own: u64, square: u8) -> i32 {
    let square = usize::from(square % 64);
    let (row, column) = (square / 8, square % 8);
    let count = |place: usize, line: u64| i32::from(FLIPPED[place][usize::from(line as u8)]);
    let [falling, rising] = DIAGONALS[square];
    count(column, own >> (8 * row))
        + count(row, (own >> column & EVERY_ROW).wrapping_mul(0x0102_0408_1020_4080) >> 56)
        + count(column, (own & falling).wrapping_mul(EVERY_ROW) >> 56)
        + count(column, (own & rising).wrapping_mul(EVERY_ROW) >> 56)
}
