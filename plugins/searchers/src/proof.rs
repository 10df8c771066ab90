//! Scores that are exact although the search stopped short of the end of the game.

use othello_core::value::DISC;
use othello_core::{Board, Candidate, Report, Request, Score, ScoreKind, SearchHooks};

/// The most positions that one proof visits. A longer one is left to the solve.
const MOST_NODES: u32 = 1 << 12;

/// Marks as exact each candidate that ends the game or forces a wipe-out, and the report too if no
/// other move can be better than its first.
pub(crate) fn mark_solved<B: SearchHooks>(request: &Request<'_, B>, report: &mut Report<B::Move>) {
    const EXACT: Option<ScoreKind> = Some(ScoreKind::Exact);
    let Report { candidates, kind, score, .. } = report;
    for candidate in
        candidates.iter_mut().filter(|it| *kind != ScoreKind::Exact && it.kind != EXACT)
    {
        if ends_the_game(request, candidate) || is_wipe_out(&request.board, candidate) {
            candidate.kind = EXACT;
        }
    }
    let solved = candidates.iter().take_while(|it| it.kind == EXACT).count();
    let is_unbeatable = matches!(score, Score::WinIn(_))
        || B::MAX_MARGIN.is_some_and(|most| *score == Score::Discs(most * DISC));
    if solved > 0 && (is_unbeatable || solved == request.board.moves().len()) {
        candidates.iter_mut().for_each(|it| it.kind = it.kind.or(Some(*kind)));
        *kind = ScoreKind::Exact;
    }
    candidates.iter_mut().for_each(|it| it.kind = it.kind.filter(|own| own != kind));
}

fn ends_the_game<B: Board>(request: &Request<'_, B>, candidate: &Candidate<B::Move>) -> bool {
    let after = request.board.play(candidate.mv);
    let is_drawn = || after.is_drawn(&[request.history, &[request.board]].concat());
    candidate.score != Score::Unknown
        && (after.moves().len() == 0 || B::HAS_DRAW_RULES && is_drawn())
}

/// Whether the candidate's line ends with the greatest margin, and the loser has no way out.
fn is_wipe_out<B: SearchHooks>(board: &B, candidate: &Candidate<B::Move>) -> bool {
    let (Some(most), Score::Discs(value)) = (B::MAX_MARGIN, candidate.score) else { return false };
    if value.abs() != most * DISC || B::HAS_DRAW_RULES {
        return false;
    }
    let (after, mut nodes) = (board.play(candidate.mv), MOST_NODES);
    let end = candidate.continuation.iter().fold(after, |board, &mv| board.play(mv));
    end.moves().len() == 0
        && (1..=candidate.continuation.len())
            .any(|plies| is_forced(&after, -value / DISC, plies, &mut nodes))
}

/// Whether the side that gains by it can force `result`, which is the mover's, within `plies`.
fn is_forced<B: Board>(board: &B, result: i32, plies: usize, nodes: &mut u32) -> bool {
    let mut moves = board.moves();
    *nodes = nodes.saturating_sub(1);
    if moves.len() == 0 {
        return board.result() == result;
    }
    if plies == 0 || *nodes == 0 {
        return false;
    }
    let forces = |mv| is_forced(&board.play(mv), -result, plies - 1, nodes);
    if result > 0 { moves.any(forces) } else { moves.all(forces) }
}
