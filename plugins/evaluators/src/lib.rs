//! Evaluators for Othello. Each is one file that registers itself.

mod classic;
