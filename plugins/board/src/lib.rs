//! The game of Othello on bitboards.
