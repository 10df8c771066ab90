//! Reading games from a paste or a file.

use std::path::Path;

use anyhow::{Context as _, Result, ensure};
use othello_core::{Line, Record, text};

use crate::context::Context;
use crate::games::{GameFile, Tally};

pub const LONGEST: usize = 100_000;
/// The most games that are offered from one file.
pub const MOST_LISTED: usize = 20_000;

/// Reads one or more games in any format, or else moves that go on from `current`.
pub fn paste(context: &Context, pasted: &str, current: Option<&Line>) -> Result<Vec<Record>> {
    let read = || {
        ensure!(pasted.len() <= LONGEST, "the paste is over the limit of {LONGEST} bytes");
        let text = text::decode(pasted.as_bytes());
        let whole = GameFile::of_text(context, "the paste", &text).and_then(games);
        let continued = current.and_then(|current| {
            let mut line = current.clone();
            let is_wanted = whole.is_err() || current.position().parse_move(&text).is_ok();
            (is_wanted && line.play_transcript(&text).is_ok() && line != *current).then_some(line)
        });
        continued.map_or(whole, |line| Ok(vec![Record::anonymous(line)]))
    };
    read().context("not pasted")
}

pub fn file(context: &Context, path: &Path) -> Result<Vec<Record>> {
    games(GameFile::open(context, path)?)
}

/// The games of a file, of which there is at least one.
fn games(file: GameFile) -> Result<Vec<Record>> {
    let records: Vec<Record> = file.games(&mut Tally::default()).take(MOST_LISTED).collect();
    if records.is_empty() { Err(file.plain_errors().fault()) } else { Ok(records) }
}
