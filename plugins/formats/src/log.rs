//! `.log`: the moves on one line, after the position and a `|` if the game began from a set-up.

use std::io::Write;

use othello_core::{Exporter, Plugin, Record, Result, register};

register!(Plugin::new("log", "The moves on one line").exporter(None, |_| Ok(Log)));

struct Log;

impl Exporter for Log {
    fn extension(&self) -> &str {
        "log"
    }

    fn export(&self, record: &Record, out: &mut dyn Write) -> Result<()> {
        let line = record.line();
        if !line.has_standard_start() {
            write!(out, "{} | ", line.start())?;
        }
        Ok(writeln!(out, "{}", line.transcript())?)
    }
}
