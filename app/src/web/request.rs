//! What a page can ask for.

use serde::{Deserialize, Serialize};
use serde_json::Number;

/// The most bytes of one message.
pub const LONGEST_MESSAGE: usize = 2 << 20;

#[derive(Debug, Deserialize)]
#[serde(tag = "type", rename_all = "snake_case", deny_unknown_fields)]
pub enum Request {
    /// Goes on with the game that the tab has kept, if it has one.
    Open {
        saved: Option<String>,
    },
    New {
        game: String,
        seats: Seats,
        /// The list to draw the opening from.
        start: Option<String>,
    },
    /// Gives the rest of the game to other players.
    Reseat {
        seats: Seats,
    },
    Point {
        square: u8,
    },
    Play {
        text: String,
    },
    Undo,
    Resign,
    Pause {
        on: bool,
    },
    /// Asks an engine that failed once more.
    Retry,
    /// Shows the position after so many plies.
    Show {
        ply: usize,
    },
    Step {
        forward: bool,
    },
    /// Drops the moves after the position that is shown.
    Branch,
    Scores {
        on: bool,
    },
    Review,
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
