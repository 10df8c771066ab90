//! Whether an answer is right.

use othello_core::value::DISC;
use othello_core::{Book, Candidate, Move, Report, Score, ScoreKind};

use crate::store::{Kind, Question};
use crate::{book, words};

/// The discs by which an answer may trail the best, when the scores are only estimates.
const TOLERANCE: f64 = 1.0;

pub struct Grade {
    /// What was played, unless the answer was asked for.
    pub answer: Option<Move>,
    pub best: Move,
    pub is_right: bool,
    /// Whether every move is right, so that the question does not count.
    pub is_trivial: bool,
    /// How far the answer's score is from the best one's.
    loss: Option<Score>,
}

impl Grade {
    pub(super) fn new(question: &Question, report: &Report<Move>, answer: Option<Move>) -> Self {
        let Question { kind, expected, line, .. } = question;
        // A file's answers outrank an estimate, but may leave out a move that is just as good.
        let trusts_report =
            *kind == Kind::Best && (expected.is_empty() || report.kind == ScoreKind::Exact);
        let is_right = |mv| expected.contains(&mv) || trusts_report && is_as_good(report, mv);
        let loss = answer.filter(|_| trusts_report).and_then(|mv| shortfall(report, mv));
        Self {
            answer,
            best: expected.first().copied().unwrap_or(report.best),
            is_right: answer.is_some_and(is_right),
            is_trivial: line.position().moves().into_iter().all(is_right),
            loss,
        }
    }

    /// The grade in words.
    pub fn comment(&self, question: &Question) -> String {
        let text = |mv| question.line.position().move_text(mv);
        let best = text(self.best);
        let own: Vec<_> = question.expected.iter().map(|&mv| text(mv)).collect();
        let own = if own.is_empty() { best.clone() } else { own.join(" or ") };
        let Some(answer) = self.answer.map(text) else { return format!("The move is {own}") };
        let loss = self.loss.map(|it| words::amount(it.number())).filter(|it| it != "0");
        match (self.is_right, question.kind, loss) {
            _ if self.is_trivial => "Every move is as good here, so this does not count".to_owned(),
            (true, _, Some(loss)) => format!("Right: {answer} is within {loss} of {best}"),
            (true, ..) => format!("Right: {answer}"),
            (false, Kind::Opening, _) => {
                format!("Missed: the opening goes on {best}, not {answer}")
            }
            (false, Kind::Winning, _) => format!("Missed: only {best} wins, not {answer}"),
            (false, Kind::Repertoire, _) => format!("Missed: you play {own} here, not {answer}"),
            (false, _, Some(loss)) => format!("Missed: {answer} loses {loss}; best is {best}"),
            (false, _, None) => format!("Missed: best is {best}, not {answer}"),
        }
    }
}

pub(super) fn is_as_good(report: &Report<Move>, mv: Move) -> bool {
    let slack = if report.kind == ScoreKind::Heuristic { TOLERANCE } else { 0.0 };
    mv == report.best
        || report.candidates.iter().any(|it| it.mv == mv && it.score == report.score)
        || matches!(shortfall(report, mv), Some(loss @ Score::Discs(_)) if loss.number() <= slack)
}

/// How far the score of `mv` is below the best, if the two count the same thing.
fn shortfall(report: &Report<Move>, mv: Move) -> Option<Score> {
    match (report.score, report.candidates.iter().find(|it| it.mv == mv)?.score) {
        (Score::Discs(best), Score::Discs(score)) => Some(Score::Discs(best - score)),
        (Score::Points(best), Score::Points(score)) => Some(Score::Points(best - score)),
        _ => None,
    }
}

/// The scores to show that need no search: those of the question's file, or the book's for a line
/// that is learned by heart.
pub(super) fn known_report(question: &Question, book: Option<&dyn Book>) -> Option<Report<Move>> {
    if matches!(question.kind, Kind::Opening | Kind::Repertoire) {
        return book::report(book?, question.line.position()).ok()?;
    }
    let scored = |&(mv, result): &(Move, i32)| Candidate::new(mv, Score::Discs(result * DISC));
    let mut candidates: Vec<_> = question.results.iter().map(scored).collect();
    candidates.sort_by(|a, b| b.score.number().total_cmp(&a.score.number()));
    let mut report = Report::new(candidates.first()?.mv);
    (report.score, report.kind) = (candidates[0].score, ScoreKind::Exact);
    report.candidates = candidates;
    Some(report)
}
