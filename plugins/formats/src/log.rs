//! `.log`: the moves on one line, after the position and a `|` if the game began from a set-up.

use std::io::Write;

use othello_core::{Exporter, Game, Importer, Player, Plugin, Record, Result, Side, register};

use crate::replay;

register!(Plugin::new("log", "The moves on one line").exporter(None, |_| Ok(Log)));
register!(Plugin::new("log", "A position, a `|` and moves").importer(None, |_| Ok(Log)));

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

impl Importer for Log {
    /// With no set-up, a log is a bare transcript, which needs no importer.
    fn recognises(&self, text: &str) -> bool {
        text.split_once('|').is_some_and(|(start, _)| !start.contains(['[', '{', '%']))
            && text.trim().lines().count() == 1
    }

    fn import(&self, game: Game, text: &str) -> Result<Vec<Record>> {
        let (start, moves) = text.split_once('|').unzip();
        let line = replay(game, text, start, moves.unwrap_or(text))?;
        let mut record = Record::new(line, Side::BOTH.map(|it| Player::person(it.to_string())), "");
        record.started = Record::UNKNOWN_START;
        Ok(vec![record])
    }
}
