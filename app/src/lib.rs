//! The front ends of `othello`: a terminal game, a web page, a command line, an arena and engine
//! protocols.
//!
//! Data flows one way: config → registry → engine → front end → record → exporters.

mod arena;
mod args;
mod authoring;
mod bench;
mod cli;
mod config;
mod context;
mod diagnostics;
mod explorer;
mod files;
#[cfg(any(test, fuzzing))]
#[doc(hidden)]
pub mod fuzz;
mod games;
mod interrupt;
mod isolation;
mod live;
mod logs;
mod output;
mod plain;
mod progress;
mod protocols;
mod review;
mod session;
mod shard;
mod spec;
mod store;
mod train;
mod tui;
mod versioned;
mod web;
mod words;
mod work;

pub use cli::run;
