//! Write othello plugins in safe Rust.
