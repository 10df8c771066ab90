//! The network's input features: which entries of the table a position selects.
//!
//! Entries name the discs as black and white, not as the mover's and the other's. A position and its
//! children then share most entries, which keeps them in the CPU's cache.

use std::hint::select_unpredictable;
use std::sync::LazyLock;

use othello_board::Othello;
use othello_core::simd::Simd;
use othello_core::{Board, Side};
use othello_learning::groups::{GROUP_COUNT, Lanes, Places};

use crate::shapes::{GROUPS, SHAPE_ENTRIES, SHAPES, WITH_MOVES};

/// The entries that every accumulator takes: for both sides' numbers of moves, for the number of
/// empty squares and the side to move, and for both sides' numbers of discs.
pub(crate) const COMMON: usize = 3;

/// How many numbers of moves, and of discs, are told apart. Discs matter only when a side has few.
pub(crate) const MOBILITIES: usize = 24;
pub(crate) const DISC_COUNTS: usize = 16;
pub(crate) const TURNS: usize = 2 * 65;

const MOBILITY_OFFSET: usize = SHAPE_ENTRIES;
pub(crate) const TURN_OFFSET: usize = MOBILITY_OFFSET + MOBILITIES * MOBILITIES;
const DISC_OFFSET: usize = TURN_OFFSET + TURNS;
pub(crate) const ENTRIES: usize = DISC_OFFSET + DISC_COUNTS * DISC_COUNTS;

pub(crate) static PLACES: LazyLock<Places> = LazyLock::new(|| {
    Places::new(GROUPS.map(|group| (&SHAPES[group.shape], group.symmetries[0] as u8)))
});

/// `with_moves` in the lanes of groups that encode legal moves, and `plain` in the others.
const fn by_kind(with_moves: u16, plain: u16) -> Lanes {
    let (mut lanes, mut lane) = (Lanes::ZERO, 0);
    while lane < GROUP_COUNT {
        lanes.0[lane] =
            if SHAPES[GROUPS[lane].shape].states == WITH_MOVES { with_moves } else { plain };
        lane += 1;
    }
    lanes
}

/// The digit of a black disc. A white one's is one more.
const BLACK_DIGIT: Lanes = by_kind(4, 1);
const MOVES_MASK: Lanes = by_kind(u16::MAX, 0);

/// Puts the mover's and the other side's masks in the order Black, White.
#[inline(always)]
fn by_colour(board: &Othello, [own, other]: [u64; 2]) -> [u64; 2] {
    let swap = select_unpredictable(board.side() == Side::Black, 0, own ^ other);
    [own ^ swap, other ^ swap]
}

/// The black and the white discs, and their digits in each group.
pub(crate) struct Discs {
    masks: [u64; 2],
    digits: Lanes,
}

impl Discs {
    pub(crate) const NONE: Self = Self { masks: [0; 2], digits: Lanes::ZERO };

    #[inline(always)]
    pub(crate) fn of(places: &Places, board: &Othello) -> Self {
        let masks @ [black, white] = by_colour(board, [board.mover(), board.opponent()]);
        let all_black = places.of(black | white).zip(&BLACK_DIGIT, u16::wrapping_mul);
        Self { masks, digits: all_black.zip(&places.of(white), u16::wrapping_add) }
    }

    #[inline(always)]
    pub(crate) fn are_of(&self, board: &Othello) -> bool {
        let [black, white] = by_colour(board, [board.mover(), board.opponent()]);
        (self.masks[0] ^ black) | (self.masks[1] ^ white) == 0
    }

    /// The discs of `board`, which is one move on.
    #[inline(always)]
    pub(crate) fn after(&self, places: &Places, board: &Othello) -> Self {
        let masks @ [black, white] = by_colour(board, [board.mover(), board.opponent()]);
        // The new disc is laid black. Then either some discs turn white, or some turn black.
        let placed = places.of_one((black | white) ^ (self.masks[0] | self.masks[1]));
        let sign = select_unpredictable(board.side() == Side::Black, 1, u16::MAX);
        let digits =
            placed.zip(&BLACK_DIGIT, u16::wrapping_mul).zip(&self.digits, u16::wrapping_add);
        let turned = places.of(white ^ self.masks[1]);
        Self {
            masks,
            digits: digits.zip(&turned, |sum, it| sum.wrapping_add(it.wrapping_mul(sign))),
        }
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Features {
    /// Each group's entry, from its shape's offset.
    pub(crate) indices: Lanes,
    pub(crate) common: [usize; COMMON],
    pub(crate) empties: usize,
    pub(crate) side: Side,
}

impl Features {
    pub(crate) const NONE: Self =
        Self { indices: Lanes::ZERO, common: [0; COMMON], empties: 0, side: Side::Black };

    #[inline(always)]
    pub(crate) fn new(simd: impl Simd, places: &Places, discs: &Discs, board: &Othello) -> Self {
        let [black, white] = by_colour(board, [board.legal(simd), board.passed().legal(simd)]);
        let moves =
            places.of(black).zip(&places.of(white), |black, white| black.wrapping_add(white << 1));
        let counts = |[black, white]: [u64; 2], values: usize| {
            let count = |mask: u64| (mask.count_ones() as usize).min(values - 1);
            values * count(black) + count(white)
        };
        let (empties, side) = (board.empty().count_ones() as usize, board.side());
        Self {
            indices: moves
                .zip(&MOVES_MASK, |it, mask| it & mask)
                .zip(&discs.digits, u16::wrapping_add),
            common: [
                MOBILITY_OFFSET + counts([black, white], MOBILITIES),
                TURN_OFFSET + 2 * empties + side.index(),
                DISC_OFFSET + counts(discs.masks, DISC_COUNTS),
            ],
            empties,
            side,
        }
    }
}
