//! Runs a trainer, and gives it what all trainers share.

mod flags;
mod output;
mod run;
mod selfplay;

pub use self::run::{Event, run};
