//! Tuning by SPSA: an engine plays itself with its options perturbed both ways, and they move
//! towards the winner's.

pub mod parameter;
pub mod table;
mod tuner;

pub use self::tuner::Tune;
pub(super) use self::tuner::replay;
