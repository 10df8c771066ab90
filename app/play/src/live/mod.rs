//! Games and their analysis as they go on, for the front ends that never wait for an engine: the
//! TUI and the web page.

pub mod engines;
mod game;
pub mod import;
pub mod plan;
mod review;
mod scores;
pub mod squares;
mod stored;

pub use self::game::{LiveGame, Tools};
pub use self::review::{Judged, Reviewed};
pub use self::scores::Scores;
pub use self::stored::{StoredRecord, StoredReview};
