//! Writing many games in one format.

use std::io;

use othello_core::{Exporter, Record};
use othello_formats::notes::is_cut_short;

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
    let (input, mut writer) = (input?, Writer::new(exporter, format));
    let mut cut = 0;
    let (_, tally) = input.each(|record| {
        cut += usize::from(is_cut_short(&record));
        Ok(write(&writer.add(&record)?)?)
    })?;
    if cut > 0 {
        warn(format_args!("games with a name or an event that is cut short: {cut}"));
    }
    let (games, is_whole) = writer.finish(&format!("the games of {}", input.name()))?;
    Ok(Converted { games, is_whole: is_whole && cut == 0 && tally.is_empty(), tally })
}

/// Turns games into the parts of one file, and keeps account of what the format leaves out.
pub struct Writer<'a> {
    exporter: Box<dyn Exporter>,
    format: &'a str,
    given: usize,
    written: usize,
    left_out: LeftOut,
}

impl<'a> Writer<'a> {
    pub fn new(exporter: Box<dyn Exporter>, format: &'a str) -> Self {
        Self { exporter, format, given: 0, written: 0, left_out: LeftOut::default() }
    }

    /// What `record` adds to the file.
    pub fn add(&mut self, record: &Record) -> Result<Vec<u8>> {
        self.given += 1;
        let mut bytes = Vec::new();
        let appended = self.exporter.export_another(record, &mut bytes);
        if appended.is_ok() && bytes.is_empty() {
            return Ok(bytes);
        }
        if self.written == 0 {
            bytes.clear();
            self.exporter.export(record, &mut bytes)?;
        } else {
            appended?;
        }
        self.left_out.add(&*self.exporter, record);
        self.written += 1;
        Ok(bytes)
    }

    /// How many games have been written, and what was left out of them.
    pub fn account(&self) -> (usize, Option<String>) {
        (self.written, self.left_out.names())
    }

    /// Warns of all that was left out of the `games`. It says how many were written, and whether
    /// they were written whole.
    pub fn finish(self, games: &str) -> Result<(usize, bool)> {
        let Self { format, given, written, .. } = self;
        ensure!(written > 0, "{games} have nothing that {format} can hold");
        if written < given {
            warn(format_args!("games with nothing that {format} can hold: {}", given - written));
        }
        let losses = self.left_out.names();
        if let Some(names) = &losses {
            warn(format_args!("left out, since {format} has no place for them: {names}"));
        }
        Ok((written, written == given && losses.is_none()))
    }
}
