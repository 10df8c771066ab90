//! Writing many games in one format.

use std::io;

use super::{Input, LeftOut, Tally, exporter};
use crate::{Host, Result, ensure, warn};

pub struct Converted {
    /// How many were written.
    pub games: usize,
    pub tally: Tally,
    /// Whether everything that was read was written too.
    pub is_whole: bool,
}

/// Hands each game to `write` in `format`, and warns of all that is left out. If both the format
/// and the `input` are faulty, the error is about the one that explains more.
pub fn convert(
    host: &Host,
    input: Result<Input>,
    format: &str,
    mut write: impl FnMut(&[u8]) -> io::Result<()>,
) -> Result<Converted> {
    let exporter = exporter(host, format).map_err(|cause| {
        input
            .as_ref()
            .ok()
            .filter(|it| it.file().is_some() && it.is_of_other_game())
            .map_or(cause, Input::fault)
    })?;
    let (input, mut written, mut left_out) = (input?, 0, LeftOut::default());
    let (count, tally) = input.each(|record| {
        let mut bytes = Vec::new();
        let appended = exporter.export_another(&record, &mut bytes);
        if appended.is_ok() && bytes.is_empty() {
            return Ok(());
        }
        if written == 0 {
            bytes.clear();
            exporter.export(&record, &mut bytes)?;
        } else {
            appended?;
        }
        left_out.add(&*exporter, &record);
        written += 1;
        Ok(write(&bytes)?)
    })?;
    let name = input.name();
    ensure!(written > 0, "the games of {name} have nothing that {format} can hold");
    if written < count {
        warn(format_args!("games with nothing that {format} can hold: {}", count - written));
    }
    let losses = left_out.names();
    if let Some(names) = &losses {
        warn(format_args!("left out, since {format} has no place for them: {names}"));
    }
    let is_whole = tally.is_empty() && written == count && losses.is_none();
    Ok(Converted { games: written, tally, is_whole })
}
