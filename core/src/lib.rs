//! The contracts of the `othello` engine framework: what a game, an evaluator and a searcher are,
//! and how a [`Registry`] of plugins composes them into an [`Engine`].
//!
//! A search works on a concrete [`Board`], so that the rules inline into it. Everything above a
//! search works on [`Position`], [`Move`] and [`Line`], which hide the board's type.

#[doc(hidden)]
pub mod counters;
mod engine;
mod error;
mod game;
mod plugin;
mod search;
pub mod simd;
mod sources;

// The workspace's own crates share these. They are no part of the API, and may change.
#[doc(hidden)]
pub mod random;
#[doc(hidden)]
pub mod text;
#[doc(hidden)]
pub mod version;

#[doc(hidden)]
pub use engine::Books;
pub use engine::{Choice, Engine, EngineSpec, Explanation, Turn};
pub use error::{Error, ParseError, Result};
pub use game::{
    Annotation, Board, DatePrecision, Detail, Drawing, Encoding, Endgame, Ending, Game, Grid, Line,
    Move, Notation, Outcome, Playable, Player, Ply, Position, ProbCutTuning, ProofOrdering, Record,
    ReductionTuning, SearchHooks, Setup, Side, TimeTuning, Tuning, ValueOrdering, perft,
};
pub use plugin::{
    Book, BookEntry, BookValue, EvaluatorContext, EvaluatorUse, Exporter, Games, Importer, Lab,
    OptionSpec, OptionType, Options, Origin, Plugin, PluginKind, Registry, ScoredGame,
    SearcherContext, SelfPlay, Skipped, Source, Trainer, Value,
};
#[doc(hidden)]
pub use plugin::{InternalLab, Job, Purpose, Role, Think, TrainerOutput};
#[doc(hidden)]
pub use search::Conveyed;
pub use search::{
    Budget, Candidate, Clock, ErrorModel, Evaluator, Limits, Progress, Report, Request, Score,
    ScoreKind, Searcher, Stop, Term, Unit, Worker, value,
};

#[doc(hidden)]
pub mod __private {
    #[cfg(feature = "sources")]
    pub use include_dir;
    pub use inventory;

    pub use crate::plugin::Registration;
}

embed_sources!();
