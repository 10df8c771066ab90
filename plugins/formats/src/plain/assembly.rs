//! Gives a game all that the text around its moves says: the side to move, a title, comments and a
//! result.

use othello_core::text::span_of;
use othello_core::{Game, Line, Record, Side, Skipped};

use super::entry::Entry;
use super::{TITLE, diagram};
use crate::result::{self, Stated};
use crate::{end_line, fault, notes, problem, prose};

/// Whether the text between two entries is more than a line break.
pub fn is_set_apart(lead: &str) -> bool {
    lead.matches('\n').nth(1).is_some()
}

/// Whether `text` has an empty line between its first and its last.
fn has_gap(text: &str) -> bool {
    let inner = text.split_once('\n').and_then(|(_, rest)| rest.rsplit_once('\n'));
    inner.is_some_and(|(inner, _)| inner.split('\n').any(|line| line.trim().is_empty()))
}

/// Whether `entry` could be a sentence that ends in a few moves, such as `Best reply: f5`.
fn may_be_prose(entry: &Entry<'_>) -> bool {
    let is_sentence = entry.label.split(' ').count() > 3 && !entry.whole.contains([':', '|', '\t']);
    let most_moves = if is_sentence { 12 } else { 1 };
    entry.start.is_none() && !entry.label.is_empty() && entry.moves.len() <= most_moves
}

pub struct Assembly<'a> {
    game: Game,
    text: &'a str,
    /// The end of the last line that has given a position its side to move.
    settled_to: usize,
    /// Whether a line has given White the move, which it may have meant for later positions too.
    has_named_white: bool,
    /// The doubts about the game that is being read.
    doubts: Vec<Skipped>,
}

impl<'a> Assembly<'a> {
    pub fn new(game: Game, text: &'a str) -> Self {
        Self { game, text, settled_to: 0, has_named_white: false, doubts: Vec::new() }
    }

