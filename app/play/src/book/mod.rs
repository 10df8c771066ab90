//! Growing a book of values, and using one.

mod builder;
mod file;
mod searchers;

pub use self::builder::{Builder, MOVE_COST, Watch};
pub use self::file::BookFile;
pub use self::searchers::{ENGINE, Searchers};
