//! SGF, the Smart Game Format, with its variations.

mod read;
mod tree;
mod write;

use othello_core::register;

register!(crate::for_othello("sgf", "the Smart Game Format, with variations", 0, || Sgf));

/// The property for the time of day, for which SGF has none of its own.
const TIME: &str = "XT";

struct Sgf;
