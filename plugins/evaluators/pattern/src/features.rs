//! The pattern features: which entries of the table of weights a position selects.
//!
//! A group's entry is a ternary number with a digit for each square: 0 empty, 1 the mover's, 2 the
//! other side's.

use std::array::from_fn;
use std::sync::LazyLock;

use othello_board::Othello;
use othello_core::simd::Simd;
use othello_learning::groups::{GROUP_COUNT, Lanes, Places};

use crate::shapes::{GROUPS, SHAPE_ENTRIES, SHAPES};

/// More moves than this count as this many.
const MOST_MOVES: usize = 23;

/// The entries for the shapes, then for the mover's number of moves, then for the other side's.
pub(crate) const ENTRIES: usize = SHAPE_ENTRIES + 2 * (MOST_MOVES + 1);

/// The weights of one phase. Any 16-bit index from any offset is inside it, so none is checked.
pub(crate) type Table = [i16; 1 << 19];

const _: () = assert!(GROUPS[GROUP_COUNT - 1].offset + (1 << 16) <= 1 << 19 && ENTRIES <= 1 << 19);

pub(crate) static PLACES: LazyLock<Places> =
    LazyLock::new(|| Places::new(GROUPS.map(|group| (&SHAPES[group.shape], group.symmetry))));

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

    #[inline(always)]
    pub(crate) fn of(places: &Places, board: &Othello) -> Self {
        let discs = [board.mover(), board.opponent()];
        Self { discs, lanes: [places.of(discs[0]), places.of(discs[1])] }
    }

    /// The digits of `board`, which is one move on.
    #[inline(always)]
    pub(crate) fn after(&self, places: &Places, board: &Othello) -> Self {
        let discs = [board.mover(), board.opponent()];
        let flips = places.of(self.discs[1] ^ discs[0]);
        let placed = places.of_one(discs[1] & !(self.discs[0] | self.discs[1]));
        let own = self.lanes[1].zip(&flips, u16::wrapping_sub);
        let other = self.lanes[0].zip(&flips, u16::wrapping_add).zip(placed, u16::wrapping_add);
        Self { discs, lanes: [own, other] }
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
        // `black_box` forces the indices into memory: loading one is cheaper than extracting a lane.
        let indices = &std::hint::black_box(&self.indices).0;
        let mut sum = i32::from(table[self.mobility[0]]) + i32::from(table[self.mobility[1]]);
        // Unrolled so that each offset is a constant, and the compiler emits no slow gather.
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
