//! Measuring and improving engines: matches, solves, benchmarks and training.

// The workspace's own crates share these. They are no part of the API, and may change.
#[doc(hidden)]
pub mod authoring;
#[doc(hidden)]
pub mod shard;
