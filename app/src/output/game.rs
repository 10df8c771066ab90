//! What `selfplay` and `play --plain` say alike at the end of a game.

use othello_core::text::path_text;
use othello_core::{Ending, Record};
use othello_host::game_files::logs;
use othello_host::{Host, warn};

/// How the game ended, as a sentence.
pub fn result(record: &Record, ending: &Ending) -> String {
    match ending {
        Ending::Resigned(loser) => format!("{loser} resigns. {} wins.", !*loser),
        _ => ending.text(record.line().position()) + ".",
    }
}

/// Writes the logs of a game that has begun, and says where they are.
pub fn save(host: &Host, record: &Record) {
    let has_begun = !record.line().moves().is_empty() || record.ending().is_some();
    if !has_begun || super::reader_has_left() {
        return;
    }
    let saved = logs::save(host, record);
    saved.warnings.iter().for_each(warn);
    let paths: Vec<String> = saved.paths.iter().map(|path| path_text(path)).collect();
    if !paths.is_empty() {
        super::notice(format_args!("Saved {}", paths.join(", ")));
    }
}
