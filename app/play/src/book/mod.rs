//! Books of values: growing one, teaching the user's own, and what one says of a position.

mod advice;
mod builder;
mod file;
mod lesson;
mod searchers;

pub use othello_books::values::NAME as VALUES;

pub use self::advice::{opening_after, report};
pub use self::builder::{Builder, MOVE_COST, Watch};
pub use self::file::BookFile;
pub use self::lesson::Lesson;
pub use self::searchers::{ENGINE, Searchers};
