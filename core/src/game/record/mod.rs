mod annotations;
mod details;
mod result;
mod variations;

use std::collections::BTreeMap;
use std::time::SystemTime;

pub use self::annotations::Annotation;
pub use self::details::Detail;
use super::{Line, Move, Outcome, Position, Side};
use crate::{Book, Error, Limits, Report, Result};

/// Who plays one side.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Player {
    /// A person's or an engine's name.
    pub name: String,
    /// An engine's limits. A person has none.
    pub limits: Option<Limits>,
}

impl Player {
    /// A person.
    pub fn person(name: impl Into<String>) -> Self {
        Self { name: name.into(), limits: None }
    }

    /// An engine.
    pub fn engine(name: impl Into<String>, limits: Limits) -> Self {
        Self { name: name.into(), limits: Some(limits) }
    }
}

/// Why a game is over.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Ending {
    /// It was played out.
    Played(Outcome),
    /// This side gave up.
    Resigned(Side),
    /// This side lost by a fault, such as a crash or an overrun clock, for the reason given.
    Forfeited(Side, String),
}

impl Ending {
    /// The reason for a forfeit of which a file says only that it was on time.
    pub const OUT_OF_TIME: &'static str = "out of time";
    /// The reason for a forfeit of which a file says no more.
    pub const UNNAMED_FAULT: &'static str = "a fault";

    /// Whether the `reason` for a forfeit says more than a result such as `B+Time` can.
    pub fn is_detailed(reason: &str) -> bool {
        ![Self::OUT_OF_TIME, Self::UNNAMED_FAULT].contains(&reason)
    }

    /// The side that won, unless the game is drawn.
    pub fn winner(&self) -> Option<Side> {
        match self {
            Self::Played(outcome) => outcome.winner(),
            Self::Resigned(loser) | Self::Forfeited(loser, _) => Some(!*loser),
        }
    }
}

/// How much is known of when a game began. The rest is the earliest that it can be, in UTC.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum DatePrecision {
    /// Only the year.
    Year,
    /// The year and the month.
    Month,
    /// The day, but not the time.
    Day,
    /// The day and the time.
    Second,
}

/// One move of a [`Record`].
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Ply<'a> {
    /// The move's number, from 1. A pass does not count, and has the number of the move after it.
    pub number: usize,
    /// Where the move was played.
    pub position: &'a Position,
    /// The move.
    pub mv: Move,
    /// What the engine thought, if one chose the move.
    pub report: Option<&'a Report<Move>>,
    /// The last opening that the game had reached after the move.
    pub opening: Option<&'a str>,
}

