//! A table with a game in each row, known by the name of its column of moves.

use std::borrow::Cow;

use csv::{ReaderBuilder, StringRecord, Trim};
use othello_core::text::{printable, span_of};
use othello_core::{Error, Game, Games, Importer, Record, Side, Skipped, Source};

use super::Csv;
use crate::notes::{self, MOST_TAGS};
use crate::plain::Written;
use crate::result::{self, Stated};
use crate::{date, fault, players, prose, replay};

const SEPARATORS: [u8; 4] = *b",;\t|";
/// Titles may stand above the header.
const MOST_TITLE_LINES: usize = 20;
const LONGEST_HEADER: usize = 20_000;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Column {
    Moves,
    Start,
    /// Who moves first.
    Turn,
    Name(Side),
    Event,
    Date,
    Result,
    /// Black's, as the arena writes it.
    Margin,
    Other,
}

impl Column {
    fn named(name: &str) -> Self {
        match name.to_lowercase().replace(|c: char| !c.is_alphanumeric(), "").as_str() {
            "moves" | "gamemoves" | "movelist" | "movetext" | "movesequence" | "sequence"
            | "transcript" | "kifu" | "record" | "gamerecord" => Self::Moves,
            "start" | "startposition" | "fen" => Self::Start,
            "turn" | "tomove" | "sidetomove" => Self::Turn,
            "black" | "blackplayer" | "blackname" | "blackplayername" => Self::Name(Side::Black),
            "white" | "whiteplayer" | "whitename" | "whiteplayername" => Self::Name(Side::White),
            "event" | "tournament" | "tournamentname" => Self::Event,
            "date" | "year" => Self::Date,
            "result" => Self::Result,
            "margin" => Self::Margin,
            _ => Self::Other,
        }
    }
}

struct Header<'a> {
    line: &'a str,
    separator: u8,
    columns: Vec<(Column, String)>,
}

fn reader(text: &str, separator: u8) -> csv::Reader<&[u8]> {
    let mut builder = ReaderBuilder::new();
    builder.delimiter(separator).has_headers(false).flexible(true).trim(Trim::All);
    builder.from_reader(text.as_bytes())
}

impl<'a> Header<'a> {
    fn find(text: &'a str) -> Option<Self> {
        let lines = text.lines().take(MOST_TITLE_LINES).filter(|it| it.len() < LONGEST_HEADER);
        let mut lines = lines.filter(|line| !line.starts_with(['#', '%']));
        lines.find_map(|line| SEPARATORS.into_iter().find_map(|it| Self::parse(text, line, it)))
    }

    fn parse(text: &str, line: &'a str, separator: u8) -> Option<Self> {
        line.contains(char::from(separator)).then_some(())?;
        let cells_of = |line: &str| reader(line, separator).into_records().next()?.ok();
        let names = cells_of(line)?;
        let mut below = text[span_of(text, line).end..].lines().filter(|it| !it.trim().is_empty());
        let first_row = below.next();
        // Beside a transcript, `Moves` may be their number.
        let has_rival = names.iter().filter(|it| Column::named(it) == Column::Moves).count() > 1;
        let cells = first_row.filter(|_| has_rival).and_then(cells_of).unwrap_or_default();
        let is_count = |index| cells.get(index).is_some_and(|it| it.parse::<u16>().is_ok());
        let mut columns: Vec<(Column, String)> = Vec::new();
        for (index, name) in names.iter().take(MOST_TAGS).enumerate() {
            let column = Some(Column::named(name))
                .filter(|new| columns.iter().all(|it| it.0 != *new))
                .filter(|&new| new != Column::Moves || !is_count(index));
            columns.push((column.unwrap_or(Column::Other), name.to_owned()));
        }
        // In `Moves, f5d6c3` the word is a label, and a sentence has no table below it.
        let is_name = |name: &str| name.matches(char::is_numeric).count() < 2;
        let is_table = first_row.is_none_or(|row| row.contains(char::from(separator)));
        let has_moves = columns.iter().any(|it| it.0 == Column::Moves);
        (has_moves && is_table && names.len() > 1 && names.iter().take(2).all(is_name))
            .then_some(Self { line, separator, columns })
    }
}

impl Importer for Csv {
    fn recognises(&self, source: &Source) -> bool {
        Header::find(source.text()).is_some()
    }

    fn import<'a>(&self, game: Game, source: &'a Source) -> Games<'a> {
        let text = source.text();
        let Some(mut header) = Header::find(text) else { return Box::new(std::iter::empty()) };
        let span = span_of(text, header.line);
        let doubt = prose::doubt(game, text, &text[..span.start]);
        let (mut rows, mut row) =
            (reader(&text[span.end..], header.separator), StringRecord::new());
        let mut at = span.end;
        let games = std::iter::from_fn(move || {
            loop {
                // The text is UTF-8 and rows may have any length, so nothing can go wrong.
                rows.read_record(&mut row).ok()?.then_some(())?;
                let end = span.end + rows.position().byte() as usize;
                let raw = text[std::mem::replace(&mut at, end)..end].trim();
                if row.iter().all(|cell| cell.trim_matches(['-', ':']).is_empty()) {
                    continue;
                }
                let row = Row { game, text, raw, cells: &row, header: &header };
                let record = fault::check_size(span_of(text, raw)).and_then(|()| row.record());
                // Each of several joined tables has its own header.
                let is_header = record.is_err() && raw.len() < LONGEST_HEADER;
                match is_header.then(|| Header::parse(text, raw, header.separator)).flatten() {
                    Some(next) => header = next,
                    None => return Some(row.unused_board().map(Err).into_iter().chain([record])),
                }
            }
        });
        Box::new(doubt.map(Err).into_iter().chain(games.flatten()))
    }
}