    /// The lines of `prose` that name a side to move, and have not been used.
    fn statements(&self, prose: &'a str) -> impl Iterator<Item = (&'a str, Side)> + use<'a> {
        let (text, settled_to) = (self.text, self.settled_to);
        let lines = prose.lines().filter(move |line| span_of(text, line).end > settled_to);
        lines.filter_map(|line| Some((line, prose::side_to_move(line)?)))
    }

    /// Raises a doubt about `part` of the text.
    pub fn doubt(&mut self, part: &str, message: &str) {
        self.doubts.push(fault::doubt(message, span_of(self.text, part)));
    }

    fn fault(&self, line: &str, message: &str) -> Skipped {
        fault::at(Skipped::BAD_POSITION, message, span_of(self.text, line))
    }

    /// Gives the position of the first of `entries` the side to move that is named beside it, above
    /// it or below it. `tail` follows the last of them, if they are fewer than three.
    pub fn settle_side(&mut self, entries: &mut [Entry<'a>], tail: &'a str) -> Result<(), Skipped> {
        let entry = &entries[0];
        let Some(mut start) = entry.start else { return Ok(()) };
        let beside = entry.remarks.iter().filter(|_| entry.moves.is_empty()).chain([&entry.label]);
        let beside = beside.filter(|it| !it.is_empty()).flat_map(|it| self.statements(it));
        let mut statements: Vec<_> =
            self.statements(entry.lead).last().into_iter().chain(beside).collect();
        if statements.is_empty() && entry.moves.is_empty() {
            statements.extend(self.statement_below(entries, tail)?);
        }
        for (line, side) in statements {
            self.settled_to = self.settled_to.max(span_of(self.text, line).end);
            let conflict =
                format!("this gives {side} the move, but the position gives it to {}", !side);
            start = start.with_side(side).ok_or_else(|| self.fault(line, &conflict))?;
            self.has_named_white |= side == Side::White;
        }
        // Words that are not understood may name the side.
        let below = entries.get(1).map_or(tail, |next| next.lead);
        let mut around = [entry.lead, entry.label, below].into_iter().chain(entry.remarks.clone());
        let is_worded =
            |it: &str| it.contains(char::is_alphabetic) && diagram::column_labels(it).is_none();
        if !start.has_side
            && start.position != self.game.start()
            && (self.has_named_white || around.any(|it| it.lines().any(is_worded)))
        {
            let message = "no side to move is found for this position, so Black has it: \
                           to be sure, add `Black to move` or `White to move`";
            self.doubt(entry.whole, message);
        }
        entries[0].start = Some(start);
        Ok(())
    }

    /// The statement below the first of `entries`, unless it heads the second.
    fn statement_below(
        &mut self,
        entries: &[Entry<'a>],
        tail: &'a str,
    ) -> Result<Option<(&'a str, Side)>, Skipped> {
        let after = |index: usize| entries.get(index + 1).map_or(tail, |next| next.lead);
        let mut statements = self.statements(after(0));
        let Some((line, side)) = statements.next() else { return Ok(None) };
        if entries.get(1).is_none_or(|next| next.start.is_none()) || statements.next().is_some() {
            return Ok(Some((line, side)));
        }
        let (above, below) = after(0).split_at(span_of(after(0), line).start);
        let names_own =
            entries[0].start.is_some_and(|it| it.has_side && it.position.side() != side);
        match (has_gap(above), has_gap(below)) {
            (true, false) => Ok(None),
            (false, true) => Ok(Some((line, side))),
            _ if self.statements(after(1)).next().is_some() => Ok(Some((line, side))),
            _ if names_own => Ok(None),
            _ => {
                let message = "this may be said of the position above or of the one below: \
                               put an empty line on the other side of it";
                Err(self.fault(line, message))
            }
        }
    }

    /// The game of `entries`, after the doubts about it. `tail` follows the last game of a file.
    pub fn record(
        &mut self,
        entries: &[Entry<'a>],
        line: Result<Line, Skipped>,
        tail: Option<&'a str>,
    ) -> Vec<Result<Record, Skipped>> {
        let around =
            entries.iter().flat_map(|it| [it.lead, it.label].into_iter().chain(it.remarks.clone()));
        for prose in around.chain(tail).filter(|it| !it.trim().is_empty()) {
            self.doubts.extend(prose::doubt(self.game, self.text, prose));
        }
        let record = line.map(|mut line| {
            end_line(&mut line);
            let mut record = Record::anonymous(line);
            self.describe(&mut record, entries, tail);
            record
        });
        self.doubts.drain(..).map(Err).chain([record]).collect()
    }

    fn describe(&mut self, record: &mut Record, entries: &[Entry<'a>], tail: Option<&'a str>) {
        let first = &entries[0];
        notes::tag(record, TITLE, first.label);
        notes::tag(record, problem::ANSWERS, first.answers);
        if entries.len() == 1 && may_be_prose(first) {
            let message = "this is read as a label and a game: check that it is no title";
            self.doubt(first.whole, message);
        }
        let mut written = 0;
        for entry in entries {
            self.comment(record, written, entry.lead);
            written += entry.moves.len();
            entry.remarks.iter().for_each(|remark| self.comment(record, written, remark));
            self.conclude(record, entry.result);
        }
        tail.into_iter().for_each(|tail| self.comment(record, written, tail));
    }

    /// Keeps `prose` as a comment on the place after `written` moves.
    fn comment(&mut self, record: &mut Record, written: usize, prose: &'a str) {
        if prose.trim().is_empty() {
            return;
        }
        let line = record.line();
        let sides = [line.start().side(), line.position().side()];
        if let Some((stated, side)) = self.statements(prose).find(|it| {
            written > 0 && !sides.contains(&it.1) || line.moves().is_empty() && it.1 != sides[0]
        }) {
            self.doubt(stated, &format!("this gives {side} the move, but {} has it", !side));
        }
        let plies = record.plies().take_while(|ply| ply.number <= written).count();
        let path = record.line().moves()[..plies].to_vec();
        let lines = prose[..prose.floor_char_boundary(fault::LARGEST_GAME)].lines().map(str::trim);
        let is_said = |line: &&str| !prose::is_rule(line) && diagram::column_labels(line).is_none();
        for line in lines.filter(is_said) {
            let words = line
                .trim_start_matches(['#', '%', ';', '/', '|', '{'])
                .trim_end_matches(['}', '\x1a']);
            record.annotate(&path, |it| notes::append(&mut it.comment, words));
        }
    }

    fn conclude(&self, record: &mut Record, result: &str) {
        let position = record.line().position();
        let count = format!("{}-{}", position.count(Side::Black), position.count(Side::White));
        match result.parse() {
            Ok(margin @ -64..=64) => result::apply(record, Some(Stated::Margin(margin)), result),
            // The discs on the board are no result.
            _ if result.is_empty() || result == count && self.game.has_margin() => {}
            _ => result::read(record, result),
        }
    }
}
