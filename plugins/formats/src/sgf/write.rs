//! Writes Quarry's layout: a move to a node, squares as two letters, and no passes.

use std::io::Write;

use othello_board::bits;
use othello_core::{Exporter, Move, Position, Record, Result, Side};

use super::{Sgf, TIME};
use crate::date::Date;
use crate::{escape, result};

impl Exporter for Sgf {
    fn extension(&self) -> &str {
        "sgf"
    }

    fn export(&self, record: &Record, out: &mut dyn Write) -> Result<()> {
        let (start, date) = (record.line().start(), Date::of(record));
        write!(out, "(;GM[2]FF[4]CA[UTF-8]SZ[{}]", start.game().grid().size)?;
        let properties = [
            ("PB", Some(record.players[0].name.clone())),
            ("PW", Some(record.players[1].name.clone())),
            ("EV", Some(record.event.clone())),
            ("DT", date.as_ref().map(Date::day)),
            (TIME, date.as_ref().and_then(Date::time)),
            ("RE", result::text(record)),
        ];
        for (name, value) in properties {
            if let Some(value) = value.filter(|value| !value.is_empty()) {
                write!(out, "{name}[{}]", escape(&value, ']'))?;
            }
        }
        if !record.line().has_standard_start() {
            for side in Side::BOTH.into_iter().filter(|&side| start.count(side) > 0) {
                let discs = bits::squares(start.setup().pieces[side.index()]);
                write!(out, "A{}{}", side.letter(), discs.map(point).collect::<String>())?;
            }
            if start.setup().pieces == [0, 0] {
                write!(out, "AE[aa:{0}{0}]", char::from(b'a' + start.game().grid().size - 1))?;
            }
            write!(out, "PL[{}]", start.side().letter())?;
        }
        writeln!(out)?;
        write_tree(record, &mut Vec::new(), *start, out)?;
        Ok(writeln!(out, ")")?)
    }
}

/// Writes all that follows `path`, which leads to `position`.
fn write_tree(
    record: &Record,
    path: &mut Vec<Move>,
    position: Position,
    out: &mut dyn Write,
) -> Result<()> {
    let moves = record.continuations(path);
    // Where the main line stops short of a side line, an empty first branch marks its end.
    let is_main_end = path == record.line().moves() && !moves.is_empty();
    if is_main_end {
        write!(out, "(;)")?;
    }
    let (open, close) = if moves.len() > 1 || is_main_end { ("\n(", ")") } else { ("", "") };
    for mv in moves {
        write!(out, "{open}")?;
        for square in position.path(mv) {
            write!(out, ";{}{}", position.side().letter(), point(square))?;
        }
        path.push(mv);
        write_tree(record, path, position.play(mv).expect("a record's moves are legal"), out)?;
        path.pop();
        write!(out, "{close}")?;
    }
    Ok(())
}

fn point(square: u8) -> String {
    format!("[{}{}]", char::from(b'a' + square % 8), char::from(b'a' + square / 8))
}
