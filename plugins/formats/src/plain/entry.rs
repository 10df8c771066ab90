//! A line that holds notation: `[label] [position] [moves] [result] [remark]`.

use std::ops::Range;

use othello_core::text::span_of;
use othello_core::{Game, ParseError, Skipped};

use super::position::{self, Written};
use crate::result::Stated;
use crate::{fault, problem, prose};

/// What may part a label from its game.
const DELIMITERS: [char; 7] = [':', '：', '|', '=', '\t', ',', ';'];
/// The bytes within which a label must end.
const LONGEST_LABEL: usize = 200;

/// Every text is a slice of the file.
#[derive(Default)]
pub struct Entry<'a> {
    /// All that lies between the entry before and this one.
    pub lead: &'a str,
    pub whole: &'a str,
    pub label: &'a str,
    pub start: Option<Written>,
    /// Places in the file.
    pub moves: Vec<Range<usize>>,
    pub numbering: Numbering,
    /// Whether `+` and `-` give the side of each move, as in Logistello's lists.
    pub is_signed: bool,
    pub result: &'a str,
    /// The scores of a problem's moves.
    pub answers: &'a str,
    pub remarks: Vec<&'a str>,
    /// Whether it says that no moves follow.
    pub is_closed: bool,
    pub fault: Option<(&'static str, ParseError)>,
}

/// What the numbers on a line say of its place in a game.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Numbering {
    #[default]
    None,
    /// It begins with move 1.
    First,
    /// Its moves are numbered from later on.
    Later,
    /// One number stands for many moves, as in a numbered list of games.
    Item,
}

impl Entry<'_> {
    pub fn bad_position(fault: ParseError) -> Self {
        Self { fault: Some((Skipped::BAD_POSITION, fault)), ..Self::default() }
    }

    /// Whether it cannot go on from the entry before.
    pub fn begins_game(&self) -> bool {
        let has_faulty_start = matches!(self.fault, Some((Skipped::BAD_POSITION, _)));
        !self.label.is_empty()
            || self.start.is_some()
            || has_faulty_start
            || self.numbering == Numbering::First
    }
}

/// Reads the lines of one file.
#[derive(Clone, Copy)]
pub struct Parser<'a> {
    pub game: Game,
    pub text: &'a str,
}

