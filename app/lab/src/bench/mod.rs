//! Engines on sets of positions.

mod compare;
mod peer;
pub mod problems;
mod tally;

pub use self::compare::{Comparison, Plan, Row, compare};
pub use self::problems::Problem;
pub use self::tally::{Figures, Tally};
