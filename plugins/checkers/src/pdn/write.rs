use std::io::Write;

use othello_core::text::printable;
use othello_core::{DatePrecision, Ending, Exporter, Record, Result, Side};

use super::{DATE_FORMAT, GAME_TYPE, LONGEST_VALUE, Pdn, TIME_FORMAT};

const LINE_WIDTH: usize = 80;

impl Exporter for Pdn {
    fn extension(&self) -> &str {
        "pdn"
    }

    fn export(&self, record: &Record, out: &mut dyn Write) -> Result<()> {
        for (name, value) in tags(record) {
            if let Some(value) = value {
                let value = printable(&value, LONGEST_VALUE);
                writeln!(out, "[{name} \"{}\"]", value.replace('\\', "\\\\").replace('"', "\\\""))?;
            }
        }
        // An empty line parts the tags from the moves.
        writeln!(out)?;
        let mut row = String::new();
        for word in moves(record).chain(["*".to_owned()]) {
            if row.len() + word.len() > LINE_WIDTH {
                writeln!(out, "{}", std::mem::take(&mut row).trim_end())?;
            }
            row += &format!("{word} ");
        }
        Ok(writeln!(out, "{}\n", row.trim_end())?)
    }
}

fn tags(record: &Record) -> [(&'static str, Option<String>); 9] {
    let (line, ending) = (record.line(), record.ending());
    let started = record.known_start().and_then(|it| jiff::Timestamp::try_from(it).ok());
    let when = |format| started.as_ref().map(|time| time.strftime(format).to_string());
    let date_format = match record.precision {
        DatePrecision::Year => "%Y.??.??",
        DatePrecision::Month => "%Y.%m.??",
        _ => DATE_FORMAT,
    };
    let result = match ending.as_ref().map(Ending::winner) {
        Some(Some(Side::Black)) => "1-0",
        Some(Some(Side::White)) => "0-1",
        Some(None) => "1/2-1/2",
        None => "*",
    };
    let termination = match ending {
        Some(Ending::Resigned(loser)) => Some(format!("{loser} resigned")),
        Some(Ending::Forfeited(loser, reason)) => Some(format!("{loser} forfeited: {reason}")),
        _ => None,
    };
    [
        ("Event", Some(record.event.clone())),
        ("Date", when(date_format)),
        ("Time", when(TIME_FORMAT).filter(|_| record.precision == DatePrecision::Second)),
        ("Black", Some(record.players[0].name.clone())),
        ("White", Some(record.players[1].name.clone())),
        ("Result", Some(result.to_owned())),
        ("Termination", termination),
        ("GameType", Some(GAME_TYPE.to_owned())),
        ("FEN", (!line.has_standard_start()).then(|| line.start().to_string())),
    ]
}

/// Each move, with the number that must stay on its line.
fn moves(record: &Record) -> impl Iterator<Item = String> {
    let missed = record.line().start().side().index();
    record.plies().enumerate().map(move |(index, ply)| {
        let (number, text) = ((index + missed) / 2 + 1, ply.position.move_text(ply.mv));
        match ply.position.side() {
            Side::Black => format!("{number}. {text}"),
            Side::White if index == 0 => format!("{number}... {text}"),
            Side::White => text,
        }
    })
}