impl<'a> Parser<'a> {
    /// The entry that `line` is, unless it is prose.
    pub fn line(self, line: &'a str) -> Option<Entry<'a>> {
        let is_numbered = line.strip_prefix('#').is_some_and(|it| it.starts_with(char::is_numeric));
        if line.starts_with(['#', '%', ';']) && !is_numbered || line.starts_with("//") {
            return None;
        }
        let line = line
            .strip_prefix(['-', '*', '•', '>'])
            .and_then(|it| it.strip_prefix(' '))
            .filter(|it| self.begins_with_move(it))
            .unwrap_or(line);
        let unlabelled = self.body(line);
        if unlabelled.as_ref().is_some_and(|it| it.fault.is_none()) {
            return unlabelled;
        }
        let head = &line[..line.floor_char_boundary(LONGEST_LABEL)];
        let labelled = |(at, delimiter): (usize, &str)| {
            let entry = self.body(line[at + delimiter.len()..].trim_start())?;
            Some(Entry { label: line[..at].trim(), ..entry })
        };
        let delimited = head.match_indices(DELIMITERS).take(12).find_map(labelled);
        // A fault is not mended by taking the moves before it for a label.
        let is_worded = |label: &str| {
            label.split(|c: char| !c.is_alphabetic()).any(|it| it.chars().count() > 2)
        };
        if unlabelled.is_some() {
            return delimited
                .filter(|it| {
                    it.fault.is_none()
                        && is_worded(it.label)
                        && it.moves.len() > 1
                        && line[it.label.len()..].trim_start().starts_with([':', '|'])
                })
                .or(unlabelled);
        }
        // With only a space after it, a label must be words or a number, and its game plainly one.
        let is_label = |it: &str| {
            let is_number = it.trim_start_matches('#').parse::<u64>().is_ok();
            (is_worded(it) || is_number) && prose::notation_in(self.game, it).is_none()
        };
        let spaced = head.match_indices(' ').take(30).find_map(labelled);
        let spaced = spaced.filter(|it| {
            is_label(it.label)
                && (it.start.is_some() || it.moves.len() > 2 || it.numbering == Numbering::First)
        });
        match (delimited, spaced) {
            (Some(it), Some(spaced)) if spaced.label.len() + 1 < it.label.len() => Some(spaced),
            (delimited, spaced) => delimited.or(spaced),
        }
    }

    /// Reads `part` if it begins with a position or a move.
    fn body(self, part: &'a str) -> Option<Entry<'a>> {
        if prose::is_rule(part) {
            return None;
        }
        let bare = part.trim_matches(['"', '\'', '`', '“', '”', '[', ']']);
        let moves = self.moves(bare).filter(|_| !position::resembles(part));
        if moves.as_ref().is_some_and(|it| it.fault.is_none()) {
            return moves;
        }
        match position::leading(self.game, part) {
            Some((start, rest)) => Some(self.after_position(start, rest)),
            None if position::resembles(part) => {
                Some(Entry::bad_position(position::fault(self.game, self.text, part)))
            }
            None => moves,
        }
    }

    /// Reads what follows a position on its line.
    pub fn after_position(self, start: Written, rest: &'a str) -> Entry<'a> {
        let (delimiter, rest) = (rest.trim_start().chars().next(), rest.trim_start());
        let rest = rest.trim_start_matches(['|', ';', ',', ':']).trim();
        let entry = match self.moves(rest) {
            _ if delimiter == Some(';') && problem::resembles_answers(rest) => {
                let (answers, remark) = rest.split_once('%').unwrap_or((rest, &rest[..0]));
                match problem::Problem::with_answers(start.position, answers) {
                    Ok(_) => Entry {
                        answers,
                        remarks: vec![remark],
                        is_closed: true,
                        ..Entry::default()
                    },
                    Err(fault) => Entry::bad_position(fault::within(self.text, answers, fault)),
                }
            }
            Some(entry) => entry,
            None if rest.is_empty() => {
                let is_empty_game = delimiter == Some('|') && start.position == self.game.start();
                Entry { is_closed: is_empty_game || delimiter == Some(';'), ..Entry::default() }
            }
            None if delimiter == Some(';')
                || self.is_remark(rest)
                || prose::side_to_move(rest).is_some() =>
            {
                Entry { remarks: vec![rest], ..Entry::default() }
            }
            None => {
                let expected = "expected the side to move, moves, or the end of the position";
                let fault = match self.game.split_transcript(rest) {
                    Err(fault) if delimiter == Some('|') => fault,
                    _ => ParseError::new(expected, 0..rest.len()),
                };
                Entry::bad_position(fault::within(self.text, rest, fault))
            }
        };
        Entry { start: Some(start), ..entry }
    }

    /// Reads `part` if it begins with a move, or with a move's number.
    fn moves(self, part: &'a str) -> Option<Entry<'a>> {
        let mut entry = Entry::default();
        let mut moves = part;
        // Checkers' own reader would skip a comment or a result.
        let end = match self.game.split_transcript(part) {
            Ok(_) => part.find(['{', '(', '%']),
            Err(fault) => Some(word_start(part, fault.span.start)),
        };
        if let Some(end) = end {
            moves = part[..end].trim_end();
            self.closing(part[end..].trim_start(), &mut entry);
        }
        if let Some((before, last)) = moves.rsplit_once(' ').filter(|it| self.is_result(it.1)) {
            (moves, entry.result) = (before, last);
        }
        let offset = span_of(self.text, moves).start;
        let spans = self.game.split_transcript(moves).ok()?;
        let is_faulty = end.is_some() && entry.result.is_empty() && entry.remarks.is_empty();
        if is_faulty {
            let fault = self.game.split_transcript(part).err().unwrap_or_else(|| {
                ParseError::new(
                    "moves after a comment need numbers or tags",
                    end.unwrap_or(0)..part.len(),
                )
            });
            entry.fault = Some((Skipped::ILLEGAL_MOVE, fault::within(self.text, part, fault)));
        }
        entry.numbering = numbering(moves, &spans);
        let is_sure = match spans.len() {
            0 => {
                is_faulty && self.begins_with_move(part)
                    || end.is_none() && !part.is_empty() && part.contains(char::is_numeric)
            }
            // `F5 openings` is a title.
            1 if end.is_some() && entry.numbering == Numbering::None => {
                !entry.remarks.iter().any(|it| it.starts_with(char::is_alphabetic))
                    && self.begins_with_move(part)
            }
            _ => true,
        };
        entry.is_signed = moves.starts_with(['+', '-']) && moves.contains('+');
        entry.is_closed = !entry.result.is_empty();
        entry.moves = spans.into_iter().map(|it| offset + it.start..offset + it.end).collect();
        is_sure.then_some(entry)
    }

    /// Takes `rest`, which follows the moves, if it is a result, a remark or both.
    fn closing(self, rest: &'a str, entry: &mut Entry<'a>) {
        let (word, after) = rest.split_once(' ').unwrap_or((rest, &rest[rest.len()..]));
        let score = word.trim_matches(['(', ')', ',', ';']);
        // Logistello ends a game with Black's margin and a code of its own.
        let margin = rest.strip_prefix(':').and_then(|it| it.split_whitespace().next());
        match margin.filter(|it| it.starts_with(['+', '-']) && it.parse::<i8>().is_ok()) {
            Some(margin) => {
                let after =
                    &self.text[span_of(self.text, margin).end..span_of(self.text, rest).end];
                if prose::notation_in(self.game, after).is_none() {
                    entry.result = margin;
                }
            }
            None if self.is_result(score) && (after.is_empty() || self.is_remark(after)) => {
                (entry.result, entry.remarks) = (score, vec![after]);
            }
            None if self.is_remark(rest) => entry.remarks = vec![rest],
            None => {}
        }
    }

    pub fn is_result(self, word: &str) -> bool {
        let has_margin = self.game.has_margin();
        // Unlike a time of day, the discs of both sides fill the board.
        let is_count = word.split_once(':').is_some_and(|(black, white)| {
            let counts = black.parse::<u8>().ok().zip(white.parse::<u8>().ok());
            counts.is_some_and(|it| it.0.checked_add(it.1) == Some(self.game.grid().size.pow(2)))
        });
        word == "*"
            || (word.contains('-') || is_count) && Stated::parse_score(word, has_margin).is_some()
            || word.starts_with(['B', 'W']) && word.len() < 12 && Stated::parse_sgf(word).is_some()
    }

    /// Whether `rest` is words that no moves follow, and no slip of the pen.
    fn is_remark(self, rest: &str) -> bool {
        let is_marked = rest.starts_with(['#', '%', '|']) || rest.starts_with("//");
        let is_after_semicolon =
            self.text[..span_of(self.text, rest).start].trim_end().ends_with(';');
        let after_brackets = match rest.chars().next() {
            Some('{') => rest.split_once('}').map(|it| it.1),
            Some('(') => rest.split_once(')').map(|it| it.1),
            _ => None,
        };
        let words = rest.trim_start_matches(|c: char| "\"“[:=–—- ".contains(c));
        let is_worded = words.chars().take_while(|c| c.is_alphabetic()).count() > 2;
        let has_no_moves = |it| prose::notation_in(self.game, it).is_none();
        // It could be the result or an engine's score, and for either side.
        let is_score = rest.starts_with(['+', '-']) && rest.parse::<f32>().is_ok();
        is_marked
            || is_score && self.game.has_margin()
            || is_after_semicolon && is_worded
            || after_brackets.map_or(is_worded && has_no_moves(rest), has_no_moves)
    }

    /// Whether `part` begins with a real square, even if nonsense is joined to it.
    fn begins_with_move(self, part: &str) -> bool {
        let end = self.game.split_transcript(part).err().map_or(part.len(), |it| it.span.start);
        let mut words = part[..end].split_whitespace().take(2);
        words.any(|word| prose::names_moves(self.game, word))
    }
}

/// Where the word of `text` begins that has byte `at` in it. Punctuation begins a word.
fn word_start(text: &str, at: usize) -> usize {
    match text[at..].starts_with(char::is_alphanumeric) {
        true => text[..at]
            .rfind(|c: char| c.is_whitespace() || matches!(c, ',' | ';'))
            .map_or(0, |space| text.ceil_char_boundary(space + 1)),
        false => at,
    }
}

fn numbering(text: &str, moves: &[Range<usize>]) -> Numbering {
    let starts = moves.iter().map(|it| it.start).chain([text.len()]);
    let gaps = [0].into_iter().chain(moves.iter().map(|it| it.end)).zip(starts);
    let mut numbers = gaps.enumerate().filter_map(|(index, (from, to))| {
        let gap = &text[from..to];
        let number: u32 = gap.trim_matches(|c: char| !c.is_ascii_digit()).parse().ok()?;
        Some((index, number, gap.contains("..")))
    });
    let Some((index, first, is_reply)) = numbers.next() else { return Numbering::None };
    let is_run_together = moves.windows(2).any(|pair| pair[0].end == pair[1].start);
    match (first, numbers.count()) {
        (1, _) if index == 0 && !is_reply => Numbering::First,
        (_, 0) if index == 0 && (moves.len() > 2 || is_run_together) => Numbering::Item,
        _ => Numbering::Later,
    }
}
