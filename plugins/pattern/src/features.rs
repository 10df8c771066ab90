//! From a position to the entries of the table that score it.
//!
//! A group's entry is a ternary number with a digit for each square: 0 empty, 1 the mover's, 2 the
//! other side's. All 64 numbers are made at once, as lanes of a vector that the compiler lays out.

use std::array::from_fn;
use std::sync::LazyLock;

use othello_board::Othello;
use othello_core::simd::Simd;

use crate::shapes::{GROUP_COUNT, GROUPS, SHAPE_ENTRIES, SHAPES};

/// More moves than this count as this many.
const MOST_MOVES: usize = 23;

/// The entries for the shapes, then for the mover's number of moves, then for the other side's.
pub(crate) const ENTRIES: usize = SHAPE_ENTRIES + 2 * (MOST_MOVES + 1);

/// The weights of one phase. Any 16-bit index from any offset is inside it, so none is checked.
pub(crate) type Table = [i16; 1 << 19];

const _: () = assert!(GROUPS[GROUP_COUNT - 1].offset + (1 << 16) <= 1 << 19 && ENTRIES <= 1 << 19);

/// For each group, the sum of the place values of some squares.
#[derive(Clone, Copy)]
#[repr(align(64))]
struct Lanes([u16; GROUP_COUNT]);

impl Lanes {
    const ZERO: Self = Self([0; GROUP_COUNT]);

    #[inline(always)]
    fn zip(mut self, other: &Self, combine: impl Fn(u16, u16) -> u16) -> Self {
        for (lane, &other) in self.0.iter_mut().zip(&other.0) {
            *lane = combine(*lane, other);
        }
        self
    }
}

/// Each side's discs, with their lanes.
pub(crate) struct Digits {
    discs: [u64; 2],
    lanes: [Lanes; 2],
}

impl Digits {
    pub(crate) const EMPTY: Self = Self { discs: [0; 2], lanes: [Lanes::ZERO; 2] };

    #[inline(always)]
    pub(crate) fn are_of(&self, board: &Othello) -> bool {
        (self.discs[0] ^ board.mover()) | (self.discs[1] ^ board.opponent()) == 0
    }
}

/// The lanes of every set of squares in each row. Eight look-ups give those of any mask, with no
/// loop whose length the CPU would have to guess.
pub(crate) struct Rows(Box<[[Lanes; 256]; 8]>);

impl Rows {
    pub(crate) fn get() -> &'static Self {
        static ROWS: LazyLock<Rows> = LazyLock::new(|| {
            let mut rows = vec![[Lanes::ZERO; 256]; 8];
            for (lane, group) in GROUPS.iter().enumerate() {
                for (&square, place) in group.squares[..SHAPES[group.shape].len()].iter().zip(0..) {
                    for set in (0..256).filter(|set| set >> (square % 8) & 1 != 0) {
                        rows[usize::from(square / 8)][set].0[lane] += 3u16.pow(place);
                    }
                }
            }
            Rows(rows.try_into().unwrap_or_else(|_| unreachable!("there are eight rows")))
        });
        &ROWS
    }

    #[inline(always)]
    fn lanes(&self, mask: u64) -> Lanes {
        let mut sum = Lanes::ZERO;
        for (row, set) in self.0.iter().zip(mask.to_le_bytes()) {
            sum = sum.zip(&row[usize::from(set)], u16::wrapping_add);
        }
        sum
    }

    #[inline(always)]
    pub(crate) fn digits(&self, board: &Othello) -> Digits {
        let discs = [board.mover(), board.opponent()];
        Digits { discs, lanes: [self.lanes(discs[0]), self.lanes(discs[1])] }
    }

    /// The digits of `board`, from those of the position one move before it.
    #[inline(always)]
    pub(crate) fn digits_after(&self, parent: &Digits, board: &Othello) -> Digits {
        let discs = [board.mover(), board.opponent()];
        let flips = self.lanes(parent.discs[1] ^ discs[0]);
        // After a pass no square is new, which is the empty set of row 0.
        let placed = discs[1] & !(parent.discs[0] | parent.discs[1]);
        let row = placed.trailing_zeros() / 8 % 8;
        let placed = &self.0[row as usize][usize::from((placed >> (8 * row)) as u8)];
        let own = parent.lanes[1].zip(&flips, u16::wrapping_sub);
        let other = parent.lanes[0].zip(&flips, u16::wrapping_add).zip(placed, u16::wrapping_add);
        Digits { discs, lanes: [own, other] }
    }
}

pub(crate) struct Features {
    indices: Lanes,
    mobility: [usize; 2],
}

impl Features {
    #[inline(always)]
    pub(crate) fn new(simd: impl Simd, digits: &Digits, board: &Othello) -> Self {
        let own = (board.legal(simd).count_ones() as usize).min(MOST_MOVES);
        let other = (board.passed().legal(simd).count_ones() as usize).min(MOST_MOVES);
        Self {
            indices: digits.lanes[0].zip(&digits.lanes[1], |own, other| own + 2 * other),
            mobility: [SHAPE_ENTRIES + own, SHAPE_ENTRIES + MOST_MOVES + 1 + other],
        }
    }

    #[inline(always)]
    pub(crate) fn entries(&self) -> [usize; GROUP_COUNT + 2] {
        from_fn(|lane| match GROUPS.get(lane) {
            Some(group) => group.offset + usize::from(self.indices.0[lane]),
            None => self.mobility[lane - GROUP_COUNT],
        })
    }

    /// The sum of the weights of the [`entries`](Self::entries).
    #[inline(always)]
    pub(crate) fn sum(&self, table: &Table) -> i32 {
        // Read from memory, the lanes cost one load each. Picked out of vectors they cost more.
        let indices = &std::hint::black_box(&self.indices).0;
        let mut sum = i32::from(table[self.mobility[0]]) + i32::from(table[self.mobility[1]]);
        // Written out so that each offset is a constant, and no slow gather is made of a loop.
        macro_rules! add {
            ($($eight:literal)*) => { $(add!($eight: 0 1 2 3 4 5 6 7);)* };
            ($eight:literal: $($one:literal)*) => { $(
                let offset = const { GROUPS[8 * $eight + $one].offset };
                sum += i32::from(table[offset + usize::from(indices[8 * $eight + $one])]);
            )* };
        }
        add!(0 1 2 3 4 5 6 7);
        sum
    }
}
