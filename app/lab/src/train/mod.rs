//! Runs a trainer, and gives it what all trainers share.

mod output;
mod resume;
mod run;
mod selfplay;

pub use self::run::{Event, run};
