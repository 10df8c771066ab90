//! A table as the page draws it. `page/types.d.ts` describes the same parts for the script.

use othello_core::{Move, Position, Report, Score, ScoreKind, Side};
use othello_play::live::{Reviewed, squares};
use othello_play::words;
use serde_json::{Value, json};

use super::table::Table;

/// The parts of the view. Only those that change are sent.
pub fn parts(table: &Table<'_>) -> [(&'static str, Value); 8] {
    [
        ("game", game(table)),
        ("board", board(table)),
        ("status", status(table)),
        ("moves", moves(table)),
        ("thought", thought(table)),
        ("scores", scores(table)),
        ("review", json!(table.reviewed.as_ref().map(review))),
        ("saved", json!(table.saved)),
    ]
}

fn game(table: &Table<'_>) -> Value {
    let (game, plan) = (table.line().game(), &table.game.plan);
    let cells = squares::cells(game).map(|(square, column, row)| {
        json!({ "square": square, "name": game.square_name(square), "column": column, "row": row })
    });
    let players = Side::BOTH.map(|side| {
        json!({
            "name": table.game.record().players[side.index()].name,
            "limits": plan.engine(side).map(|spec| table.offer.own_limits(spec).to_string()),
        })
    });
    let near = plan.lone_person().unwrap_or(Side::Black);
    json!({
        "name": game.name(),
        "size": game.grid().size,
        "is_numbered": game.grid().numbered,
        "cells": cells.collect::<Vec<_>>(),
        "players": players,
        "seats": table.seats,
        "is_turned": squares::starts_at_top(game, near),
    })
}

fn board(table: &Table<'_>) -> Value {
    let position = table.position();
    let pieces = squares::cells(position.game()).filter_map(|(square, ..)| {
        let side = position.owner(square)?;
        Some(json!({ "square": square, "side": side, "is_king": position.is_king(square) }))
    });
    let last = table.game.record().plies().take(table.ply()).filter(|ply| !ply.is_pass()).last();
    let choices = match table.takes_moves() {
        true => squares::choices(position, &table.begun),
        false => Vec::new(),
    };
    let choices = choices
        .into_iter()
        .map(|square| json!({ "square": square, "takes": taken(position, &table.begun, square) }));
    json!({
        "ply": table.ply(),
        "side": position.side(),
        "pieces": pieces.collect::<Vec<_>>(),
        "counts": Side::BOTH.map(|side| position.count(side)),
        "last": last.map_or_else(Vec::new, |ply| ply.position.path(ply.mv)),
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
    let game = &table.game;
    let last = game.record().plies().take(table.ply()).last();
    json!({
        "verdict": game.verdict(),
        "winner": game.record().ending().and_then(|ending| ending.winner()),
        "opening": last.and_then(|ply| ply.opening),
        "takes_moves": table.takes_moves(),
        "is_thinking": game.search.is_some(),
        "is_paused": game.is_paused,
        "has_failed": game.fault.is_some(),
        "can_undo": game.plies_after_undo().is_some(),
    })
}

fn moves(table: &Table<'_>) -> Value {
    let moves = table.game.record().plies().map(|ply| {
        json!({
            "number": ply.number,
            "side": ply.position.side(),
            "text": ply.position.move_text(ply.mv),
            "is_pass": ply.is_pass(),
        })
    });
    moves.collect()
}

/// What an engine is thinking, or else what one thought of the last move that it played.
fn thought(table: &Table<'_>) -> Value {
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
            "line": position.move_texts(&report.pv()),
        })
    };
    let is_present = table.ply() == table.line().moves().len();
    let live = table.game.search.as_ref().and_then(|it| it.report.as_ref()).filter(|_| is_present);
    let played = table.game.record().plies().take(table.ply());
    let last = played.filter_map(|ply| Some((ply.position, ply.report?))).last();
    match (live, last) {
        (Some(report), _) => describe(table.position(), report, true),
        (None, Some((position, report))) => describe(position, report, false),
        (None, None) => Value::Null,
    }
}

fn scores(table: &Table<'_>) -> Value {
    if !table.shows_scores {
        return Value::Null;
    }
    let (position, scores) = (table.position(), &table.scores);
    let moves = scores.report().into_iter().flat_map(|report| {
        report.candidates.iter().map(move |it| {
            json!({
                "line": position.move_texts(&it.pv()),
                "path": position.path(it.mv),
                "score": words::score(it.score),
                "label": words::short_score(it.score),
                "kind": words::source(report.kind_of(it), it.depth),
                "opening": scores.openings.get(&it.mv),
                "is_best": it.score == report.score,
            })
        })
    });
    json!({
        "moves": moves.collect::<Vec<_>>(),
        "depth": scores.searched().map(|report| report.depth),
        "is_searching": scores.is_searching(),
        "has_failed": scores.fault.is_some(),
    })
}

fn review(reviewed: &Reviewed) -> Value {
    let (review, positions) = (&reviewed.review, reviewed.line.positions());
    let verdicts = review.verdicts.iter().zip(review.leads()).map(|(verdict, lead)| {
        let position = &positions[verdict.ply];
        json!({
            "ply": verdict.ply,
            "lead": lead,
            "loss": words::amount(verdict.loss),
            "is_mistake": verdict.is_mistake(),
            "best": position.path(verdict.best),
            "comment": words::comment(position, verdict),
        })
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
    json!({
        "plies": reviewed.line.moves().len(),
        "verdicts": verdicts.collect::<Vec<_>>(),
        "totals": totals,
        "counts_discs": review.counts_discs(),
        "is_running": reviewed.is_running(),
        "has_failed": reviewed.fault.is_some(),
    })
}
