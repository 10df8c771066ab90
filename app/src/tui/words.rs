//! Results and scores in words, the same on every screen.

use othello_core::{Ending, Move, Position, Report, Score, ScoreKind, Side};

/// How a game ended in `position`.
pub fn verdict(ending: &Ending, position: &Position) -> String {
    let count = |side: Side| format!("{}-{}", position.count(side), position.count(!side));
    let has_margin = position.game().has_margin();
    match (ending.winner(), ending) {
        (None, _) if has_margin => format!("A draw, {}", count(Side::Black)),
        (None, _) => "A draw".to_owned(),
        (Some(winner), Ending::Resigned(loser)) => format!("{winner} wins: {loser} resigned"),
        (Some(winner), Ending::Forfeited(loser, why)) => format!("{winner} wins: {loser} {why}"),
        (Some(winner), Ending::Played(outcome)) if has_margin => {
            format!("{winner} wins {} ({:+})", count(winner), outcome.result(winner))
        }
        (Some(winner), _) => format!("{winner} wins"),
    }
}

pub fn hint(position: &Position, report: &Report<Move>) -> String {
    let (mv, score) = (position.move_text(report.best), score(report.score));
    format!("Hint: {mv} ({score}, {})", kind(report.kind))
}

pub fn kind(kind: ScoreKind) -> String {
    match kind {
        ScoreKind::Heuristic => "estimate".to_owned(),
        kind => kind.to_string(),
    }
}

/// A score to a tenth of a disc at most: no estimate is finer than that.
pub fn score(score: Score) -> String {
    match score {
        Score::Discs(_) if score.number().fract() != 0.0 => format!("{:+.1}", score.number()),
        score => score.to_string(),
    }
}

/// An amount with no sign, to a tenth at most.
pub fn amount(amount: f64) -> String {
    format!("{}", (amount.abs() * 10.0).round() / 10.0)
}
