//! The upper-case lines that the flags for scripts print.

use othello_core::{Move, Ply, Position, Report, Score, ScoreKind, Side};
use othello_play::words;

pub fn search_line(position: &Position, report: &Report<Move>) -> String {
    format!("MOVE {}", thought(position, report))
}

pub fn ply_line(ply: &Ply<'_>) -> String {
    let side = ply.position.side().letter();
    let Some(report) = ply.report else { return format!("PASS {side}") };
    let (thought, opening) = (thought(ply.position, report), words::opening(ply.opening));
    format!("MOVE {} {side} {thought} OPENING {opening}", ply.number)
}

pub fn result_line(position: &Position) -> String {
    format!("RESULT BLACK {} WHITE {}", position.count(Side::Black), position.count(Side::White))
}

fn thought(position: &Position, report: &Report<Move>) -> String {
    let mv = position.move_text(report.best).to_uppercase();
    // Scores in these lines are whole numbers, and that of a book move is 0.
    let scale = match report.score {
        _ if report.kind == ScoreKind::Book => 0.0,
        Score::WinRate(_) => 100.0,
        _ => 1.0,
    };
    let score = (report.score.number() * scale).round() as i64;
    format!("{mv} SCORE {score} DEPTH {} NODES {}", report.logged_depth(), report.nodes)
}
