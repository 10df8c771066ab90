//! Wipe-outs, which weights foresee badly. A side with few discs is usually far ahead, and
//! whether one move takes them all depends on squares that no group holds together.

use othello_board::Othello;
use othello_core::simd::{Portable, Simd};
use othello_core::{Board, SearchHooks, Term, vectorize};

use crate::GREATEST;

/// One move hardly ever takes more discs than this from a side that has no others.
const FEW_DISCS: u32 = 8;

/// A side to move with more discs than this has too many ways out to be worth following.
const LAST_DISCS: u32 = 2;

/// The moves that the winner may take.
const MOVES: u32 = 3;

/// The score of `board`, if either side can force a quick wipe-out.
#[inline(always)]
pub fn score(simd: impl Simd, board: &Othello) -> Option<i32> {
    if board.opponent().count_ones() <= FEW_DISCS && wins(simd, board, MOVES) {
        return Some(GREATEST);
    }
    loses(simd, board, MOVES - 1).then_some(-GREATEST)
}

/// The whole explanation of such a score.
pub fn terms(board: &Othello) -> Option<Vec<Term>> {
    score(Portable, board).map(|score| vec![Term::new("wipe-out", score)])
}

/// Whether the side to move takes every disc within so many `moves`.
#[inline(never)]
fn wins(simd: impl Simd, board: &Othello, moves: u32) -> bool {
    vectorize!(simd, {
        for mv in board.moves_on(simd) {
            let child = board.play_on(simd, mv);
            if child.mover() == 0 || loses(simd, &child, moves - 1) {
                return true;
            }
        }
        false
    })
}

/// Whether it loses every disc within so many `moves` of the other side.
#[inline(always)]
fn loses(simd: impl Simd, board: &Othello, moves: u32) -> bool {
    moves > 0 && board.mover().count_ones() <= LAST_DISCS && {
        let mut own = board.moves();
        own.len() > 0 && own.all(|mv| wins(simd, &board.play(mv), moves))
    }
}

#[cfg(test)]
mod tests {
    use othello_core::random;

    use super::*;

    /// As [`wins`], at full width.
    fn wipes_out(board: &Othello, moves: u32) -> bool {
        let mut children = board.moves().map(|mv| board.play(mv));
        children.any(|child| child.mover() == 0 || is_wiped_out(&child, moves - 1))
    }

    fn is_wiped_out(board: &Othello, moves: u32) -> bool {
        let mut children = board.moves().map(|mv| board.play(mv));
        moves > 0 && children.len() > 0 && children.all(|child| wipes_out(&child, moves))
    }

    #[test]
    fn every_wipe_out_that_is_found_is_forced_and_none_in_one_move_is_missed() {
        let (mut quick, mut slow, mut lost) = (0, 0, 0);
        for seed in 0..1000 {
            // Black takes the most discs, and White a random move.
            let (mut board, mut generator) = (Othello::start(), random::generator(seed));
            while let Some(reply) = random::pick(&mut generator, board.moves()) {
                let (is_right, count) = match (score(Portable, &board), wipes_out(&board, 1)) {
                    (found, true) => (found == Some(GREATEST), &mut quick),
                    (Some(GREATEST), _) => (wipes_out(&board, MOVES), &mut slow),
                    (Some(_), _) => (is_wiped_out(&board, MOVES), &mut lost),
                    (None, _) => (true, &mut 0),
                };
                assert!(is_right, "{board:?}");
                *count += 1;
                let greedy = board.moves().min_by_key(|&mv| board.play(mv).mover().count_ones());
                board = board.play(greedy.filter(|_| board.side().index() == 0).unwrap_or(reply));
            }
        }
        assert!(quick > 0 && slow > 0 && lost > 0, "{quick}, {slow} and {lost}");
    }
}
