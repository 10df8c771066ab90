//! PGN, which has no standard for Othello, and PDN, its dialect for checkers: chess's tags, then
//! numbered moves with comments, marks and variations. `1-0` is a win for Black, who moves first.

mod movetext;
mod read;
mod tags;
mod tokens;
mod write;

use othello_checkers::Checkers;
use othello_core::{Game, register};

use crate::{both_ways, othello_games};

register!(both_ways("pgn", "PGN, as Edax and the game sites have it", 3, &othello_games(), || {
    Dialect::Pgn
}));
register!(both_ways("pdn", "Portable Draughts Notation", 3, &[Game::of::<Checkers>()], || {
    Dialect::Pdn
}));

#[derive(Clone, Copy, PartialEq, Eq)]
enum Dialect {
    Pgn,
    Pdn,
}

impl Dialect {
    fn example_move(self) -> &'static str {
        match self {
            Self::Pgn => "a move such as f5",
            Self::Pdn => "a move such as 11-15",
        }
    }

    /// What begins a comment that runs to the end of its line.
    fn remark(self) -> char {
        match self {
            Self::Pgn => ';',
            Self::Pdn => '%',
        }
    }
}
