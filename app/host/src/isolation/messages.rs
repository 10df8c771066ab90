//! What a parent and its engine host say to each other, as JSON lines. Both are the same build of
//! this program, so the format needs no version.

use std::ffi::OsString;

use othello_core::{
    BookValue, Choice, EngineSpec, Explanation, Game, Limits, Line, Move, Plugin, Report, Result,
    Setup,
};
use othello_loader::Build;
use othello_loader::python::{INTERPRETER, is_python};
use serde::{Deserialize, Serialize};

use super::declaration::Declarations;
use super::recording::Recording;

#[derive(Serialize, Deserialize)]
pub enum Order {
    Start(Box<Start>),
    /// Asks what a library holds.
    Declare(Inherited),
    Think(Think),
    /// Ends the running search. It alone gets no reply.
    Stop,
    NewGame,
    Explain(Setup),
    BookMoves(Setup),
    BookValues(Setup),
    BookName(Setup),
    BookEntries,
    BookWarnings,
    Extension,
    Export(Box<Recording>),
}

#[derive(Serialize, Deserialize)]
pub struct Start {
    pub libraries: Vec<Inherited>,
    /// The game's name and what to build for it, unless it is only to declare a library.
    pub part: Option<(String, Part)>,
}

/// A library's name, and where the parent's build of it is. Unlike paths, these cross JSON even if
/// they are not UTF-8.
#[derive(Serialize, Deserialize)]
pub struct Inherited(OsString, OsString);

impl Inherited {
    pub fn of(build: &Build) -> Result<Self> {
        Ok(Self(build.path().into(), build.source()?.into()))
    }

    /// Loads it, and says what it holds.
    pub fn declare(&self) -> Result<Reply> {
        let (declarations, path) = (Declarations::of(&self.plugins()?)?, self.0.as_ref());
        let python = INTERPRETER.get().filter(|_| is_python(path));
        let modules = python.map_or(Ok(Vec::new()), |python| (python.imported)(path))?;
        Ok(Reply::Declared(declarations, modules.into_iter().map(Into::into).collect()))
    }

    pub fn plugins(&self) -> Result<Vec<Plugin>> {
        Build::inherit(self.0.as_ref(), self.1.as_ref())?.plugins()
    }
}

#[derive(Clone, Serialize, Deserialize)]
pub enum Part {
    Engine(Box<EngineSpec>),
    Book(Choice),
    Exporter(Choice),
}

#[derive(Serialize, Deserialize)]
pub struct Think {
    pub line: Moves,
    pub limits: Limits,
    pub seed: u64,
    pub candidates: usize,
    pub excluded: Vec<Move>,
    pub is_stopped: bool,
}

#[derive(Serialize, Deserialize)]
pub enum Reply {
    /// The search has lately looked at its stop flag.
    Alive,
    /// With the modules that a Python file has imported from its own folder.
    Declared(Declarations, Vec<OsString>),
    Progress(Report<Move>),
    Found(Report<Move>),
    Explained(Option<Explanation>),
    Moves(Vec<Move>),
    Values(Vec<BookValue>),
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
