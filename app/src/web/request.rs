//! What a page can ask for.

use std::time::Duration;

use othello_core::{Clock, Side};
use othello_formats::filter::{Filter, Words};
use othello_host::{Result, bail, ensure};
use othello_play::overview::Subject;
use othello_play::study::Tab;
use serde::{Deserialize, Serialize};
use serde_json::Number;

/// The most bytes of one message.
pub const LONGEST_MESSAGE: usize = 2 << 20;

#[derive(Debug, Deserialize)]
#[serde(tag = "type", rename_all = "snake_case", deny_unknown_fields)]
pub enum Request {
    /// Goes on with the game that the tab has kept, if it has one, at the place that it showed.
    /// `visitor` is the secret by which a browser owns its store on a public server.
    Open {
        saved: Option<String>,
        place: Option<String>,
        visitor: Option<String>,
        /// The ply at which a clock ran, and the milliseconds that it last showed.
        clock: Option<(usize, u64)>,
    },
    /// `start` names the list to draw the opening from.
    New {
        game: String,
        seats: Seats,
        start: Option<String>,
        clock: Option<TimeControl>,
    },
    /// Gives the rest of the game to other players. Where the board is not at the end of a game in
    /// progress, they play a new one from there.
    Reseat {
        seats: Seats,
        clock: Option<TimeControl>,
    },
    Point {
        square: u8,
    },
    Drag {
        from: u8,
        to: u8,
    },
    /// Plays on the board, or else after so many plies of the line that is shown.
    Play {
        text: String,
        ply: Option<usize>,
    },
    Undo,
    Resign,
    Pause {
        on: bool,
    },
    /// Asks an engine that failed once more.
    Retry,

    /// Shows the position after so many plies of the line, or of the one that was reviewed.
    Show {
        ply: usize,
        #[serde(default)]
        reviewed: bool,
    },
    Step {
        forward: bool,
    },
    MainLine,
    Promote,
    Prune,
    Mirror,
    Tab {
        tab: Tab,
    },
    Scores {
        on: bool,
    },
    Review {
        #[serde(default)]
        deeper: bool,
    },
    Mistake {
        forward: bool,
    },
    TryBest,
    /// On the last of so many plies, since an engine may have moved on while it was typed.
    Comment {
        text: String,
        ply: usize,
    },
    Sign {
        sign: Option<String>,
    },
    Imposed,
    Repertoire,
    Filter(FilterForm),

    Paste {
        text: String,
    },
    /// A binary message.
    #[serde(skip)]
    File(Vec<u8>),
    /// Another game of the last file, counted from 1.
    Choose {
        number: usize,
    },
    Export {
        format: String,
    },

    /// Makes a list, and gives its first page.
    List {
        of: Listed,
    },
    Page {
        first: usize,
        words: String,
    },
    OpenRow {
        row: usize,
    },
    DeleteRow {
        row: usize,
    },
    ExportList {
        format: String,
    },
    /// Shows a sheet, or none.
    Overview {
        subject: Option<Subject>,
    },
    OpenLine {
        index: usize,
    },
    /// Studies from the start.
    Blank,

    Drill {
        course: Drilled,
    },
    Reveal,
    Next,
    Edit {
        step: EditStep,
    },
    /// Ends a drill, or the editing of a position.
    Leave,
}

#[derive(Debug, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Listed {
    Own,
    Archives,
    /// The games that played this move on the board, or else any.
    Behind(Option<String>),
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Drilled {
    Missed,
    Mistakes(Vec<Side>),
    Opening(String, Side),
    Repertoire(Side),
    Endgames(u32),
    Winning(u32),
    /// The positions of the last file.
    Problems,
}

#[derive(Debug, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum EditStep {
    Begin,
    Mover,
    Clear,
    Reset,
    Accept,
}

/// The explorer's filter, as it is typed.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct FilterForm {
    by: String,
    side: Option<Side>,
    years: String,
    event: String,
}

impl FilterForm {
    pub fn read(&self) -> Result<Filter> {
        let years = (!self.years.trim().is_empty()).then(|| self.years.parse()).transpose()?;
        Ok(Filter { player: words(&self.by)?, side: self.side, years, event: words(&self.event)? })
    }
}

/// Words to look for.
pub fn words(text: &str) -> Result<Words> {
    const LONGEST: usize = 200;
    ensure!(text.chars().count() <= LONGEST, "a search has at most {LONGEST} characters");
    Ok(Words::new(text))
}

/// Minutes for each side, and the seconds that each move adds. Tabs keep it, like a [`Seat`].
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct TimeControl(f64, f64);

impl TimeControl {
    pub fn of(clock: Clock) -> Self {
        Self(clock.remaining.as_secs_f64() / 60.0, clock.increment.as_secs_f64())
    }

    pub fn clock(self) -> Result<Clock> {
        let Self(minutes @ 0.01..=600.0, seconds @ 0.0..=600.0) = self else {
            bail!("a clock has 0.01 to 600 minutes, and adds 0 to 600 seconds a move")
        };
        Ok(Clock::new(Duration::from_secs_f64(minutes * 60.0), Duration::from_secs_f64(seconds)))
    }
}

/// Black's engine and White's. A person has none.
pub type Seats = [Option<Seat>; 2];

/// All that a visitor can say about an engine. If it has any limit, it has none of the engine's own.
///
/// Tabs [keep](super::saved) it, so unlike a request it must read the same in every release.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Seat {
    pub engine: String,
    pub evaluator: Option<String>,
    pub time: Option<Number>,
    pub depth: Option<Number>,
    pub nodes: Option<Number>,
}
