//! Game logs and exchange formats: `log`, `txt` and `csv` for every game, and GGF for Othello.

mod csv;
pub mod ggf;
mod log;
mod txt;

use othello_core::Record;

/// The most characters of a name or a reason that a log keeps.
const LONGEST_TEXT: usize = 500;

/// When the game began, in local time.
fn date(record: &Record) -> String {
    let started = jiff::ZonedDateTime::try_from(record.started);
    started.map(|time| time.strftime("%Y-%m-%d %H:%M:%S").to_string()).unwrap_or_default()
}
