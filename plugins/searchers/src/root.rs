//! The moves that a search chooses among.

use othello_core::random::derive;
use othello_core::{Board, Candidate, Error, Report, Request, Result};

/// The legal moves in an order drawn from the seed. A search that keeps the first of equal moves
/// thus breaks ties at random, and the same way for the same seed.
pub(crate) fn shuffled_moves<B: Board>(request: &Request<'_, B>) -> Result<Vec<B::Move>> {
    let mut moves: Vec<B::Move> = request.board.moves().collect();
    moves.sort_by_key(|&mv| derive(request.seed, B::encode(mv)));
    if moves.is_empty() { Err(game_over()) } else { Ok(moves) }
}

/// The report that plays the first of the `ranked` moves.
pub(crate) fn report<M: Copy>(ranked: Vec<Candidate<M>>) -> Report<M> {
    let mut report = Report::new(ranked[0].mv);
    report.score = ranked[0].score;
    report.continuation.clone_from(&ranked[0].continuation);
    report.candidates = ranked;
    report
}

/// The answer to a request that has no legal move.
pub(crate) fn game_over() -> Error {
    Error::new("the game is already over")
}
