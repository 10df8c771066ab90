//! Wipe-outs, which weights foresee badly. A side with few discs is usually far ahead, and
//! whether one move takes them all depends on squares that no group holds together.

use othello_board::Othello;
use othello_core::simd::{Portable, Simd};
use othello_core::{Board, SearchHooks, Term, vectorize};

use crate::GREATEST;

/// One move hardly ever takes more discs than this from a side that has no others.
const FEW_DISCS: u32 = 8;

/// A move that leaves more discs than this leaves too many ways out to be worth following.
const LAST_DISCS: u32 = 2;

/// The moves that the winner may take.
const MOVES: u32 = 3;

/// Whether the side to move can force a quick wipe-out. Its score is then [`GREATEST`].
#[inline(always)]
pub fn is_forced(simd: impl Simd, board: &Othello) -> bool {
    board.opponent().count_ones() <= FEW_DISCS && is_forced_within(simd, board, MOVES)
}

#[inline(never)]
fn is_forced_within(simd: impl Simd, board: &Othello, moves: u32) -> bool {
    vectorize!(simd, {
        for mv in board.moves_on(simd) {
            let child = board.play_on(simd, mv);
            if child.mover() == 0 {
                return true;
            }
            if moves > 1 && child.mover().count_ones() <= LAST_DISCS {
                let mut replies = child.moves();
                let loses = |reply| is_forced_within(simd, &child.play(reply), moves - 1);
                if replies.len() > 0 && replies.all(loses) {
                    return true;
                }
            }
        }
        false
    })
}

/// The whole explanation of the score, if a wipe-out is forced.
pub fn terms(board: &Othello) -> Option<Vec<Term>> {
    is_forced(Portable, board).then(|| vec![Term::new("wipe-out", GREATEST)])
}

#[cfg(test)]
mod tests {
    use othello_core::random;

    use super::*;

    /// The same at full width.
    fn wipes_out(board: &Othello, moves: u32) -> bool {
        board.moves().map(|mv| board.play(mv)).any(|child| {
            let loses = |reply| wipes_out(&child.play(reply), moves - 1);
            child.mover() == 0 || (moves > 1 && child.moves().len() > 0 && child.moves().all(loses))
        })
    }

    #[test]
    fn every_wipe_out_that_is_found_is_forced_and_none_in_one_move_is_missed() {
        let (mut quick, mut slow) = (0, 0);
        for seed in 0..1000 {
            // Black takes the most discs, and White a random move.
            let (mut board, mut generator) = (Othello::start(), random::generator(seed));
            while let Some(reply) = random::pick(&mut generator, board.moves()) {
                let (found, is_quick) = (is_forced(Portable, &board), wipes_out(&board, 1));
                assert!(if found { wipes_out(&board, MOVES) } else { !is_quick }, "{board:?}");
                quick += u32::from(is_quick);
                slow += u32::from(found && !is_quick);
                let greedy = board.moves().min_by_key(|&mv| board.play(mv).mover().count_ones());
                board = board.play(greedy.filter(|_| board.side().index() == 0).unwrap_or(reply));
            }
        }
        assert!(quick > 0 && slow > 0, "{quick} and {slow}");
    }
}
