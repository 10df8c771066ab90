//! What a study knows of the position on the board, pane by pane.

use othello_core::{Annotation, Side};
use othello_play::drill::Stage;
use othello_play::lines::is_pass;
use othello_play::live::Scores;
use othello_play::study::Study;
use othello_play::words::{self, Quality};
use serde_json::{Value, json};

use crate::web::table::{Aside, Table};

/// The line on the screen. Each move has the others that were tried in its place, and a last item
/// with no move has those that go on past the end of a real game.
pub fn moves(study: &Study) -> Value {
    let (moves, positions, mut number) = (study.line.moves(), study.line.positions(), 0);
    let item = |ply: usize| {
        let (position, mv) = (&positions[ply], moves.get(ply));
        let mut others = study.record.continuations(&moves[..ply]);
        others.retain(|other| Some(other) != mv);
        let annotation = mv.and_then(|_| study.record.annotation(&moves[..=ply]));
        let verdict = mv.and(study.reviewed()).and_then(|it| it.verdict(&study.line, ply));
        number += usize::from(!is_pass(&study.line, ply));
        (mv.is_some() || !others.is_empty()).then(|| {
            json!({
                "number": number,
                "side": position.side(),
                "text": mv.map(|&mv| position.move_text(mv)),
                "is_pass": is_pass(&study.line, ply),
                "sign": annotation.and_then(Annotation::sign),
                "has_comment": annotation.is_some_and(|it| !it.comment.is_empty() || !it.preface.is_empty()),
                "loss": verdict.filter(|it| it.is_mistake()).map(|it| words::amount(it.loss)),
                "others": others.iter().map(|&mv| position.move_text(mv)).collect::<Vec<_>>(),
            })
        })
    };
    (0..=moves.len()).filter_map(item).collect()
}

/// The study's scores, or a drill's once its answer is graded.
pub fn scores(table: &Table<'_>) -> Value {
    let (position, own) = (table.position(), &table.study.scores);
    let (report, scores) = match &table.aside {
        Some(Aside::Drill(drill, _)) if matches!(drill.stage, Stage::Graded(_)) => {
            (drill.report.as_ref(), None)
        }
        None if table.study.shows_scores => (own.report(), Some(own)),
        _ => return Value::Null,
    };
    let moves = report.into_iter().flat_map(|report| {
        report.candidates.iter().map(move |it| {
            json!({
                "line": position.move_texts(&it.pv()),
                "path": position.path(it.mv),
                "score": words::score(it.score),
                "label": words::short_score(it.score),
                "kind": words::own_kind(report, it),
                "opening": scores.and_then(|scores| scores.openings.get(&it.mv)),
                "quality": Quality::of(it.score, report.score),
            })
        })
    });
    json!({
        "moves": moves.collect::<Vec<_>>(),
        "kind": report.map(words::scores),
        "depth": scores.and_then(Scores::depth),
        "is_searching": scores.is_some_and(|it| it.is_searching()),
        "has_failed": scores.is_some_and(|it| it.fault.is_some()),
    })
}

pub fn review(study: &Study) -> Value {
    let Some(reviewed) = study.reviewed() else { return Value::Null };
    let review = &reviewed.review;
    let verdicts = review.verdicts.iter().zip(review.leads()).map(|(verdict, lead)| {
        let (loss, is_mistake) = (words::amount(verdict.loss), verdict.is_mistake());
        json!({ "ply": verdict.ply, "number": verdict.number, "lead": lead, "loss": loss, "is_mistake": is_mistake })
    });
    let totals = Side::BOTH.map(|side| {
        let totals = review.totals(side);
        json!({
            "loss": words::amount(totals.loss),
            "mistakes": totals.mistakes,
            "best_moves": totals.best_moves,
            "moves": totals.moves,
        })
    });
    let position = study.position();
    let here = study.verdict().map(|verdict| {
        json!({
            "comment": words::comment(position, verdict),
            "played": position.path(verdict.played),
            "best": position.path(verdict.best),
            "better": (verdict.best != verdict.played).then(|| position.move_text(verdict.best)),
            "is_mistake": verdict.is_mistake(),
        })
    });
    json!({
        "plies": reviewed.line.moves().len(),
        "ply": study.ply_in(reviewed),
        "scale": review.scale(),
        "verdicts": verdicts.collect::<Vec<_>>(),
        "here": here,
        "totals": totals,
        "counts_discs": review.counts_discs(),
        "percent": reviewed.percent(),
        "level": reviewed.level(),
        "is_of_line": reviewed.line == study.line,
        "can_deepen": study.can_deepen(),
        "is_running": reviewed.is_running(),
        "has_failed": reviewed.fault.is_some(),
    })
}

/// What has been written of the last move on the board.
pub fn note(study: &Study) -> Value {
    let annotation = study.annotation().cloned().unwrap_or_default();
    json!({
        "comment": annotation.comment,
        "preface": annotation.preface,
        "sign": annotation.sign(),
        "imposed": study.imposed(),
    })
}

pub fn explorer(table: &Table<'_>) -> Value {
    let (study, archives) = (&table.study, &table.study.kit.archives);
    let here: usize = study.branches.iter().flatten().map(|branch| branch.games.len()).sum();
    let branches = study.branches.iter().flatten().map(|branch| {
        json!({
            "move": study.position().move_text(branch.moves[0]),
            "games": branch.games.len(),
            "share": words::percent(branch.games.len() as f64 / here as f64),
            "score": branch.score().map(words::percent),
            "discs": branch.mean_margin().map(|margin| words::signed(margin, 1)),
            "players": &branch.players[..branch.players.len().min(3)],
        })
    });
    json!({
        "has_files": !archives.paths().is_empty(),
        "is_private": table.home.is_private,
        "filter": table.filter,
        "only": archives.filter().to_string(),
        "games": archives.ready().and_then(Result::ok).map(|it| it.text()),
        "fault": archives.ready().and_then(Result::err),
        "here": here,
        "branches": branches.collect::<Vec<_>>(),
    })
}

pub fn repertoire(study: &Study) -> Value {
    let standings = match &study.standings {
        None => return Value::Null,
        Some(Err(cause)) => return json!({ "standings": [], "fault": cause }),
        Some(Ok(standings)) => standings,
    };
    let standings = standings.iter().map(|standing| {
        let choices = standing.choices.iter().map(|it| {
            json!({
                "move": study.position().move_text(it.mv),
                "state": it.state,
                "value": it.value.map(words::score),
                "share": words::percent(it.share),
                "games": it.games,
            })
        });
        json!({ "side": standing.side, "choices": choices.collect::<Vec<_>>() })
    });
    let last =
        study.last_mark().map(|(side, is_marked)| json!({ "side": side, "is_marked": is_marked }));
    json!({ "standings": standings.collect::<Vec<_>>(), "last": last })
}
