//! What several modules ask of a [`Line`].

use othello_core::{Game, Line, Move, Position, Side};
use othello_host::{Result, located};

/// The first `plies` moves of `line`.
pub fn prefix(line: &Line, plies: usize) -> Line {
    let mut prefix = line.clone();
    prefix.truncate(plies);
    prefix
}

/// Whether `line` has a pass at `ply`.
pub fn is_pass(line: &Line, ply: usize) -> bool {
    line.moves().get(ply).is_some_and(|&mv| line.positions()[ply].is_pass(mv))
}

/// The ply and the number of each move of `line` that is no pass.
pub fn numbered_moves(line: &Line) -> impl Iterator<Item = (usize, usize)> {
    (0..line.moves().len()).filter(|&ply| !is_pass(line, ply)).zip(1..)
}

/// How many plies two lines have in common.
pub fn shared(a: &[Move], b: &[Move]) -> usize {
    a.iter().zip(b).take_while(|(a, b)| a == b).count()
}

/// The position of `text`, or else the start of `game`, with `side` to move if that is given.
/// `origin` says where the text came from.
pub fn start(game: Game, origin: &str, text: Option<&str>, side: Option<Side>) -> Result<Position> {
    let Some(text) = text else {
        let start = *game.start().setup();
        return Ok(game.position(&start.with_side(side.unwrap_or(start.side)))?);
    };
    game.parse_position(text, side).map_err(|it| located(origin, text, it.span, it.message))
}
