//! Games: the traits that one implements, and the views of it that hide its board type.

mod board;
mod drawing;
mod encoding;
mod erased;
mod hooks;
mod line;
mod notation;
pub mod perft;
mod position;
mod record;
mod tuning;

pub use board::{Board, Setup, Side};
pub use drawing::{Drawing, Grid};
pub use encoding::Encoding;
pub use erased::Game;
pub use hooks::{Endgame, SearchHooks};
pub use line::{Line, Outcome};
pub use notation::Notation;
pub use position::{Move, Position};
pub use record::{Annotation, DatePrecision, Detail, Ending, Player, Ply, Record};
pub use tuning::{
    ProbCutTuning, ProofOrdering, ReductionTuning, TimeTuning, Tuning, ValueOrdering,
};

/// A board with everything that a registered game needs.
pub trait Playable: Notation + Drawing + SearchHooks {}

impl<B: Notation + Drawing + SearchHooks> Playable for B {}
