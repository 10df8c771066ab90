//! Board files: a digit for each of the 32 squares, the side to move, and perhaps the seconds a
//! move. Player 1 starts at the top, and so is Black.

use std::time::Duration;

use othello_core::text::{printable, span_of};
use othello_core::{
    Game, Games, Importer, Limits, Line, ParseError, Player, Plugin, Record, Result, Setup, Side,
    Skipped, Source, register,
};

use crate::Checkers;
use crate::board::place;

register!(
    Plugin::new("board", "A checkers position as 32 digits, the side to move and the seconds")
        .importer(Some(Game::of::<Checkers>()), |_| Ok(BoardFile))
);

const SQUARES: u8 = 32;
const LEAST_SECONDS: f64 = 0.001;
const MOST_SECONDS: f64 = 1e6;

struct BoardFile;

impl Importer for BoardFile {
    fn recognises(&self, source: &Source) -> bool {
        resembles(source.text())
    }

    fn import<'a>(&self, game: Game, source: &'a Source) -> Games<'a> {
        let record = record(game, source.text());
        Box::new(std::iter::once(record.map_err(|it| Skipped::new(Skipped::BAD_POSITION, it))))
    }
}

/// The file's time becomes the limit of both players.
fn record(game: Game, text: &str) -> Result<Record> {
    let (setup, time) = parse(text)?;
    let players = Side::BOTH.map(|side| match time {
        Some(time) => Player::engine(side.to_string(), Limits::time(time)),
        None => Player::person(side.to_string()),
    });
    let mut record = Record::new(Line::new(game.position(&setup)?), players, "Puzzle");
    record.started = Record::UNKNOWN_START;
    Ok(record)
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| c.is_whitespace() || c == '\u{feff}').filter(|word| !word.is_empty())
}

/// Whether most of the first words are single digits, as those of no FEN or transcript are.
pub(crate) fn resembles(text: &str) -> bool {
    let first = || words(text).take(SQUARES.into());
    let digits = first().filter(|word| matches!(word.as_bytes(), [b'0'..=b'9'])).count();
    2 * digits > first().count()
}

pub(crate) fn parse(text: &str) -> Result<(Setup, Option<Duration>), ParseError> {
    let fault = |word: &str, message: String| ParseError::new(message, span_of(text, word));
    let wrong = |what: &str, word: &str, expected: &str| {
        fault(word, format!("{what} is `{}`: expected {expected}", printable(word, 20)))
    };
    let missing = |count: u8| {
        let message =
            format!("only {count} numbers: expected {SQUARES} squares and the side to move");
        let end = text.trim_end().len();
        ParseError::new(message, end..end)
    };

    let (mut words, mut setup) = (words(text), Setup::new(0, 0, Side::Black));
    for square in 0..SQUARES {
        let word = words.next().ok_or_else(|| missing(square))?;
        let (side, is_king) = match word {
            "0" => continue,
            "1" | "3" => (Side::Black, word == "3"),
            "2" | "4" => (Side::White, word == "4"),
            _ => {
                let expected = "0 for empty, 1 or 2 for a man, or 3 or 4 for a king";
                return Err(wrong(&format!("square {}", square + 1), word, expected));
            }
        };
        place(&mut setup, square, side, is_king).map_err(|cause| fault(word, cause.to_string()))?;
    }
    setup.side = match words.next().ok_or_else(|| missing(SQUARES))? {
        "1" => Side::Black,
        "2" => Side::White,
        word => return Err(wrong("the side to move, after 32 squares,", word, "1 or 2")),
    };
    let time = words.next().map(|word| {
        let expected = format!("seconds from {LEAST_SECONDS} to {MOST_SECONDS}");
        let seconds = word.parse().ok().filter(|it| (LEAST_SECONDS..=MOST_SECONDS).contains(it));
        seconds.map(Duration::from_secs_f64).ok_or_else(|| wrong("the time", word, &expected))
    });
    let time = time.transpose()?;
    match words.next() {
        Some(word) => Err(wrong("number 35", word, "the end after the time")),
        None => Ok((setup, time)),
    }
}
