//! Evaluators for Othello.
