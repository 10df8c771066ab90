//! The trainer: rounds of self-play and fitting, each with the weights of the round before.

mod checkpoint;
mod fit;
mod folder;
mod inputs;
mod labelling;
mod play;
mod quick;
mod recipe;
mod rounds;
mod settings;
mod starts;

pub use self::recipe::{Learner, Recipe};
pub use self::rounds::trainer;

/// The games in one file. A run counts its games in such batches.
const BATCH: u64 = 500;
