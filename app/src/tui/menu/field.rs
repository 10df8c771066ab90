//! The names of the settings.

use othello_core::{PluginKind, Side};

/// Where an engine works.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Seat {
    Side(Side),
    Analyst,
}

impl Seat {
    /// The seat whose engine also plays in the modes that have only one.
    pub const OPPONENT: Self = Self::Side(Side::White);

    pub(super) fn index(self) -> usize {
        match self {
            Self::Side(side) => side.index(),
            Self::Analyst => 2,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Field {
    Game,
    /// The side of the person who plays an engine.
    Colour,
    Position,
    Mover,
    /// Who plays the side to move in a puzzle.
    Solver,
    /// Who plays a side for the rest of a game.
    Player(Side),
    Clock,
    Start,
    /// The file of openings to start from.
    OpeningList,
    Ponder,
    Theme,
    /// The size of the endgames to drill.
    Empties,
    /// One of the two evaluators to compare.
    Compared(usize),
    /// The files of games that the explorer counts.
    Archives,
    /// The parts of the explorer's filter.
    By,
    As,
    Years,
    Event,
    /// Whether the board marks stable discs, and numbers the moves.
    Stable,
    Numbers,
    /// What the user is called in games from elsewhere.
    Name,
    Comment,
    /// A file of problems to drill.
    Problems,
    /// A file to open.
    Open,
    SaveAs,
    /// The words to look for in a long list.
    Find,
    Engine(Seat),
    Time(Seat),
    Plugin(Seat, PluginKind),
    Depth(Seat),
    /// An option that one of the engine's plugins declares, as `plugin.option`.
    Option(Seat, String),
}
