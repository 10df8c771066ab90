//! What a parent and its engine host say to each other, as JSON lines. Both are the same build of
//! this program, so the format needs no version.

use std::ffi::OsString;
use std::path::PathBuf;

use othello_core::{
    Choice, EngineSpec, Explanation, Game, Limits, Line, Move, Report, Result, Setup,
};
use serde::{Deserialize, Serialize};

use super::recording::Recording;

#[derive(Serialize, Deserialize)]
pub enum Order {
    Start(Box<Start>),
    Think(Think),
    /// Ends the running search. It alone gets no reply.
    Stop,
    NewGame,
    Explain(Setup),
    BookMoves(Setup),
    BookName(Setup),
    BookEntries,
    BookWarnings,
    Extension,
    Export(Box<Recording>),
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Start {
    /// Unlike a path, these cross JSON even if they are not UTF-8.
    pub libraries: Vec<OsString>,
    /// The game's name and what to build for it, unless the libraries are only being tried.
    pub part: Option<(String, Part)>,
}

#[derive(Clone, Serialize, Deserialize)]
pub enum Part {
    Engine(Box<EngineSpec>),
    Book(Choice),
    Exporter(Choice),
}

impl Start {
    pub fn new(libraries: Vec<PathBuf>, part: Option<(Game, Part)>) -> Self {
        let part = part.map(|(game, part)| (game.name().to_owned(), part));
        Self { libraries: libraries.into_iter().map(Into::into).collect(), part }
    }

    /// The order for a child that starts now. A part gets the builds that its parent loaded.
    pub fn order(&self) -> Result<Order> {
        let mut start = self.clone();
        for library in start.libraries.iter_mut().filter(|_| self.part.is_some()) {
            *library = othello_loader::loaded_build(library.as_ref())?.into();
        }
        Ok(Order::Start(Box::new(start)))
    }
}

#[derive(Serialize, Deserialize)]
pub struct Think {
    pub line: Moves,
    pub limits: Limits,
    pub seed: u64,
    pub candidates: usize,
    pub is_stopped: bool,
}

#[derive(Serialize, Deserialize)]
pub enum Reply {
    /// The search has lately looked at its stop flag.
    Alive,
    Progress(Report<Move>),
    Found(Report<Move>),
    Explained(Option<Explanation>),
    Moves(Vec<Move>),
    Texts(Vec<String>),
    /// Each with its line and its opening.
    Entries(Vec<(Setup, Move, usize, String)>),
    Bytes(Vec<u8>),
    Done,
    Failed(String),
}

/// A [`Line`] in transit.
#[derive(Clone, Serialize, Deserialize)]
pub struct Moves(Setup, Vec<Move>);

impl Moves {
    pub fn of(line: &Line) -> Self {
        Self(*line.start().setup(), line.moves().to_vec())
    }

    pub fn line(&self, game: Game) -> Result<Line> {
        Line::replay(game.position(&self.0)?, &self.1)
    }
}
