//! What evaluators and searchers are given, and what they answer.

mod error_model;
mod evaluator;
mod limits;
mod report;
mod score;
mod searcher;
pub mod value;

pub use error_model::ErrorModel;
pub use evaluator::{Evaluator, Term, Unit, Worker};
pub use limits::{Budget, Clock, Conveyed, Limits, Stop};
pub use report::{Candidate, Report};
pub use score::{Score, ScoreKind};
pub use searcher::{Progress, Request, Searcher};
