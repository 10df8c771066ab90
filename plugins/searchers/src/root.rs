//! The root moves and the report, which all searchers share.

use othello_core::random::derive;
use othello_core::{Board, Candidate, Error, Report, Request, Result, ScoreKind, SearchHooks};

use crate::proof;

/// The legal moves in an order drawn from the seed. A search that keeps the first of equal moves
/// thus breaks ties at random, and the same way for the same seed.
pub(crate) fn shuffled_moves<B: Board>(request: &Request<'_, B>) -> Result<Vec<B::Move>> {
    let mut moves: Vec<B::Move> = request.board.moves().collect();
    moves.sort_by_key(|&mv| derive(request.seed, B::encode(mv)));
    if moves.is_empty() { Err(game_over()) } else { Ok(moves) }
}

/// The report of a search of this `kind` that plays the first of the `ranked` moves.
pub(crate) fn report<B: SearchHooks>(
    request: &Request<'_, B>,
    ranked: Vec<Candidate<B::Move>>,
    kind: ScoreKind,
) -> Report<B::Move> {
    let mut report = Report::new(ranked[0].mv);
    (report.score, report.kind) = (ranked[0].score, kind);
    report.continuation.clone_from(&ranked[0].continuation);
    report.candidates = ranked;
    proof::mark_solved(request, &mut report);
    report
}

/// The answer to a request that has no legal move.
pub(crate) fn game_over() -> Error {
    Error::new("the game is already over")
}
