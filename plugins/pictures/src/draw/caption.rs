//! The words around a picture.

use othello_core::text::printable;
use othello_core::{Ending, Record, Side};

pub fn players(record: &Record) -> String {
    let [black, white] = record.players.each_ref().map(|player| printable(&player.name, 60));
    format!("{black} – {white}")
}

/// The event, the year and the opening after `plies` moves, as far as they are known.
pub fn details(record: &Record, plies: usize) -> String {
    let start = record.known_start().and_then(|time| jiff::Timestamp::try_from(time).ok());
    let year =
        start.map(|it| it.strftime("%Y").to_string()).filter(|it| !record.event.contains(it));
    let opening = record.plies().take(plies).last().and_then(|ply| ply.opening);
    let parts = [Some(record.event.trim()), year.as_deref(), opening];
    parts.into_iter().flatten().filter(|part| !part.is_empty()).collect::<Vec<_>>().join(" · ")
}

/// The last move of the first `plies`, such as `12. f5`.
pub fn last_move(record: &Record, plies: usize) -> String {
    match record.plies().take(plies).last() {
        None => String::new(),
        Some(ply) if ply.is_pass() => format!("{} passes", ply.position.side()),
        Some(ply) => format!("{}. {}", ply.number, ply.position.move_text(ply.mv)),
    }
}

/// The number of that move, such as `Move 12`.
pub fn move_number(record: &Record, plies: usize) -> String {
    let last = record.plies().take(plies).filter(|ply| !ply.is_pass()).last();
    last.map(|ply| format!("Move {}", ply.number)).unwrap_or_default()
}

/// How the game stands after `plies` moves: its result, or whose turn it is.
pub fn state(record: &Record, plies: usize) -> String {
    let (position, is_last) =
        (record.line().positions()[plies], plies == record.line().moves().len());
    let by_margin = |for_black: i32| {
        let winner = if for_black > 0 { Side::Black } else { Side::White };
        match for_black.unsigned_abs() {
            0 => "Draw".to_owned(),
            margin if position.game().has_margin() => format!("{winner} wins by {margin}"),
            _ => format!("{winner} wins"),
        }
    };
    match (record.ending(), record.margin()) {
        (Some(Ending::Resigned(loser)), _) if is_last => format!("{loser} resigns"),
        (Some(Ending::Forfeited(loser, _)), _) if is_last => format!("{loser} forfeits"),
        (_, Some(margin)) if is_last => by_margin(margin),
        _ if position.forced_pass().is_some() => format!("{} must pass", position.side()),
        _ => format!("{} to move", position.side()),
    }
}
