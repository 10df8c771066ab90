//! The 32 dark squares, four to a row, as the bits of a mask.

use othello_core::Side;

/// The rows that begin with a light square, the top one among them.
const INDENTED: u32 = 0x0f0f_0f0f;
const LEFT_EDGE: u32 = 0x1010_1010;
const RIGHT_EDGE: u32 = 0x0808_0808;

/// The row on which the men of `side` are crowned.
#[inline(always)]
pub(crate) const fn far_row(side: Side) -> u32 {
    match side {
        Side::Black => 0xf000_0000,
        Side::White => 0x0000_000f,
    }
}

/// A way along a diagonal, in the order of the squares that they lead to. Black's men go down.
#[derive(Clone, Copy)]
pub(crate) enum Direction {
    UpLeft,
    UpRight,
    DownLeft,
    DownRight,
}

impl Direction {
    pub const ALL: [Self; 4] = [Self::UpLeft, Self::UpRight, Self::DownLeft, Self::DownRight];

    /// Moves every square of `mask` one step. Those that leave the board are dropped.
    #[inline(always)]
    pub const fn step(self, mask: u32) -> u32 {
        let (indented, flush) = (mask & INDENTED, mask & !INDENTED);
        match self {
            Self::DownLeft => indented << 4 | (flush & !LEFT_EDGE) << 3,
            Self::DownRight => (indented & !RIGHT_EDGE) << 5 | flush << 4,
            Self::UpLeft => indented >> 4 | (flush & !LEFT_EDGE) >> 5,
            Self::UpRight => (indented & !RIGHT_EDGE) >> 3 | flush >> 4,
        }
    }

    /// The squares from which one step leads into `mask`.
    #[inline(always)]
    pub const fn before(self, mask: u32) -> u32 {
        Self::ALL[3 - self as usize].step(mask)
    }

    /// Whether the men of `side` may go this way.
    #[inline(always)]
    pub const fn is_forward(self, side: Side) -> bool {
        self as usize / 2 != side.index()
    }
}

/// `mask` and every square that is one step from it.
#[inline(always)]
pub(crate) const fn spread(mask: u32) -> u32 {
    let [a, b, c, d] = Direction::ALL;
    mask | a.step(mask) | b.step(mask) | c.step(mask) | d.step(mask)
}

/// The squares of `mask`, lowest first.
pub(crate) fn squares(mask: u32) -> impl Iterator<Item = u8> {
    (0..32).filter(move |square| mask >> square & 1 == 1)
}
