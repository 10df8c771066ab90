use std::fmt;

/// A square to play on, or a pass.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Move(pub(crate) u8);

impl Move {
    /// The move of a side that has no other. Its code is 64.
    pub const PASS: Self = Self(64);

    /// The move on `square`, if a board has that square.
    pub const fn at(square: u8) -> Option<Self> {
        if square < 64 { Some(Self(square)) } else { None }
    }

    /// The square, unless this is a pass.
    #[inline]
    pub const fn square(self) -> Option<u8> {
        if self.0 < 64 { Some(self.0) } else { None }
    }
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.square() {
            Some(square) => {
                let name = [b'a' + square % 8, b'1' + square / 8];
                f.pad(str::from_utf8(&name).map_err(|_| fmt::Error)?)
            }
            None => f.pad("pass"),
        }
    }
}

impl fmt::Debug for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

/// The legal moves of a position, lowest square first.
#[derive(Clone, Copy, Debug)]
pub struct Moves {
    pub(crate) squares: u64,
    /// True only when there are no squares.
    pub(crate) pass: bool,
}

impl Iterator for Moves {
    type Item = Move;

    #[inline(always)]
    fn next(&mut self) -> Option<Move> {
        if self.squares == 0 {
            return std::mem::take(&mut self.pass).then_some(Move::PASS);
        }
        let square = self.squares.trailing_zeros() as u8;
        self.squares &= self.squares - 1;
        Some(Move(square))
    }

    #[inline(always)]
    fn size_hint(&self) -> (usize, Option<usize>) {
        (self.len(), Some(self.len()))
    }
}

impl ExactSizeIterator for Moves {
    #[inline(always)]
    fn len(&self) -> usize {
        self.squares.count_ones() as usize + usize::from(self.pass)
    }
}
