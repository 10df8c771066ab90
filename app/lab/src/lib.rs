//! Measuring and improving engines: matches, solves, benchmarks and training.
//!
//! ```
#![doc = include_str!("../examples/run_match.rs")]
//! ```

// The workspace's own crates share these. They are no part of the API, and may change.
#[doc(hidden)]
pub mod arena;
#[doc(hidden)]
pub mod authoring;
#[doc(hidden)]
pub mod shard;

pub use self::arena::{Estimate, MatchEvent, MatchOptions, MatchResult, play_match};
