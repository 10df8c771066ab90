//! GGF, the Generic Game Format of Othello servers and of the NBoard protocol.
//!
//! A game is `(;`, a run of `TAG[value]`, then `;)`. Nothing is escaped.

mod read;
mod tags;
mod write;

use othello_core::{
    Clock, Error, Game, Move, Position, Record, Report, Result, Score, register, value,
};

pub use self::write::move_text;
use crate::{both_ways, othello_games};

register!(both_ways(
    "ggf",
    "the Generic Game Format of NBoard and Othello servers",
    5,
    &othello_games(),
    || Ggf
));

/// GGF's tags for what PGN has names for.
const RENAMED: [(&str, &str); 2] = [("RB", "BlackElo"), ("RW", "WhiteElo")];
/// What a record's name for any other tag of GGF begins with.
const PREFIX: &str = "GGF_";
/// The tags that make the game itself.
const OWN: [&str; 10] = ["GM", "PC", "DT", "PB", "PW", "RE", "BO", "B", "W", "CO"];

/// One game in GGF. It is written, on one line, by `Display`.
#[derive(Clone, Debug, PartialEq)]
pub struct GgfGame {
    /// The game. A move's score and time are in its report.
    pub record: Record,
    /// The clocks before the first move: Black's, then White's.
    pub clocks: [Option<Clock>; 2],
}

impl GgfGame {
    /// A game with no clocks.
    pub fn untimed(record: Record) -> Self {
        Self { record, clocks: [None; 2] }
    }

    /// Reads the first game in `text`. A forced pass after its last move is played only if written.
    ///
    /// # Errors
    /// Points at the first fault, or says that the game is not one of `game`.
    pub fn parse(game: Game, text: &str) -> Result<Self> {
        ensure_othello(game)?;
        let first = tags::games(text).find_map(|(_, tags)| tags);
        let tags = first.ok_or_else(|| Error::new("no GGF game: expected `(;`"))??;
        Ok(read::game(game, &tags)?)
    }

    /// Plays `move[/eval[/seconds]]`, after a forced pass if one was left out.
    ///
    /// # Errors
    /// Leaves the game as it was if the move is not legal.
    pub fn play(&mut self, text: &str) -> Result<()> {
        read::play(&mut self.record, None, text)
    }
}

/// Reads `move[/eval[/seconds]]`, whose parts may also be set apart by spaces, as Edax has them.
/// An eval or time that is no number counts as not given.
///
/// # Errors
/// If the move is not legal in `position`.
pub fn parse_move(position: &Position, text: &str) -> Result<Report<Move>> {
    let mut parts: Vec<&str> = text.split('/').collect();
    if parts.len() == 1 {
        parts = text.split_whitespace().collect();
    }
    let part = |index: usize| parts.get(index).map_or("", |part| part.trim());
    let mut report = Report::new(position.parse_move(part(0))?);
    report.score = parse_eval(part(1));
    report.elapsed = read::seconds(part(2)).unwrap_or_default();
    Ok(report)
}

/// Reads a number of discs. Anything else is no opinion.
pub fn parse_eval(text: &str) -> Score {
    match text.parse::<f64>().map(|discs| discs * f64::from(value::DISC)) {
        Ok(value) if value.abs() <= value::MAX_ESTIMATE.into() => {
            Score::Discs(value.round() as i32)
        }
        _ => Score::Unknown,
    }
}

/// Whether `game` is Othello, on a board of any size.
pub fn is_othello(game: Game) -> bool {
    othello_games().contains(&game)
}

fn ensure_othello(game: Game) -> Result<()> {
    if is_othello(game) { Ok(()) } else { Err(Error::new(format!("GGF cannot hold {game}"))) }
}

struct Ggf;
