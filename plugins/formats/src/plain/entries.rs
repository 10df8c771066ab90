//! Goes through a file and finds its entries. What lies between them is prose.

use othello_core::text::span_of;
use othello_core::{Error, Game, Skipped};

use super::diagram::{self, Diagram};
use super::entry::{Entry, Parser};
use crate::{fault, prose};

pub struct Entries<'a> {
    parser: Parser<'a>,
    /// Where the last entry ended.
    end: usize,
    is_done: bool,
}

impl<'a> Entries<'a> {
    pub fn new(game: Game, text: &'a str) -> Self {
        Self { parser: Parser { game, text }, end: 0, is_done: false }
    }

    /// What follows the last entry so far.
    pub fn tail(&self) -> &'a str {
        &self.parser.text[self.end..]
    }

    /// The entry that begins with `line`, which is not empty.
    fn entry(&self, line: &'a str) -> Option<Entry<'a>> {
        let Parser { game, text } = self.parser;
        let rest = &text[span_of(text, line).start..];
        if let Err(Skipped { reason, cause: Error::Parse(fault), .. }) =
            fault::check_size(span_of(text, line))
        {
            return Some(Entry { whole: line, fault: Some((reason, fault)), ..Entry::default() });
        }
        let mut entry = match diagram::read(game, text, rest) {
            Some(diagram) => self.drawn(diagram),
            None if self.end > 0 && self.parser.is_result(line) => {
                Entry { whole: line, result: line, is_closed: true, ..Entry::default() }
            }
            None => {
                let whole = with_broken_moves(rest, line);
                Entry { whole, ..self.parser.line(whole)? }
            }
        };
        // The side to move may have a line of its own.
        if let Some(start) = entry.start.filter(|it| !it.has_side && entry.moves.is_empty()) {
            let mut below = rest[entry.whole.len()..].lines().skip(1).take(3).map(str::trim);
            let next = below.find(|it| !it.is_empty() && diagram::column_labels(it).is_none());
            if let Some((word, side)) = next.and_then(|word| Some((word, prose::side(word)?))) {
                entry.start = start.with_side(side).or(entry.start);
                entry.whole = &rest[..span_of(rest, word).end];
            }
        }
        Some(entry)
    }

    fn drawn(&self, Diagram { written, whole, margins }: Diagram<'a>) -> Entry<'a> {
        let entry = match (written, &margins[..]) {
            (Err(fault), _) => Entry::bad_position(fault),
            (Ok(start), &[last]) if whole.ends_with(last) => {
                self.parser.after_position(start, last)
            }
            (Ok(start), _) => Entry { start: Some(start), remarks: margins, ..Entry::default() },
        };
        Entry { whole, ..entry }
    }
}

impl<'a> Iterator for Entries<'a> {
    type Item = Entry<'a>;

    fn next(&mut self) -> Option<Entry<'a>> {
        if self.is_done {
            return None;
        }
        let text = self.parser.text;
        let lines = self
            .tail()
            .lines()
            .map(|it| it.trim_matches(|c: char| c.is_whitespace() || c == '\x1a'));
        let entry = lines.filter(|line| !line.is_empty()).find_map(|line| self.entry(line));
        self.is_done = entry.is_none();
        let span = span_of(text, entry.as_ref()?.whole);
        let lead = &text[std::mem::replace(&mut self.end, span.end)..span.start];
        entry.map(|entry| Entry { lead, ..entry })
    }
}

/// `line`, which begins `rest`, and the next lines for as long as they break inside a move.
fn with_broken_moves<'a>(rest: &'a str, line: &'a str) -> &'a str {
    let mut end = line.len();
    // No game has more moves.
    for _ in 0..100 {
        let Some((before, after)) =
            rest[..end].strip_suffix(char::is_alphabetic).zip(rest[end..].strip_prefix('\n'))
        else {
            break;
        };
        let follows_move =
            before.trim_end_matches([' ', '-', '+', ',', '.']).ends_with(char::is_numeric);
        let is_number =
            |rest: &str| rest.starts_with(|c: char| c.is_numeric() || ".):".contains(c));
        if !follows_move || after.strip_prefix(char::is_numeric).is_none_or(is_number) {
            break;
        }
        end += 1 + after.lines().next().unwrap_or(after).trim_end().len();
    }
    &rest[..end]
}
