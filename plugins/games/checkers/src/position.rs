use othello_core::Side;

/// A position of English draughts.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Checkers {
    pub(crate) mover: u32,
    pub(crate) opponent: u32,
    pub(crate) kings: u32,
    pub(crate) side: Side,
    pub(crate) quiet_plies: u8,
}

impl Checkers {
    /// The pieces of `side`.
    #[inline(always)]
    pub fn pieces(&self, side: Side) -> u32 {
        if side == self.side { self.mover } else { self.opponent }
    }

    /// The crowned pieces of both sides.
    #[inline(always)]
    pub const fn kings(&self) -> u32 {
        self.kings
    }

    /// The empty squares.
    #[inline(always)]
    pub const fn empty(&self) -> u32 {
        !(self.mover | self.opponent)
    }
}
