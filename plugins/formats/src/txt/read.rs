//! The summary at the top of a log holds the whole game. The tables below it are for people.

use std::time::SystemTime;

use othello_core::text::{printable, span_of};
use othello_core::{Error, Game, Importer, ParseError, Player, Record, Result, Side};

use super::{TITLE, Txt, VERSION};
use crate::{DATE_FORMAT, LONGEST_TEXT, replay};

impl Importer for Txt {
    fn recognises(&self, text: &str) -> bool {
        version(text).is_some()
    }

    fn import(&self, game: Game, text: &str) -> Result<Vec<Record>> {
        let field = |name: &str| {
            let value =
                text.lines().find_map(|line| line.trim().strip_prefix(name)?.strip_prefix(':'));
            value.map(str::trim)
        };
        let words = |name: &str| printable(field(name).unwrap_or_default(), LONGEST_TEXT);
        let missing = |what: &str| Error::new(format!("this log has no `{what}` line"));
        let expect = |what: &str, found: &str, expected: &str| {
            let message = format!("the {what} is `{}`: expected {expected}", printable(found, 40));
            if found == expected {
                Ok(())
            } else {
                Err(ParseError::new(message, span_of(text, found)))
            }
        };
        expect("format", version(text).ok_or_else(|| missing(TITLE))?, &VERSION.to_string())?;
        expect("game", field("Game").ok_or_else(|| missing("Game:"))?, game.name())?;
        // The result comes last, so a log that is cut short has none.
        let result = field("Result").ok_or_else(|| missing("Result:"))?;

        let line = replay(game, text, field("Start"), field("Moves").unwrap_or(&text[..0]))?;
        let players = Side::BOTH.map(|side| Player::person(words(&side.to_string())));
        let mut record = Record::new(line, players, words("Mode"));
        record.started = field("Date").and_then(started).unwrap_or(Record::UNKNOWN_START);
        for loser in Side::BOTH {
            let Some(how) = result.strip_prefix(&format!("{} wins: {loser} ", !loser)) else {
                continue;
            };
            match how.strip_prefix("forfeited:") {
                Some(reason) => record.forfeit(loser, printable(reason.trim(), LONGEST_TEXT)),
                None => record.resign(loser),
            }
        }
        Ok(vec![record])
    }
}

fn version(text: &str) -> Option<&str> {
    Some(text.trim_start().lines().next()?.strip_prefix(TITLE)?.trim())
}

fn started(date: &str) -> Option<SystemTime> {
    let local = jiff::civil::DateTime::strptime(DATE_FORMAT, date).ok()?;
    local.to_zoned_datetime(jiff::tz::TimeZone::system()).ok()?.timestamp().try_into().ok()
}
