//! What must be true of any report.

use othello_core::value::DISC;
use othello_core::{Line, Move, Outcome, Position, Report, Result, Score, ScoreKind, Side};

/// The most moves left in a position whose exact score is worked out again.
pub(crate) const SOLVABLE: u32 = 6;

pub(crate) fn verify(line: &Line, report: &Report<Move>) -> Result<()> {
    let position = line.position();
    verify_line(position, report.best, &report.continuation, report.score)?;
    for (index, candidate) in report.candidates.iter().enumerate() {
        verify_line(position, candidate.mv, &candidate.continuation, candidate.score)?;
        let is_new = report.candidates[..index].iter().all(|other| other.mv != candidate.mv);
        ensure!(is_new, "{} is a candidate twice", position.move_text(candidate.mv));
    }
    let first = report.candidates.first().map_or(report.best, |candidate| candidate.mv);
    ensure!(first == report.best, "the first candidate is not the move that it plays");
    Ok(())
}

/// A report that calls itself exact has the true score, and a move that keeps it.
pub(crate) fn verify_exact(position: &Position, report: &Report<Move>) -> Result<()> {
    if report.kind != ScoreKind::Exact {
        return Ok(());
    }
    let truth = solve(position);
    let claim = report.score;
    let is_true = match claim {
        Score::Discs(margin) => margin == truth * DISC,
        Score::WinRate(rate) => rate == f64::from(truth.signum() + 1) / 2.0,
        Score::Unknown => false,
        _ => claim.number().partial_cmp(&0.0) == Some(truth.cmp(&0)),
    };
    ensure!(is_true, "it calls {claim} exact, but perfect play gives {truth:+}");
    let kept = position.play(report.best).map_or(truth, |child| -solve(&child));
    let is_kept = match claim {
        Score::Discs(_) => kept == truth,
        _ => kept.signum() == truth.signum(),
    };
    ensure!(is_kept, "{} gives {kept:+}, not {truth:+}", position.move_text(report.best));
    Ok(())
}

/// A win or a loss that is announced within a few plies can be forced within them.
pub(crate) fn verify_forced(line: &Line, report: &Report<Move>) -> Result<()> {
    let side = line.position().side();
    let (winner, plies) = match report.score {
        Score::WinIn(plies @ ..=SOLVABLE) => (side, plies),
        Score::LossIn(plies @ ..=SOLVABLE) => (!side, plies),
        _ => return Ok(()),
    };
    let mut line = line.clone();
    ensure!(forces(&mut line, winner, plies), "it announces a {}, but there is none", report.score);
    let text = line.position().move_text(report.best);
    line.play(report.best)?;
    let is_kept = forces(&mut line, winner, plies.saturating_sub(1));
    ensure!(is_kept, "{text} does not lead to its {}", report.score);
    Ok(())
}

fn forces(line: &mut Line, winner: Side, plies: u32) -> bool {
    let outcome = line.outcome();
    if outcome.is_some() || plies == 0 {
        return outcome.and_then(Outcome::winner) == Some(winner);
    }
    let (position, length) = (*line.position(), line.moves().len());
    let mut wins = position.moves().into_iter().map(|mv| {
        let is_won = line.play(mv).is_ok() && forces(line, winner, plies - 1);
        line.truncate(length);
        is_won
    });
    if position.side() == winner { wins.any(|it| it) } else { wins.all(|it| it) }
}

fn verify_line(start: &Position, mv: Move, continuation: &[Move], score: Score) -> Result<()> {
    let moves = [&[mv], continuation].concat();
    let legal = start.move_texts(&moves);
    ensure!(legal.len() == moves.len(), "its line has an illegal move after `{}`", legal.join(" "));
    let is_sane = match score {
        Score::WinRate(rate) => (0.0..=1.0).contains(&rate),
        Score::Discs(_) => start.game().has_margin(),
        _ => score.number().abs() <= f64::from(othello_core::value::INFINITY),
    };
    ensure!(is_sane, "the score {score} makes no sense");
    Ok(())
}

fn solve(position: &Position) -> i32 {
    let children = position.moves().into_iter().filter_map(|mv| position.play(mv));
    let best = children.map(|child| -solve(&child)).max();
    let result = || Some(Line::new(*position).outcome()?.result(position.side()));
    best.or_else(result).unwrap_or(0)
}
