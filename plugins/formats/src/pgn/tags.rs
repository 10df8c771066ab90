//! What the tags of a game say, both ways.

use std::borrow::Cow;

use othello_core::text::{printable, span_of};
use othello_core::{Ending, Game, Position, Record, Side, Skipped};

use super::Dialect;
use crate::date::{self, Date};
use crate::result::{self, Stated};
use crate::{fault, notes, othello_games, players, replay};

/// English draughts.
const GAME_TYPE: &str = "21";
/// A game has each of these once, so a second one begins the next game.
const KEYS: [&str; 6] = ["Event", "Date", "Black", "White", "Result", "FEN"];
/// The tags that give the time of day.
const CLOCK: [&str; 2] = ["Time", "TimeZone"];

/// The tags without which NBoard refuses a game of Othello, each with its value for "unknown".
const NBOARDS: [(&str, &str); 4] =
    [("Site", "?"), ("Time", "??:??:??"), ("BlackElo", "0"), ("WhiteElo", "0")];

/// The names and the escaped values of a game's tags, as slices of its file.
#[derive(Default)]
pub struct Tags<'a>(pub Vec<(&'a str, &'a str)>);

impl<'a> Tags<'a> {
    /// Whether a tag called `name` cannot be of this game.
    pub fn has_key(&self, name: &str) -> bool {
        is_key(name) && self.find(name).is_some()
    }

    pub fn begins_with(&self, name: &str) -> bool {
        self.0.first().is_some_and(|tag| tag.0.eq_ignore_ascii_case(name))
    }

    pub fn find(&self, wanted: &str) -> Option<&'a str> {
        self.0.iter().find(|(name, _)| name.eq_ignore_ascii_case(wanted)).map(|tag| tag.1)
    }

    /// Removes the first tag called `wanted` that `read` makes something of.
    fn take_if<T>(&mut self, wanted: &str, read: impl Fn(String) -> Option<T>) -> Option<T> {
        let mut named =
            self.0.iter().enumerate().filter(|(_, it)| it.0.eq_ignore_ascii_case(wanted));
        let (index, value) =
            named.find_map(|(index, tag)| Some((index, read(unescape(tag.1))?)))?;
        self.0.remove(index);
        Some(value)
    }

    fn take(&mut self, wanted: &str) -> Option<String> {
        self.take_if(wanted, Some).filter(|it| it != "?")
    }

    /// Where the game starts, unless it is not one of `game`.
    pub fn start(&self, dialect: Dialect, game: Game, text: &str) -> Result<Position, Skipped> {
        let refusal = |value: &str, message: String| {
            Err(fault::at(Skipped::OTHER_GAME, message, span_of(text, value)))
        };
        if let Some(kind) = self.find("GameType") {
            let number = kind.split(',').next().unwrap_or(kind).trim();
            let shown = printable(number, 20);
            match dialect {
                Dialect::Pdn if number != GAME_TYPE => {
                    let cause = format!("is not English draughts, which is {GAME_TYPE}");
                    return refusal(kind, format!("GameType `{shown}` {cause}"));
                }
                Dialect::Pgn if number.parse::<u32>().is_ok() => {
                    let cause = "marks a game of checkers, not of Othello";
                    return refusal(kind, format!("GameType `{shown}` {cause}"));
                }
                _ => {}
            }
        }
        if let Some(variant) = self.find("Variant").filter(|it| it.to_lowercase().contains("anti"))
        {
            return refusal(variant, format!("expected the usual rules of {game}"));
        }
        let fen = self.find("FEN").filter(|it| !it.trim().is_empty());
        Ok(*replay(game, text, fen, &text[..0])?.start())
    }

    /// A doubt if `last_word`, the result after the moves, has another winner than the tag.
    pub fn other_result(&self, game: Game, text: &str, last_word: &str) -> Option<Skipped> {
        let tag = self.find("Result").filter(|&it| it != last_word)?;
        let winner = |it| Some(Stated::parse_score(it, game.has_margin())?.winner());
        let message = format!("this result is not used, since the Result tag says {tag}");
        (winner(tag)? != winner(last_word)?)
            .then(|| fault::doubt(message, span_of(text, last_word)))
    }

    /// Puts all that the tags say into `record`. `last_word` is the result after its moves.
    pub fn describe(mut self, dialect: Dialect, record: &mut Record, last_word: &str) {
        self.0.retain(|tag| !NBOARDS.contains(tag));
        let black = self.take("Black").or_else(|| self.take("Red"));
        record.players = players([black.as_deref(), self.take("White").as_deref()]);
        record.event = notes::short(&self.take("Event").unwrap_or_default());
        let day = self.take("Date").unwrap_or_default();
        let time = CLOCK.map(|name| self.find(name).unwrap_or_default()).join(" ");
        if date::read_with_time(record, &day, &time) {
            for name in CLOCK {
                self.take(name);
            }
        }
        let points = self.take("Result").filter(|it| !matches!(it.trim(), "" | "*"));
        match self.take_if("Termination", |it| Some((termination(&it)?, it))) {
            Some((stated, text)) => result::apply(record, Some(stated), &text),
            None => result::read(record, points.as_deref().unwrap_or(last_word)),
        }
        for implied in ["FEN", "SetUp"] {
            self.take(implied);
        }
        if dialect == Dialect::Pdn {
            self.take("GameType");
        }
        for (name, value) in self.0 {
            notes::tag(record, name, &unescape(value));
        }
    }
}

