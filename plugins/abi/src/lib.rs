//! The C ABI of othello plugins.
