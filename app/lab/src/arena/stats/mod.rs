//! The statistics of games. Every interval is one of 95%.

mod duplicates;
mod estimate;
mod history;
mod mean;
mod pairs;
mod ratings;
mod repeats;
#[cfg(test)]
mod simulation;
mod sprt;
mod spsa;

pub use self::duplicates::Duplicates;
pub use self::estimate::Estimate;
pub use self::history::History;
pub use self::mean::Mean;
pub use self::pairs::Pairs;
pub use self::ratings::ratings;
pub use self::repeats::Repeats;
pub use self::sprt::{Sprt, Verdict};
pub use self::spsa::{Parameter, Spsa, Tuning};
