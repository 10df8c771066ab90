//! Othello on 8×8, 6×6 and 4×4 bitboards.
//!
//! On every size, square `8 * row + column` is that bit of a mask, with a1 = 0 at the top left.
//!
//! ```
//! use othello_board::Othello;
//! use othello_core::{Board, Notation};
//!
//! let start = Othello::start();
//! let board = start.play(start.parse_move("f5")?);
//! assert_eq!(board.opponent().count_ones(), 4);
//! # Ok::<(), othello_core::Error>(())
//! ```

pub mod bits;
mod board;
mod endgame;
mod hooks;
mod kernels;
mod moves;
mod notation;
mod stability;
mod zobrist;

pub use board::{Othello, Othello4, Othello6, OthelloBoard};
pub use moves::{Move, Moves};
#[doc(hidden)]
pub use notation::transcript::move_length;

othello_core::embed_sources!();
