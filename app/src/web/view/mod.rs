//! A table as the page draws it. `page/types.d.ts` describes the same parts for the script.

mod panes;

use othello_core::{Move, Position, Report, Score, ScoreKind, Side};
use othello_play::drill::Stage;
use othello_play::live::plan::Plan;
use othello_play::live::{engines, squares};
use othello_play::words;
use serde_json::{Value, json};

use super::request::TimeControl;
use super::saved::Place;
use super::table::{Aside, Table};

/// The parts of the view. Only those that change are sent.
pub fn parts(table: &Table<'_>) -> [(&'static str, Value); 15] {
    let study = &table.study;
    [
        ("game", game(table)),
        ("board", board(table)),
        ("status", status(table)),
        ("clocks", clocks(table)),
        ("thought", thought(table)),
        ("aside", aside(table)),
        ("moves", panes::moves(study)),
        ("scores", panes::scores(table)),
        ("review", panes::review(study)),
        ("note", panes::note(study)),
        ("explorer", panes::explorer(table)),
        ("repertoire", panes::repertoire(study)),
        ("sheet", sheet(table)),
        ("saved", json!(table.saved)),
        ("place", json!(serde_json::to_string(&place(table)).ok())),
    ]
}

fn game(table: &Table<'_>) -> Value {
    let (game, plan) =
        (table.offer.host.game(), table.game.as_ref().map_or(&Plan::STUDY, |it| &it.plan));
    let cells = squares::cells(game).map(|(square, column, row)| {
        json!({ "square": square, "name": game.square_name(square), "column": column, "row": row })
    });
    let players = Side::BOTH.map(|side| {
        let about = plan.engine(side).map(|spec| {
            let (parts, limits) = (engines::parts(spec), table.offer.own_limits(spec));
            match engines::level(&table.offer.host, spec) {
                _ if plan.clock.is_some() && limits.depth.is_none() => parts,
                Some(level) => format!("{level}, {limits}"),
                None if parts == spec.name => limits.to_string(),
                None => format!("{parts}, {limits}"),
            }
        });
        json!({ "name": table.study.record.players[side.index()].name, "about": about })
    });
    let near = plan.lone_person().unwrap_or(Side::Black);
    json!({
        "name": game.name(),
        "size": game.grid().size,
        "is_numbered": game.grid().numbered,
        "can_mirror": game.grid().diagonals.is_some(),
        "cells": cells.collect::<Vec<_>>(),
        "players": players,
        "seats": table.game.as_ref().map(|_| table.offer.seats(plan)),
        "clock": plan.clock.map(TimeControl::of),
        "is_turned": squares::starts_at_top(game, near),
    })
}

fn board(table: &Table<'_>) -> Value {
    let line = table.line();
    let (position, numbers) = (line.position(), squares::numbers(&line));
    let stable = position.stable();
    let pieces = squares::cells(position.game()).filter_map(|(square, ..)| {
        Some(json!({
            // A piece that has begun to jump stands where it has got to.
            "square": if table.begun.first() == Some(&square) { table.begun.last() } else { Some(&square) },
            "side": position.owner(square)?,
            "is_king": position.is_king(square),
            "is_stable": stable >> square & 1 == 1,
            "number": numbers.iter().find(|it| it.0 == square).map(|it| it.1),
        }))
    });
    let choices = table.position_to_move_in().map(|it| squares::choices(&it, &table.begun));
    let choices = (choices.unwrap_or_default().into_iter())
        .map(|square| json!({ "square": square, "takes": taken(position, &table.begun, square) }));
    json!({
        "ply": line.moves().len(),
        "position": position.to_string(),
        "side": position.side(),
        "pieces": pieces.collect::<Vec<_>>(),
        "counts": Side::BOTH.map(|side| position.count(side)),
        "last": squares::last_path(&line),
        "begun": table.begun,
        "choices": choices.collect::<Vec<_>>(),
    })
}

/// The opponent's squares that pointing at `square` would take, if that makes a move whole.
fn taken(position: &Position, begun: &[u8], square: u8) -> Vec<u8> {
    let mv = squares::point(position, &mut begun.to_vec(), square).ok().flatten();
    let Some(after) = mv.and_then(|mv| position.play(mv)) else { return Vec::new() };
    let opponent = Some(!position.side());
    let all = squares::cells(position.game()).map(|cell| cell.0);
    all.filter(|&it| position.owner(it) == opponent && after.owner(it) != opponent).collect()
}

