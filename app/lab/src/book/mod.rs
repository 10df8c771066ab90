//! Making books: the losses of named openings, and books of values.

mod build;
mod convert;
mod games;
mod measure;

pub use self::build::{Build, Built};
pub use self::convert::{BUILT_IN, convert, merge, open};
pub use self::measure::measure;
