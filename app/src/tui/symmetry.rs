//! Mirror images of positions and games, knowing only the grid.

use anyhow::{Context as _, Result};
use othello_core::{Game, Line, Position};

use crate::live::squares::cells;
use crate::review::line_through;

/// A diagonal to mirror in. Both keep Othello's start, and one after the other is a half turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Diagonal {
    /// From the top left corner.
    Falling,
    Rising,
}

impl Diagonal {
    pub fn position(self, position: &Position) -> Result<Position> {
        let (game, old) = (position.game(), position.setup());
        let mirror = |mask: u64| {
            let mut held = cells(game).map(|cell| cell.0).filter(|square| mask >> square & 1 == 1);
            held.try_fold(0, |image, square| Some(image | 1 << self.square(game, square)?))
        };
        let image = || {
            let mut image = old.with_kings(mirror(old.kings)?);
            image.pieces = [mirror(old.pieces[0])?, mirror(old.pieces[1])?];
            game.position(&image).ok()
        };
        image().with_context(|| refusal(game))
    }

    pub fn line(self, line: &Line) -> Result<Line> {
        let images = line.positions().iter().map(|it| self.position(it));
        line_through(&images.collect::<Result<Vec<_>>>()?).with_context(|| refusal(line.game()))
    }

    fn square(self, game: Game, square: u8) -> Option<u8> {
        let (_, column, row) = cells(game).find(|cell| cell.0 == square)?;
        let (column, row) = self.cell(game, (column, row));
        game.square_at(column, row)
    }

    /// The image of a column and a row.
    pub fn cell(self, game: Game, (column, row): (u8, u8)) -> (u8, u8) {
        let last = game.grid().size - 1;
        match self {
            Self::Falling => (row, column),
            Self::Rising => (last.saturating_sub(row), last.saturating_sub(column)),
        }
    }
}

fn refusal(game: Game) -> String {
    format!("a game of {game} has no mirror image")
}
