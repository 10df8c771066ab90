//! Root moves that lead to symmetric positions, such as Othello's four first moves.
//!
//! An evaluator or ProbCut would score them a little apart. A MultiPV search therefore searches one
//! of them, and copies its result to the others.

use othello_core::{Board, Candidate, Request, Result};

use crate::root;

/// The [shuffled moves](root::shuffled_moves) that need a search.
pub(crate) fn distinct_moves<B: Board>(request: &Request<'_, B>) -> Result<Vec<B::Move>> {
    let (mut moves, mut seen) = (root::shuffled_moves(request)?, Vec::new());
    if moves.iter().any(|mv| !request.excluded.contains(mv)) {
        moves.retain(|mv| !request.excluded.contains(mv));
    }
    if request.candidates > 1 {
        moves.retain(|&mv| {
            let child = request.board.play(mv);
            let is_new = !seen.contains(&child);
            seen.extend(child.symmetries().into_iter().filter(|image| *image != child));
            is_new
        });
    }
    Ok(moves)
}

/// The wanted number of candidates: each of the `ranked` distinct moves, then those symmetric to it.
pub(crate) fn restore<B: Board>(
    request: &Request<'_, B>,
    ranked: impl Iterator<Item = Candidate<B::Move>>,
) -> Vec<Candidate<B::Move>> {
    if request.candidates <= 1 {
        return ranked.take(1).collect();
    }
    let board = &request.board;
    let with_copies = ranked.flat_map(|candidate| {
        let child = board.play(candidate.mv);
        let images = child.symmetries();
        let copies = board.moves().filter(|&mv| board.play(mv) != child).filter_map(|mv| {
            let symmetry = images.iter().position(|image| *image == board.play(mv))?;
            let mut copy = candidate.clone();
            (copy.mv, copy.continuation) = (mv, mirrored(child, &candidate.continuation, symmetry));
            Some(copy)
        });
        [vec![candidate.clone()], copies.collect()].concat()
    });
    with_copies.take(request.candidates).collect()
}

/// The image of the `line` from `board`, in the `symmetry` of that index.
fn mirrored<B: Board>(mut board: B, line: &[B::Move], symmetry: usize) -> Vec<B::Move> {
    let image = |board: &B| board.symmetries().get(symmetry).copied();
    let moves = line.iter().map_while(|&mv| {
        let before = image(&board)?;
        board = board.play(mv);
        let after = image(&board)?;
        before.moves().find(|&it| before.play(it) == after)
    });
    moves.collect()
}
