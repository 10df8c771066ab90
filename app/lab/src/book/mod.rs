//! Making books: the losses of named openings, and books of values.

mod build;
mod convert;
mod games;
mod measure;

pub use self::build::{Build, Built, Deepen};
pub use self::convert::{alone, convert, merge};
pub use self::measure::measure;
