//! English draughts on 32-bit bitboards, with its evaluator and its notation.
//!
//! Bit `n` of a mask is square `n + 1`. Black starts on 1-12, at the top, and moves first.
//!
//! ```
//! use othello_checkers::Checkers;
//! use othello_core::{Board, Notation};
//!
//! let board = Checkers::parse_position("B:W26,27:B22", None)?;
//! let crowned = board.play(board.parse_move("22x31")?);
//! assert_eq!(crowned.position_text(), "W:W27:BK31");
//! # Ok::<(), othello_core::Error>(())
//! ```

mod board;
mod board_file;
mod geometry;
mod material;
mod moves;
mod notation;
mod position;

pub use moves::{Move, Moves};
#[doc(hidden)]
pub use notation::transcript::move_length;
pub use position::Checkers;

othello_core::embed_sources!();
