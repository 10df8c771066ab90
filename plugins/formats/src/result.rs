//! Results as SGF spells them: `B+12`, `0`, `W+Resign`.

use othello_core::{Ending, Record, Side};

pub fn text(record: &Record) -> Option<String> {
    let (loser, how) = match record.ending() {
        Some(Ending::Resigned(loser)) => (loser, "Resign"),
        Some(Ending::Forfeited(loser, reason)) if reason.contains("time") => (loser, "Time"),
        Some(Ending::Forfeited(loser, _)) => (loser, "Forfeit"),
        _ => {
            return record.margin().map(|margin| match margin {
                0 => "0".to_owned(),
                1.. => format!("B+{margin}"),
                _ => format!("W+{}", -margin),
            });
        }
    };
    Some(format!("{}+{how}", (!loser).letter()))
}

/// Ends a game that stops early as `text` says. The board outranks it.
pub fn read(record: &mut Record, text: &str) {
    let text = text.to_lowercase();
    if record.ending().is_some() {
        return;
    }
    let (loser, sign, how) = match text.split_once('+') {
        Some(("b", how)) => (Side::White, 1, how),
        Some(("w", how)) => (Side::Black, -1, how),
        _ => return record.awarded = matches!(&*text, "0" | "draw").then_some(0),
    };
    match how.parse::<f64>() {
        Ok(margin @ 0.0..=64.0) => record.awarded = Some(sign * margin.round() as i32),
        _ if how.starts_with('t') => record.forfeit(loser, "out of time"),
        _ if how.starts_with('f') => record.forfeit(loser, "a fault"),
        _ => record.resign(loser),
    }
}
