//! Game logs and exchange formats, and a [`database`] of many games.
#![doc(hidden)]

mod apps;
mod csv;
pub mod database;
mod date;
mod evidence;
mod fault;
pub mod filter;
pub mod ggf;
pub mod imposed;
pub mod json;
mod moves;
pub mod notes;
mod obf;
mod pgn;
pub mod plain;
pub mod problem;
mod prose;
mod result;
pub mod sgf;
mod tree;
mod txt;
mod wthor;

pub use self::date::{Date, local as local_date};
pub use self::result::points;

use othello_board::{Othello, Othello4, Othello6};
use othello_core::{
    Detail, Exporter, Game, Importer, Line, Player, Plugin, Purpose, Record, Side, Skipped,
};

use self::fault::within;

/// Othello on every size of board.
fn othello_games() -> [Game; 3] {
    [Game::of::<Othello>(), Game::of::<Othello6>(), Game::of::<Othello4>()]
}

/// The players whom a file names, Black first. One without a name is called after the side.
fn players(names: [Option<&str>; 2]) -> [Player; 2] {
    Side::BOTH.map(|side| match names[side.index()].map(str::trim) {
        None | Some("" | "?") => Player::person(side.to_string()),
        Some(name) => Player::person(notes::short(name)),
    })
}

/// How many moves `line` has, passes aside.
fn moves_made(line: &Line) -> usize {
    let plies = line.positions().iter().zip(line.moves());
    plies.filter(|&(position, &mv)| !position.is_pass(mv)).count()
}

/// Plays the forced pass, if any, that files leave out after the last move of a line.
fn end_line(line: &mut Line) {
    if !line.moves().is_empty() {
        line.pass_if_forced();
    }
}

/// Plays `moves` from `start`, or from the usual one. Both are slices of `text`, the whole file.
fn replay(game: Game, text: &str, start: Option<&str>, moves: &str) -> Result<Line, Skipped> {
    let mut line = Line::new(match start {
        Some(start) => game
            .parse_position(start, None)
            .map_err(|fault| Skipped::new(Skipped::BAD_POSITION, within(text, start, fault)))?,
        None => game.start(),
    });
    line.play_transcript(moves)
        .map_err(|fault| Skipped::new(Skipped::ILLEGAL_MOVE, within(text, moves, fault)))?;
    Ok(line)
}

/// The exporter and the importer of an exchange format that holds `games` alone. Menus list the
/// exporters by `rank`.
fn both_ways<F: Exporter + Importer + 'static>(
    name: &str,
    about: &str,
    rank: i32,
    games: &[Game],
    format: fn() -> F,
) -> Vec<Plugin> {
    let mut writer =
        Plugin::new(name, &format!("Writes {about}")).purpose(Purpose::Exchange).rank(rank);
    for &game in games {
        writer = writer.exporter(Some(game), move |_| Ok(format()));
    }
    vec![writer, reader(name, about, games, format)]
}

/// The importer of a format that holds `games` alone.
fn reader<F: Importer + 'static>(
    name: &str,
    about: &str,
    games: &[Game],
    format: fn() -> F,
) -> Plugin {
    let plugin = Plugin::new(name, &format!("Reads {about}"));
    games.iter().fold(plugin, |plugin, &game| plugin.importer(Some(game), move |_| Ok(format())))
}

/// What `record` holds besides the details that a format has `kept`.
fn all_but(record: &Record, kept: &[Detail]) -> Vec<Detail> {
    record.having(Detail::ALL.into_iter().filter(|detail| !kept.contains(detail)))
}
