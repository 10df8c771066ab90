//! Reading pasted text as a game.

use anyhow::{Context as _, Result, ensure};
use othello_core::{Line, Record, text};

use super::plan::Plan;
use crate::context::Context;
use crate::games::GameFile;

const LONGEST: usize = 100_000;

/// Reads a game in any format, or else moves that go on from `current`.
pub fn read(context: &Context, pasted: &str, current: Option<&Line>) -> Result<Record> {
    let read = || {
        ensure!(pasted.len() <= LONGEST, "the paste is over the limit of {LONGEST} bytes");
        let text = text::decode(pasted.as_bytes());
        let whole = GameFile::of_text(context, "the paste", &text)
            .and_then(|file| file.plain_errors().game(0));
        let continued = current.and_then(|current| {
            let mut line = current.clone();
            let is_wanted = whole.is_err() || current.position().parse_move(&text).is_ok();
            (is_wanted && line.play_transcript(&text).is_ok() && line != *current).then_some(line)
        });
        continued.map_or(whole, |line| Ok(Plan::STUDY.record(line)))
    };
    read().context("not pasted")
}
