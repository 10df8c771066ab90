//! Writes Quarry's layout: a move to a node, squares as two letters, and only those passes
//! of which something is said.

use std::io::Write;

use othello_board::bits;
use othello_core::text::printable;
use othello_core::{Annotation, Detail, Exporter, Move, Position, Record, Result, Side};

use super::properties::{self, GLYPH, MARKS, TAG, TIME};
use super::{Sgf, escape, moves};
use crate::date::Date;
use crate::result;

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
            ("RE", result::sgf(record)),
        ];
        for (name, value) in properties {
            if let Some(value) = value.filter(|value| !value.is_empty()) {
                write!(out, "{name}[{}]", escape(&printable(&value, usize::MAX)))?;
            }
        }
        let tags = record.tags.iter().map(|(name, value)| match properties::property_name(name) {
            Some(property) => (property, escape(value)),
            None => (TAG, format!("{}:{}", escape(name).replace(':', "\\:"), escape(value))),
        });
        write_properties(tags, out)?;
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
        record.annotation(&[]).map_or(Ok(()), |it| write_annotation(it, out))?;
        writeln!(out)?;
        write_tree(record, &mut Vec::new(), *start, out)?;
        Ok(writeln!(out, ")")?)
    }

    fn left_out(&self, record: &Record) -> Vec<Detail> {
        let mut markup = record.annotations().flat_map(|(_, annotation)| &annotation.markup);
        let markup = markup.any(|it| !properties::is_free(&it.0)).then_some(Detail::Markup);
        record.having([Detail::Terms, Detail::Scores, Detail::Searches].into_iter().chain(markup))
    }
}

/// Writes escaped values. A name is written once for a run of them.
fn write_properties<'a>(
    properties: impl Iterator<Item = (&'a str, String)>,
    out: &mut dyn Write,
) -> Result<()> {
    let mut last = "";
    for (name, value) in properties {
        let shown = if std::mem::replace(&mut last, name) == name { "" } else { name };
        write!(out, "{shown}[{value}]")?;
    }
    Ok(())
}

fn write_annotation(annotation: &Annotation, out: &mut dyn Write) -> Result<()> {
    let marks = annotation.marks.iter().enumerate().map(|(index, &glyph)| {
        // SGF lets a move have one mark.
        match MARKS.get(usize::from(glyph).wrapping_sub(1)).filter(|_| index == 0) {
            Some(&(name, value)) => (name, value.to_owned()),
            None => (GLYPH, glyph.to_string()),
        }
    });
    let comment = Some(&annotation.comment).filter(|it| !it.is_empty()).map(|it| ("C", escape(it)));
    let markup = annotation.markup.iter().filter(|it| properties::is_free(&it.0));
    let markup = markup.map(|(name, value)| (name.as_str(), escape(value)));
    write_properties(marks.chain(comment).chain(markup), out)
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
    let is_fork = moves.len() > 1 || is_main_end;
    for mv in moves {
        path.push(mv);
        let annotation = record.annotation(path);
        let preface = annotation.map(|it| &it.preface).filter(|it| !it.is_empty());
        let (open, close) = if is_fork || preface.is_some() { ("\n(", ")") } else { ("", "") };
        write!(out, "{open}")?;
        if let Some(preface) = preface {
            write!(out, ";C[{}]", escape(preface))?;
        }
        match position.path(mv).first() {
            Some(&square) => write!(out, ";{}{}", position.side().letter(), point(square))?,
            None if annotation.is_some() => write!(out, ";{}[]", position.side().letter())?,
            None => {}
        }
        annotation.map_or(Ok(()), |it| write_annotation(it, out))?;
        write_tree(record, path, position.play(mv).expect("a record's moves are legal"), out)?;
        path.pop();
        write!(out, "{close}")?;
    }
    Ok(())
}

fn point(square: u8) -> String {
    format!("[{}]", moves::point((square % 8, square / 8)))
}
