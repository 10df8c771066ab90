//! Reports and verdicts under the keys that `--json` and the Python package give them.

use othello_core::{BookValue, Candidate, Move, Position, Record, Report};
use serde_json::{Value, json};

use crate::review::{Review, Verdict};

/// The JSON object of a search in `position`.
pub fn report_json(position: &Position, report: &Report<Move>) -> Value {
    json!({
        "move": position.move_text(report.best),
        "score": report.score.number(),
        "unit": report.score.unit_name(),
        "kind": report.kind,
        "depth": report.logged_depth(),
        "nodes": report.nodes,
        "seconds": report.elapsed.as_secs_f64(),
        "pv": position.move_texts(&report.pv()),
    })
}

/// The moves that have a score of their own, best first.
pub fn candidates_json(position: &Position, report: &Report<Move>) -> Value {
    let object = |it: &Candidate<Move>| {
        let (mv, pv) = (position.move_text(it.mv), position.move_texts(&it.pv()));
        let (score, kind) = (it.score.number(), report.kind_of(it));
        let depth = it.depth.unwrap_or(report.depth);
        json!({ "move": mv, "score": score, "kind": kind, "depth": depth, "visits": it.visits, "pv": pv })
    };
    report.candidates.iter().map(object).collect()
}

/// What a book says of one move.
pub fn value_json(position: &Position, value: &BookValue) -> Value {
    let (mv, score, unit) =
        (position.move_text(value.mv), value.score.number(), value.score.unit_name());
    json!({ "move": mv, "score": score, "unit": unit, "depth": value.depth })
}

/// An object for each verdict on `record`, with what its file holds of the move.
pub fn verdicts_json(record: &Record, review: &Review) -> Vec<Value> {
    let plies: Vec<_> = record.plies().collect();
    let object = |verdict: &Verdict| {
        let (position, logged) = (plies[verdict.ply].position, plies[verdict.ply].report);
        json!({
            "number": verdict.number,
            "side": verdict.side,
            "player": record.players[verdict.side.index()].name,
            "move": position.move_text(verdict.played),
            "best": position.move_text(verdict.best),
            "loss": verdict.loss,
            "kind": verdict.kind,
            "depth": verdict.depth,
            "opening": verdict.opening,
            "score": verdict.played_score.number(),
            "best_score": verdict.best_score.number(),
            "unit": verdict.best_score.unit_name(),
            "pv": position.move_texts(&verdict.pv()),
            "logged": logged.map(|report| report_json(position, report)),
        })
    };
    review.verdicts.iter().map(object).collect()
}