struct Row<'a> {
    game: Game,
    text: &'a str,
    /// The row as the file has it.
    raw: &'a str,
    cells: &'a StringRecord,
    header: &'a Header<'a>,
}

impl Row<'_> {
    /// A spreadsheet's text may have a `'` before it, so as not to pass for a formula.
    fn cells(&self) -> impl Iterator<Item = (&(Column, String), &str)> {
        let guards = |rest: &&str| rest.starts_with(['=', '+', '-', '@']);
        let cells =
            self.cells.iter().map(move |it| it.strip_prefix('\'').filter(guards).unwrap_or(it));
        self.header.columns.iter().zip(cells)
    }

    fn cell(&self, wanted: Column) -> Option<&str> {
        self.cells().find(|(column, cell)| column.0 == wanted && !cell.is_empty()).map(|it| it.1)
    }

    fn fault(&self, reason: &'static str, message: impl Into<String>) -> Skipped {
        fault::at(reason, message, span_of(self.text, self.raw))
    }

    /// A doubt about a board in some other column, which could be the first position or the last.
    fn unused_board(&self) -> Option<Skipped> {
        self.cell(Column::Start).is_none().then_some(())?;
        let mut others = self.cells().filter(|it| it.0.0 == Column::Other);
        let ((_, name), _) = others.find(|it| prose::is_position(self.game, it.1))?;
        let message = format!(
            "the board in column `{}` is kept as a tag: name the column `start` if the moves begin there",
            printable(name, 20)
        );
        Some(fault::doubt(message, span_of(self.text, self.raw)))
    }

    /// The text of the first position, with the side to move of its own column.
    fn start(&self) -> Result<Option<Cow<'_, str>>, Skipped> {
        let Some(start) = self.cell(Column::Start) else { return Ok(None) };
        let (Some(turn), Ok(written)) = (self.cell(Column::Turn), Written::parse(self.game, start))
        else {
            return Ok(Some(start.into()));
        };
        let side = prose::side(turn);
        match side.and_then(|side| written.with_side(side)) {
            Some(written) => Ok(Some(written.position.to_string().into())),
            // It may be the number of a move.
            None if written.has_side && side.is_none() => Ok(Some(start.into())),
            None => {
                let message = format!(
                    "`{}` is not this position's side to move: expected Black or White, once",
                    printable(turn, 20)
                );
                Err(self.fault(Skipped::BAD_POSITION, message))
            }
        }
    }

    fn record(&self) -> Result<Record, Skipped> {
        let (count, expected) = (self.cells.len(), self.header.columns.len());
        if self.cells.iter().skip(expected).any(|cell| !cell.is_empty()) {
            let message =
                format!("this row has {count} cells: expected {expected}, or quotes around a cell");
            return Err(self.fault(Skipped::BAD_SYNTAX, message));
        }
        let start = self.start()?;
        let (start, moves) = (start.as_deref(), self.cell(Column::Moves));
        if start.is_none() && moves.is_none() {
            return Err(self.fault(Skipped::CUT_SHORT, "this row has no moves"));
        }
        if self.raw.matches('"').count() % 2 == 1 && self.raw.contains('\n') {
            return Err(self.fault(Skipped::BAD_SYNTAX, "a quote is never closed"));
        }
        // One text holds both, so that a fault can be placed in the file.
        let both = format!("{}{}", start.unwrap_or_default(), moves.unwrap_or_default());
        let (position, moves) = both.split_at(start.map_or(0, str::len));
        let line = replay(self.game, &both, start.map(|_| position), moves).map_err(|fault| {
            let Error::Parse(cause) = &fault.cause else { return fault };
            let cell = if cause.span.start < position.len() { position } else { moves };
            let Some(at) = self.raw.rfind(cell) else {
                return self.fault(fault.reason, cause.message.clone());
            };
            let start = span_of(self.text, self.raw).start + at + cause.span.start
                - span_of(&both, cell).start;
            fault::at(fault.reason, &cause.message, start..start + cause.span.len())
        })?;
        let mut record = Record::anonymous(line);
        record.players = players(Side::BOTH.map(|side| self.cell(Column::Name(side))));
        for ((column, name), cell) in self.cells() {
            match (column, cell.parse()) {
                (Column::Event, _) => record.event = notes::short(cell),
                (Column::Date, _) => date::read(&mut record, cell),
                // A bare number could be a margin, a count of discs or a code.
                (Column::Result, Err(_)) => result::read(&mut record, cell),
                (Column::Margin, Ok(margin @ -64..=64)) if record.ending().is_some() => {
                    result::apply(&mut record, Some(Stated::Margin(margin)), cell);
                }
                (Column::Moves | Column::Start | Column::Name(_), _) => {}
                (Column::Turn, _) if start.is_some() && prose::side(cell).is_some() => {}
                _ => notes::tag(&mut record, name, cell),
            }
        }
        Ok(record)
    }
}
