//! Game logs and exchange formats, and a [`database`] of many games.
#![doc(hidden)]

mod csv;
pub mod database;
mod date;
pub mod ggf;
pub mod json;
pub mod obf;
mod pgn;
mod result;
mod sgf;
pub mod transcript;
mod txt;
pub mod wthor;

use othello_board::{Othello, Othello4, Othello6};
use othello_core::text::{printable, span_of};
use othello_core::{Exporter, Game, Importer, Line, ParseError, Player, Plugin, Side, Skipped};

/// The most characters of a name or a reason that a log keeps.
const LONGEST_TEXT: usize = 500;

/// Othello on every size of board.
fn othello_games() -> [Game; 3] {
    [Game::of::<Othello>(), Game::of::<Othello6>(), Game::of::<Othello4>()]
}

/// The players whom a file names, Black first. One without a name is called after the side.
fn players(names: [Option<&str>; 2]) -> [Player; 2] {
    Side::BOTH.map(|side| match names[side.index()].map(str::trim) {
        None | Some("" | "?") => Player::person(side.to_string()),
        Some(name) => Player::person(printable(name, LONGEST_TEXT)),
    })
}

/// A fault in `part` as one in `text`, of which that is a slice.
fn within(text: &str, part: &str, fault: ParseError) -> ParseError {
    let offset = span_of(text, part).start;
    ParseError::new(fault.message, offset + fault.span.start..offset + fault.span.end)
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

/// The exporter and the importer of a format that holds Othello alone. Importers of a higher `rank`
/// are asked first.
fn for_othello<F: Exporter + Importer + 'static>(
    name: &str,
    about: &str,
    rank: i32,
    format: fn() -> F,
) -> Vec<Plugin> {
    let [mut writer, mut reader] =
        ["Writes", "Reads"].map(|verb| Plugin::new(name, &format!("{verb} {about}")));
    for game in othello_games() {
        writer = writer.exporter(Some(game), move |_| Ok(format()));
        reader = reader.importer(Some(game), move |_| Ok(format()));
    }
    vec![writer, reader.rank(rank)]
}

/// `text` on one line, with a backslash before each backslash and each `end`.
fn escape(text: &str, end: char) -> String {
    printable(text, LONGEST_TEXT).replace('\\', "\\\\").replace(end, &format!("\\{end}"))
}

fn unescape(text: &str) -> String {
    let mut characters = text.chars();
    std::iter::from_fn(|| {
        characters.next().and_then(|it| if it == '\\' { characters.next() } else { Some(it) })
    })
    .collect()
}

/// Where the first `end` of `text` is that no backslash escapes.
fn unescaped(text: &str, end: char) -> Option<usize> {
    let mut is_escaped = false;
    text.find(|character| {
        let is_end = character == end && !is_escaped;
        is_escaped = character == '\\' && !is_escaped;
        is_end
    })
}
