//! A board's squares, and pointing at them to make a move, knowing only each move's path.
//!
//! `begun` is the squares that a person has pointed at so far.

use othello_core::{Game, Line, Move, Position, Side};
use othello_host::{Result, bail, invalid};

/// Every square with its column and row.
pub fn cells(game: Game) -> impl Iterator<Item = (u8, u8, u8)> {
    let size = game.grid().size;
    let all = (0..size).flat_map(move |row| (0..size).map(move |column| (column, row)));
    all.filter_map(move |(column, row)| Some((game.square_at(column, row)?, column, row)))
}

/// Whether `side` starts in the far half of the board, so that its player would sit there.
pub fn starts_at_top(game: Game, side: Side) -> bool {
    let start = game.start();
    let mut own = cells(game).filter(|&(square, ..)| start.owner(square) == Some(side));
    start.count(side) > 0 && own.all(|(.., row)| row < game.grid().size / 2)
}

/// The squares that can come next.
pub fn choices(position: &Position, begun: &[u8]) -> Vec<u8> {
    let next = |(_, path): (Move, Vec<u8>)| path.get(begun.len()).copied();
    let mut squares: Vec<u8> = routes(position, begun).filter_map(next).collect();
    squares.sort_unstable();
    squares.dedup();
    squares
}

/// The moves that can still be made, as text, in the order of their squares.
pub fn moves(position: &Position, begun: &[u8]) -> Vec<String> {
    let mut routes: Vec<_> = routes(position, begun).collect();
    routes.sort_by(|a, b| a.1.cmp(&b.1));
    routes.into_iter().map(|(mv, _)| position.move_text(mv)).collect()
}

/// Adds `square` to `begun`, and gives the move once it is whole.
pub fn point(position: &Position, begun: &mut Vec<u8>, square: u8) -> Result<Option<Move>> {
    if begun.last() == Some(&square) {
        begun.pop();
        return Ok(None);
    }
    let longer = [&begun[..], &[square]].concat();
    if routes(position, &longer).next().is_some() {
        return Ok(follow(position, begun, longer));
    }
    // The last square is enough where only one route leads to it.
    let ends_here = |(_, path): &(Move, Vec<u8>)| path.last() == Some(&square);
    let ending: Vec<_> = routes(position, begun).filter(ends_here).collect();
    if let ([(mv, _)], [_, ..]) = (&ending[..], &begun[..]) {
        return Ok(Some(*mv));
    }
    if ending.len() > 1 && !begun.is_empty() {
        let name = |square: u8| position.game().square_name(square);
        let mut next: Vec<_> = ending.iter().map(|(_, path)| name(path[begun.len()])).collect();
        next.sort();
        next.dedup();
        let (count, next) = (ending.len(), next.join(" or "));
        bail!("{count} routes lead to {}: go on by {next}", name(square));
    }
    if routes(position, &[square]).next().is_some() {
        return Ok(follow(position, begun, vec![square]));
    }
    Err(refusal(position, begun, square))
}

/// As [`point`], for a piece that is dragged `from` where it stands, or has hopped to so far.
pub fn drag(position: &Position, begun: &mut Vec<u8>, from: u8, to: u8) -> Result<Option<Move>> {
    if begun.last() != Some(&from) {
        begun.clear();
        if let Some(mv) = point(position, begun, from)? {
            return Ok(Some(mv));
        }
    }
    point(position, begun, to)
}

/// Each square on which a move of `line` has placed a piece, with that move's number.
pub fn numbers(line: &Line) -> Vec<(u8, usize)> {
    let paths = line.positions().iter().zip(line.moves()).map(|(at, &mv)| at.path(mv));
    let numbered = paths.filter(|path| !path.is_empty()).zip(1..);
    numbered.filter(|(path, _)| path.len() == 1).map(|(path, number)| (path[0], number)).collect()
}

/// The squares of the last move of `line` that was no pass.
pub fn last_path(line: &Line) -> Vec<u8> {
    let mut paths = line.positions().iter().zip(line.moves()).map(|(at, &mv)| at.path(mv));
    paths.rfind(|path| !path.is_empty()).unwrap_or_default()
}

fn follow(position: &Position, begun: &mut Vec<u8>, path: Vec<u8>) -> Option<Move> {
    let whole = routes(position, &path).find(|(_, route)| *route == path).map(|(mv, _)| mv);
    *begun = path;
    whole
}

fn refusal(position: &Position, begun: &[u8], square: u8) -> othello_host::Error {
    let name = position.game().square_name(square);
    let is_one_square_each = routes(position, &[]).all(|(_, path)| path.len() <= 1);
    match position.parse_move(&name) {
        Err(error) if is_one_square_each => error.into(),
        _ => {
            let fault = if begun.is_empty() { "starts on" } else { "goes on to" };
            let (side, moves) = (position.side(), moves(position, begun).join(" "));
            invalid!("no move {fault} {name}; {side} can play {moves}")
        }
    }
}

/// The legal moves whose paths begin with `start`.
fn routes(position: &Position, start: &[u8]) -> impl Iterator<Item = (Move, Vec<u8>)> {
    let all = position.moves().into_iter().map(|mv| (mv, position.path(mv)));
    all.filter(move |(_, path)| path.starts_with(start))
}
