//! The trainer: rounds of self-play and fitting, each with the weights of the round before.

mod folder;
mod recipe;
mod rounds;
mod settings;

pub use self::recipe::{Fitting, Recipe};
pub use self::rounds::trainer;
