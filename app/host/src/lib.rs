//! Composes engines from config files and SPECs, runs loaded plugins in child processes, and reads
//! and writes files of games. Start with a [`Host`].
//!
//! This crate, `othello-play` and `othello-lab` print nothing and read no arguments. They return an
//! [`Error`], report progress to callbacks, and send [`WARNINGS`] through `tracing`.
//!
//! # Compose an engine from a SPEC
//!
//! ```
#![doc = include_str!("../examples/compose.rs")]
//! ```
//!
//! # Read an archive
//!
//! ```
#![doc = include_str!("../examples/read_archive.rs")]
//! ```

mod error;
mod host;
mod warning;

// The workspace's own crates share these. They are no part of the API, and may change.
#[doc(hidden)]
pub mod config;
#[doc(hidden)]
pub mod files;
#[doc(hidden)]
pub mod game_files;
#[doc(hidden)]
pub mod isolation;
#[doc(hidden)]
pub mod machine;
#[doc(hidden)]
pub mod spec;

pub use self::error::{Context, Error, ErrorKind, Result, located, unless_stopped};
pub use self::game_files::{GamesRead, read_games};
pub use self::host::{Host, HostOptions};
pub use self::isolation::enable_isolation;
pub use self::warning::{WARNINGS, warn};
