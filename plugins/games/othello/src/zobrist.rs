//! Zobrist hashing. A position's hash is the XOR of a key for each occupied square, another for
//! each white disc and one for White to move, so a flip is one key whichever way it goes.

use othello_core::{Side, random};

const WHITE_TO_MOVE: u64 = random::derive(0, 0);

/// For each row, the XOR of the keys of every set of its squares. Eight look-ups hash any flips,
/// with no loop whose length the CPU would have to guess.
type RowKeys = [[u64; 256]; 8];

static OCCUPIED: [u64; 64] = square_keys(1);
static WHITE: RowKeys = row_keys(square_keys(2));

const fn square_keys(seed: u64) -> [u64; 64] {
    let mut keys = [0; 64];
    let mut square = 0;
    while square < 64 {
        keys[square] = random::derive(seed, square as u64);
        square += 1;
    }
    keys
}

const fn row_keys(keys: [u64; 64]) -> RowKeys {
    let mut rows = [[0; 256]; 8];
    let mut index: usize = 0;
    while index < 8 * 256 {
        let (row, set) = (index / 256, index % 256);
        if set != 0 {
            rows[row][set] =
                rows[row][set & (set - 1)] ^ keys[8 * row + set.trailing_zeros() as usize];
        }
        index += 1;
    }
    rows
}

#[inline(always)]
fn white_key(mask: u64) -> u64 {
    let mut key = 0;
    for (row, set) in WHITE.iter().zip(mask.to_le_bytes()) {
        key ^= row[usize::from(set)];
    }
    key
}

pub(crate) fn key(occupied: u64, white: u64, side: Side) -> u64 {
    let turn = if side == Side::White { WHITE_TO_MOVE } else { 0 };
    let squares = crate::bits::squares(occupied).map(|square| OCCUPIED[usize::from(square)]);
    squares.fold(turn ^ white_key(white), |key, square| key ^ square)
}

/// What a move changes in the hash. `placed` holds its square, or nothing for a pass.
#[inline(always)]
pub(crate) fn change(placed: u64, white_changes: u64) -> u64 {
    let square = OCCUPIED.get(placed.trailing_zeros() as usize).copied().unwrap_or(0);
    WHITE_TO_MOVE ^ square ^ white_key(white_changes)
}