fn status(table: &Table<'_>) -> Value {
    let (study, game) = (&table.study, table.game.as_ref());
    let line = study.line_so_far();
    let ending = study.ending();
    let pass = study.ply.checked_sub(1).filter(|&ply| othello_play::lines::is_pass(&line, ply));
    let passer = table
        .game_on_board()
        .map_or(pass.map(|ply| line.positions()[ply].side()), |it| it.passer());
    json!({
        "verdict": ending.as_ref().map(|it| it.text(line.position())),
        "winner": ending.and_then(|it| it.winner()),
        "remark": words::ending_note(&line).or(passer.map(|side| words::pass(side) + ".")),
        "opening": study.opening(),
        "tab": study.tab,
        "takes_moves": table.position_to_move_in().is_ok(),
        "is_at_end": study.is_at_end(),
        "fork": study.fork(),
        "can_promote": study.fork().is_some() && !study.record.is_attributed(),
        "is_playing": game.is_some_and(|it| !it.is_over()),
        "is_thinking": game.is_some_and(|it| it.search.is_some()),
        "is_paused": game.is_some_and(|it| it.is_paused),
        "has_failed": game.is_some_and(|it| it.fault.is_some()),
        "can_undo": table.can_undo(),
        "store_fault": table.store_fault,
    })
}

/// Each side's milliseconds, and the side whose clock runs.
fn clocks(table: &Table<'_>) -> Value {
    let Some(game) = table.game.as_ref().filter(|it| it.plan.clock.is_some()) else {
        return Value::Null;
    };
    let left = Side::BOTH.map(|side| game.driver.clock(side).map(|it| it.remaining.as_millis()));
    let running = game.running_clock().filter(|_| table.aside.is_none());
    json!({ "left": left, "running": running.map(|_| game.position().side()) })
}

/// What an engine is thinking, or else what one thought of the last move that it played.
fn thought(table: &Table<'_>) -> Value {
    let study = &table.study;
    let is_secret =
        table.game.as_ref().is_some_and(|it| it.keeps_line_secret()) && !study.shows_scores;
    let describe = |position: &Position, report: &Report<Move>, is_live: bool| {
        json!({
            "side": position.side(),
            "is_live": is_live,
            "is_book": report.kind == ScoreKind::Book,
            "has_score": report.score != Score::Unknown,
            "square": position.path(report.best).last(),
            "score": words::score(report.score),
            "kind": words::kind(report.kind),
            "depth": words::depth(report),
            "nodes": words::count(report.nodes),
            "seconds": report.elapsed.as_secs_f64(),
            "line": position.move_texts(&report.pv()[..if is_secret { 1 } else { report.pv().len() }]),
            "is_secret": is_secret,
        })
    };
    let live = table.game_on_board().and_then(|it| it.search.as_ref()?.report.as_ref());
    let played = study.record.plies().take(study.fork().unwrap_or(usize::MAX).min(study.ply));
    let last = played.filter_map(|ply| Some((ply.position, ply.report?))).last();
    match (live, last) {
        (Some(report), _) => describe(study.position(), report, true),
        (None, Some((position, report))) => describe(position, report, false),
        (None, None) => Value::Null,
    }
}

fn aside(table: &Table<'_>) -> Value {
    let drill = match &table.aside {
        None => return Value::Null,
        Some(Aside::Editor(_)) => return json!({ "kind": "editor" }),
        Some(Aside::Drill(drill, _)) => drill,
    };
    let (stage, text) = match &drill.stage {
        Stage::Preparing => ("preparing", "Preparing the next position…".to_owned()),
        Stage::Asking => ("asking", drill.task().to_owned()),
        Stage::Answered(_) => ("grading", "Grading…".to_owned()),
        Stage::Graded(grade) => {
            (if grade.is_right { "right" } else { "missed" }, grade.comment(&drill.question))
        }
        Stage::Finished => ("finished", "Done".to_owned()),
        Stage::Failed(cause) => ("failed", table.told(cause).to_owned()),
    };
    let path = |mv| drill.question.line.position().path(mv);
    let grade = if let Stage::Graded(grade) = &drill.stage { Some(grade) } else { None };
    json!({
        "kind": "drill",
        "title": drill.question.title,
        "stage": stage,
        "text": text,
        "tally": drill.tally(),
        "best": grade.map(|it| path(it.best)),
        "wrong": grade.filter(|it| !it.is_right).and_then(|it| it.answer).map(path),
    })
}

fn sheet(table: &Table<'_>) -> Value {
    let Some(overview) = &table.overview else { return Value::Null };
    let mut sheet = json!(overview.sheet);
    sheet["is_busy"] = overview.is_busy().into();
    sheet["fault"] = overview.fault.as_deref().map(|cause| table.told(cause)).into();
    sheet
}

fn place(table: &Table<'_>) -> Place {
    let study = &table.study;
    Place {
        line: (!study.is_at_end()).then(|| study.line.transcript()),
        ply: study.ply,
        begun: table.begun.clone(),
        tab: Some(study.tab),
        shows_scores: study.shows_scores,
        is_reviewing: study.is_reviewing(),
        filter: table.filter.clone(),
        drill: if let Some(Aside::Drill(_, course)) = &table.aside {
            Some(course.clone())
        } else {
            None
        },
        edited: matches!(table.aside, Some(Aside::Editor(_))).then(|| table.position().to_string()),
    }
}
