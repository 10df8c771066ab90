//! Mirroring a position or a game in one of the board's diagonals.

use othello_core::{Game, Line, Position};
use othello_host::{Context as _, Result};

/// A diagonal to mirror in. Both keep Othello's start, and one after the other is a half turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Diagonal {
    /// From the top left corner.
    Falling,
    Rising,
}

impl Diagonal {
    pub fn position(self, position: &Position) -> Result<Position> {
        self.image(position).with_context(|| refusal(position.game()))
    }

    pub(super) fn line(self, line: &Line) -> Result<Line> {
        line.map(|position| self.image(position)).with_context(|| refusal(line.game()))
    }

    fn image(self, position: &Position) -> Option<Position> {
        position.image(position.game().grid().diagonals?[self as usize])
    }

    /// The image of a column and a row.
    pub(super) fn cell(self, game: Game, (column, row): (u8, u8)) -> (u8, u8) {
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

#[cfg(test)]
mod tests {
    use othello_host::Host;

    use super::*;
    use crate::live::squares::cells;

    #[test]
    fn each_game_s_diagonals_move_its_discs_as_they_move_its_cells() {
        let host = Host::built_in().unwrap();
        let games = host.registry().games().filter(|game| game.grid().diagonals.is_some());
        let cases: Vec<_> =
            games.flat_map(|it| [(it, Diagonal::Falling), (it, Diagonal::Rising)]).collect();
        assert_eq!(cases.len(), 6);
        for (game, diagonal) in cases {
            let position = game.start().play(game.start().moves()[0]).unwrap();
            let image = diagonal.position(&position).unwrap();
            for (square, column, row) in cells(game) {
                let (column, row) = diagonal.cell(game, (column, row));
                assert_eq!(
                    image.owner(game.square_at(column, row).unwrap()),
                    position.owner(square)
                );
            }
        }
    }
}
