//! What `search`, `selfplay` and `solve` print alike.

use std::io;

use othello_core::value::DISC;
use othello_core::{Candidate, Line, Move, Outcome, Position, Report, Score, ScoreKind};
use serde_json::{Value, json};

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
        json!({ "move": mv, "score": score, "kind": kind, "visits": it.visits, "pv": pv })
    };
    report.candidates.iter().map(object).collect()
}

/// The score of a `position` in which the game is over.
pub fn final_score(position: &Position, outcome: Outcome) -> Score {
    match outcome.result(position.side()) {
        margin if position.game().has_margin() => Score::Discs(margin * DISC),
        sign => Score::Outcome(sign as i8),
    }
}

/// What stands for a search's object once the game is over.
pub fn finished_json(score: Score, outcome: Outcome) -> Value {
    json!({
        "move": null,
        "score": score.number(),
        "unit": score.unit_name(),
        "kind": ScoreKind::Exact,
        "depth": 0,
        "nodes": 0,
        "seconds": 0.0,
        "pv": [],
        "winner": outcome.winner(),
    })
}

/// Says in a search's JSON `object` whose turn it is, and whether the other side had to pass.
pub fn add_turn(object: &mut Value, game: &Line) {
    object["side"] = json!(game.position().side());
    object["after_pass"] = json!(ends_with_pass(game));
}

/// Announces the forced pass that `game` ends with, if any.
pub fn pass_before(game: &Line) -> io::Result<()> {
    if !ends_with_pass(game) {
        return Ok(());
    }
    super::line(format_args!("{} has no move and passes.", !game.position().side()))
}

fn ends_with_pass(game: &Line) -> bool {
    game.moves().last().is_some_and(|&mv| game.position().is_pass(mv))
}