impl Ply<'_> {
    /// Whether the move is a pass.
    pub fn is_pass(&self) -> bool {
        self.position.is_pass(self.mv)
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
struct Note {
    report: Option<Report<Move>>,
    opening: Option<String>,
}

/// A game with its players, its engines' thoughts and its ending: what exporters write.
#[derive(Clone, Debug, PartialEq)]
pub struct Record {
    /// Black, then White.
    pub players: [Player; 2],
    /// The kind of game, such as `Player vs AI`.
    pub event: String,
    /// When the game began, or [`UNKNOWN_START`](Self::UNKNOWN_START).
    pub started: SystemTime,
    /// How much of `started` is known.
    pub precision: DatePrecision,
    /// Black's margin, if the game stops early and its file gives one. An agreed draw has 0.
    pub awarded: Option<i32>,
    /// What else its file said of the game, under PGN's names where it has them: `Site`, `Round`.
    pub tags: Vec<(String, String)>,
    line: Line,
    variations: Vec<Vec<Move>>,
    /// One for each move of `line`.
    notes: Vec<Note>,
    /// Each is kept under the moves that lead to it.
    annotations: BTreeMap<Vec<Move>, Annotation>,
    conceded: Option<Ending>,
}

impl Record {
    /// When a game began whose file does not say.
    pub const UNKNOWN_START: SystemTime = SystemTime::UNIX_EPOCH;

    /// A game that begins now and goes on from `line`.
    pub fn new(line: Line, players: [Player; 2], event: impl Into<String>) -> Self {
        let notes = vec![Note::default(); line.moves().len()];
        Self {
            players,
            event: event.into(),
            started: SystemTime::now(),
            precision: DatePrecision::Second,
            awarded: None,
            tags: Vec::new(),
            line,
            variations: Vec::new(),
            notes,
            annotations: BTreeMap::new(),
            conceded: None,
        }
    }

    /// A game of `line` whose date and players are unknown.
    pub fn anonymous(line: Line) -> Self {
        let players = Side::BOTH.map(|side| Player::person(side.to_string()));
        Self { started: Self::UNKNOWN_START, ..Self::new(line, players, "") }
    }

    /// When the game began, if that is known.
    pub fn known_start(&self) -> Option<SystemTime> {
        // The year 1970 begins at the same moment.
        let is_unknown =
            (self.started, self.precision) == (Self::UNKNOWN_START, DatePrecision::Second);
        (!is_unknown).then_some(self.started)
    }

    /// The moves and positions of the main line.
    pub fn line(&self) -> &Line {
        &self.line
    }

    /// How many moves the main line has, passes aside.
    pub fn move_count(&self) -> usize {
        self.plies().filter(|ply| !ply.is_pass()).count()
    }

    /// Every move, passes included.
    pub fn plies(&self) -> impl Iterator<Item = Ply<'_>> {
        let (mut played, mut opening) = (0, None);
        let moves = self.line.positions().iter().zip(self.line.moves());
        moves.zip(&self.notes).map(move |((position, &mv), note)| {
            let number = played + 1;
            played += usize::from(!position.is_pass(mv));
            opening = note.opening.as_deref().or(opening);
            Ply { number, position, mv, report: note.report.as_ref(), opening }
        })
    }

    /// The last opening that the game reached. It stays after the game leaves the book.
    pub fn opening(&self) -> Option<&str> {
        self.notes.iter().rev().find_map(|note| note.opening.as_deref())
    }

    /// Names the openings that the game has passed through, unless it began from a set-up.
    pub fn name_openings(&mut self, book: &dyn Book) {
        if self.line.has_standard_start() {
            for (note, after) in self.notes.iter_mut().zip(&self.line.positions()[1..]) {
                note.opening = book.name(after);
            }
        }
    }

    /// Names the opening that the last move reached.
    pub fn name_last_opening(&mut self, name: Option<String>) {
        if let Some(note) = self.notes.last_mut() {
            note.opening = name;
        }
    }

    /// Why the game is over, if it is.
    pub fn ending(&self) -> Option<Ending> {
        self.conceded.clone().or_else(|| self.line.outcome().map(Ending::Played))
    }

    /// Black's result, on the board or else as awarded.
    pub fn margin(&self) -> Option<i32> {
        self.line.outcome().map(|outcome| outcome.for_black).or(self.awarded)
    }

    /// The side that won, on the board, by a concession or as awarded.
    pub fn winner(&self) -> Option<Side> {
        let awarded = || Outcome { for_black: self.awarded? }.winner();
        self.ending().map_or_else(awarded, |ending| ending.winner())
    }

    /// Plays `mv`, with the `report` of the engine that chose it.
    ///
    /// # Errors
    /// Leaves the record as it was if the game is over or the move is not legal.
    pub fn play(&mut self, mv: Move, report: Option<Report<Move>>) -> Result<()> {
        if self.conceded.is_some() {
            return Err(Error::new("the game is already over"));
        }
        self.line.play(mv)?;
        self.notes.push(Note { report, opening: None });
        self.awarded = None;
        self.drop_covered_variations();
        Ok(())
    }

    /// Passes if the side to move has nothing else, and says whether it did.
    pub fn pass_if_forced(&mut self) -> bool {
        self.line.position().forced_pass().is_some_and(|pass| self.play(pass, None).is_ok())
    }

    /// Keeps only the first `plies` moves, and takes back a resignation or forfeit. Side lines stay.
    pub fn truncate(&mut self, plies: usize) {
        self.cut(plies);
        self.drop_loose_annotations();
    }

    fn cut(&mut self, plies: usize) {
        self.line.truncate(plies);
        self.notes.truncate(plies);
        (self.conceded, self.awarded) = (None, None);
    }

    /// Ends an unfinished game with the resignation of `loser`.
    pub fn resign(&mut self, loser: Side) {
        self.concede(Ending::Resigned(loser));
    }

    /// Ends an unfinished game with a fault of `loser`.
    pub fn forfeit(&mut self, loser: Side, reason: impl Into<String>) {
        self.concede(Ending::Forfeited(loser, reason.into()));
    }

    fn concede(&mut self, ending: Ending) {
        if self.ending().is_none() {
            self.conceded = Some(ending);
        }
    }
}
