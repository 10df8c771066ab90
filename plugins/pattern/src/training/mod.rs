//! From the engine's own games to weights.

mod fit;
mod games;

pub use fit::{fit, mean_errors};
pub use games::{Ply, Sample, read_samples, write_games};