fn is_key(name: &str) -> bool {
    KEYS.iter().any(|key| key.eq_ignore_ascii_case(name))
}

/// Only a quote and a backslash are ever escaped.
fn unescape(value: &str) -> String {
    let parts: Vec<String> = value.split("\\\\").map(|part| part.replace("\\\"", "\"")).collect();
    parts.join("\\")
}

/// Reads the `Termination` that [`of`] writes. Other programs have their own, which stay tags.
fn termination(text: &str) -> Option<Stated> {
    let in_words = |loser: Side| match text.strip_prefix(&format!("{loser} "))? {
        "resigned" => Some(Stated::Resigned(loser)),
        how => {
            let reason = notes::short(how.strip_prefix("forfeited: ")?);
            Some(Stated::Forfeited(loser, reason))
        }
    };
    Side::BOTH.into_iter().find_map(in_words).or_else(|| Stated::parse_sgf(text))
}

fn early_end(dialect: Dialect, record: &Record) -> Option<String> {
    match (dialect, record.ending()) {
        (_, Some(Ending::Played(_))) | (Dialect::Pdn, None) => None,
        // The result says as much, and a tag should not come twice.
        (_, Some(Ending::Resigned(_))) if record.tag("Termination").is_some() => None,
        (Dialect::Pdn, Some(Ending::Resigned(loser))) => Some(format!("{loser} resigned")),
        (Dialect::Pdn, Some(Ending::Forfeited(loser, reason))) => {
            Some(format!("{loser} forfeited: {reason}"))
        }
        (_, Some(Ending::Forfeited(_, reason))) if Ending::is_detailed(&reason) => {
            Some(format!("{}: {reason}", result::sgf(record)?))
        }
        _ => result::sgf(record),
    }
}

/// The tags of `record`, with their values unescaped.
pub fn of(dialect: Dialect, record: &Record) -> Vec<(Cow<'_, str>, String)> {
    let (line, date, is_pdn) = (record.line(), Date::of(record), dialect == Dialect::Pdn);
    let day = date.as_ref().map(|date| date.day().replace('-', ".")).unwrap_or_default();
    let day = format!("{day}{}", "????.??.??".get(day.len()..).unwrap_or_default());
    let raw_date = record.tags.iter().position(|tag| tag.0 == date::TAG);
    let day = raw_date.map_or(day, |index| record.tags[index].1.clone());
    let is_usual = if is_pdn {
        line.has_standard_start()
    } else {
        *line.start() == othello_games()[0].start()
    };
    let own = [
        ("Event", Some(if record.event.is_empty() { "?" } else { &record.event }.to_owned())),
        ("Date", Some(day).filter(|_| !is_pdn || date.is_some() || raw_date.is_some())),
        ("Time", date.as_ref().and_then(Date::time)),
        ("Black", Some(record.players[0].name.clone())),
        ("White", Some(record.players[1].name.clone())),
        ("Result", Some(result::points(record).to_owned())),
        ("Termination", early_end(dialect, record)),
        ("GameType", is_pdn.then(|| GAME_TYPE.to_owned())),
        ("FEN", (!is_usual).then(|| line.start().to_string())),
    ];
    let others = record.tags.iter().enumerate().filter(move |&(index, _)| Some(index) != raw_date);
    let own = own.into_iter().filter_map(|(name, value)| Some((name.into(), value?)));
    let others = others.map(|(_, (name, value))| (free_name(name).into(), value.clone()));
    let mut tags: Vec<(Cow<'_, str>, String)> = own.chain(others).collect();
    for (name, unknown) in NBOARDS {
        if !is_pdn && tags.iter().all(|tag| tag.0 != name) {
            tags.push((name.into(), unknown.to_owned()));
        }
    }
    tags
}

/// `name` as PGN allows it, and such that it is taken for none of the tags that make the game.
fn free_name(name: &str) -> String {
    let is_taken =
        is_key(name) || ["", "GameType", "SetUp"].iter().any(|it| it.eq_ignore_ascii_case(name));
    let name = name.replace(|c: char| !c.is_alphanumeric() && c != '-', "_");
    if is_taken { format!("X_{name}") } else { name }
}
