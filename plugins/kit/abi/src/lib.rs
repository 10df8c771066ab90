//! The C ABI of `othello` plugins, and the translations between it and the core traits.
//!
//! The SDK and the loader stand on its two sides. To write a plugin, use `othello-sdk` or the
//! [`HEADER`].
#![doc(hidden)]
#![allow(unsafe_code)]

pub mod evaluator;
pub mod games;
pub mod memory;
mod options;
pub mod raw;
mod record;
pub mod report;
pub mod served;
pub mod storage;
pub mod values;

/// The C header, which is generated from [`raw`].
pub const HEADER: &str = include_str!("../include/othello_plugin.h");

othello_core::embed_sources!();
