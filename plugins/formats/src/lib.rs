//! Game logs and exchange formats: `log`, `txt` and `csv` for every game, and GGF for Othello.

mod csv;
pub mod ggf;
mod log;
mod txt;

use othello_core::text::span_of;
use othello_core::{Game, Line, ParseError, Record};

/// The most characters of a name or a reason that a log keeps.
const LONGEST_TEXT: usize = 500;

const DATE_FORMAT: &str = "%Y-%m-%d %H:%M:%S";

/// When the game began, in local time.
fn date(record: &Record) -> String {
    let started = record.known_start().and_then(|it| jiff::ZonedDateTime::try_from(it).ok());
    started.map(|time| time.strftime(DATE_FORMAT).to_string()).unwrap_or_default()
}

/// Plays `moves` from `start`, or from the usual one. Both are slices of `text`, the whole log.
fn replay(game: Game, text: &str, start: Option<&str>, moves: &str) -> Result<Line, ParseError> {
    let within = |part: &str, fault: ParseError| {
        let offset = span_of(text, part).start;
        ParseError::new(fault.message, offset + fault.span.start..offset + fault.span.end)
    };
    let mut line = Line::new(match start {
        Some(start) => game.parse_position(start, None).map_err(|fault| within(start, fault))?,
        None => game.start(),
    });
    line.play_transcript(moves).map_err(|fault| within(moves, fault))?;
    Ok(line)
}
