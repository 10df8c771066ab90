//! The inner loops of Othello. They know only the 8×8 board: a smaller one lies in its top left
//! corner. Each explains how it follows from the rules.
//!
//! "Up" means towards higher bits, which is rightwards or down the printed board.
#![allow(unsafe_code)]

mod fill;
mod flips;
mod lanes;
mod lines;
#[cfg(target_arch = "aarch64")]
mod neon;
pub(crate) mod wide;

pub(crate) use fill::{legal, within_reach};
pub(crate) use flips::{flips, last_flips};
