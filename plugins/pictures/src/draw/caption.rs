//! The words around a picture.

use othello_core::Record;
use othello_core::text::printable;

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
    match record.brief_result() {
        Some(result) if is_last => result,
        _ if position.forced_pass().is_some() => format!("{} must pass", position.side()),
        _ => format!("{} to move", position.side()),
    }
}
