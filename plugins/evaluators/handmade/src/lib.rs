//! Hand-weighted evaluators for Othello. Each is one file that registers itself.
#![doc(hidden)]

mod classic;
mod discs;
mod mobility;
mod positional;
mod regions;
mod sum;
