//! The games that cross the ABI. Both sides compile their code once for each.

use othello_board::{Othello, Othello4, Othello6};
use othello_checkers::Checkers;
use othello_core::Playable;

/// Something to do for a board type.
pub trait Visitor {
    /// Does it for `B`.
    fn visit<B: Playable>(&mut self);
}

/// Visits every game.
pub fn each(visitor: &mut impl Visitor) {
    visitor.visit::<Othello>();
    visitor.visit::<Othello6>();
    visitor.visit::<Othello4>();
    visitor.visit::<Checkers>();
}
