use super::Board;

/// The cells on which a game is drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Grid {
    /// The number of columns, and of rows.
    pub size: u8,
    /// Whether squares are named by numbers of their own, rather than by column and row.
    pub numbered: bool,
    /// The places in [`Board::symmetries`] of the mirror images in the diagonal from the top left
    /// corner and in the other one, if the game has those.
    pub diagonals: Option<[usize; 2]>,
}

impl Grid {
    /// `size` columns and rows, whose squares are named by column and row.
    pub const fn lettered(size: u8) -> Self {
        Self { size, numbered: false, diagonals: None }
    }

    /// `size` columns and rows, whose squares have numbers of their own.
    pub const fn numbered(size: u8) -> Self {
        Self { size, numbered: true, diagonals: None }
    }

    /// Sets the [`diagonals`](Self#structfield.diagonals), in which users can then mirror a game.
    #[must_use]
    pub const fn with_diagonals(self, falling: usize, rising: usize) -> Self {
        Self { diagonals: Some([falling, rising]), ..self }
    }
}

/// What a front end needs to show a game and take its moves, knowing no rule. A neural network is
/// shown it in [planes and actions](super::Encoding).
///
/// A square is the index of its bit in a [`Setup`](super::Setup).
pub trait Drawing: Board {
    /// The cells.
    const GRID: Grid;

    /// How many [planes](Self::plane) a position has.
    const PLANES: usize = 2;

    /// How many [actions](Self::action) the game has.
    const ACTIONS: usize = (Self::GRID.size as usize).pow(2) + 1;

    /// The square in a cell, counted from the top left, unless the cell is not played on.
    fn square_at(column: u8, row: u8) -> Option<u8>;

    /// What players call `square`.
    fn square_name(square: u8) -> String;

    /// The squares that a player points at, in order, to make the legal move `mv`. A pass has none.
    fn path(&self, mv: Self::Move) -> Vec<u8>;

    /// The squares whose pieces can never be taken, as far as the game can tell. By default none.
    fn stable(&self) -> u64 {
        0
    }

    /// The squares that are set in one plane of a network's input. By default the first plane has
    /// the mover's pieces, and the second the opponent's.
    #[inline]
    fn plane(&self, index: usize) -> u64 {
        self.setup().pieces[self.side().index() ^ index]
    }

    /// The place of the legal move `mv` in a network's output. By default that is the cell in which
    /// it ends, counted row by row, and a pass comes after the last cell.
    fn action(&self, mv: Self::Move) -> usize {
        let (size, last) = (Self::GRID.size, self.path(mv).pop());
        let mut cells = (0..size).flat_map(|row| (0..size).map(move |it| Self::square_at(it, row)));
        cells.position(|square| square.is_some() && square == last).unwrap_or(Self::ACTIONS - 1)
    }
}
