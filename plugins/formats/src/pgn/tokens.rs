//! The words of PGN and PDN. Every character is part of a token, or separates two.

use std::ops::Range;

use othello_core::Annotation;
use othello_core::text::span_of;

use super::Dialect;
use crate::evidence::{starts_with_tag, tag};

/// The glyph for a move that had to be found, which players of checkers mark with a star.
const ONLY_MOVE: u8 = 7;
const POINTS: [&str; 8] = ["*", "1/2-1/2", "½-½", "1-0", "0-1", "2-0", "0-2", "1-1"];
/// The signs that annotators put after a move, and their glyphs.
const EVALUATIONS: [(&str, u8); 15] = [
    ("=", 10),
    ("∞", 13),
    ("+=", 14),
    ("+/=", 14),
    ("⩲", 14),
    ("=+", 15),
    ("=/+", 15),
    ("⩱", 15),
    ("+/-", 16),
    ("±", 16),
    ("-/+", 17),
    ("∓", 17),
    ("+-", 18),
    ("-+", 19),
    ("N", 146),
];

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Token<'a> {
    /// `[name "value"]`. The value still has its escapes.
    Tag(&'a str, &'a str),
    /// `{text}`.
    Comment(&'a str),
    /// A comment that runs to the end of its line.
    Remark(&'a str),
    /// A `{` with no `}`, and the rest of its game.
    Unclosed,
    Open,
    Close,
    Mark(u8),
    /// `12.` or `12...`.
    Number(u32),
    Move,
    /// `1-0`, `*` and the like.
    Points,
    /// The discs of each side, as in `33-31`.
    Discs,
    /// PDN's `/FEN "…"/`.
    SetUp,
    /// Any other word.
    Unknown,
}

#[derive(Clone)]
pub struct Tokens<'a> {
    pub dialect: Dialect,
    pub text: &'a str,
    /// Where the last token ended.
    pub at: usize,
}

impl<'a> Iterator for Tokens<'a> {
    type Item = (Token<'a>, Range<usize>);

    fn next(&mut self) -> Option<Self::Item> {
        let mut rest = &self.text[self.at..];
        loop {
            rest = rest.trim_start_matches(|c| self.separates(c));
            match rest.strip_prefix('-') {
                Some(after)
                    if self.dialect == Dialect::Pgn && !after.starts_with(['-', '+', '/']) =>
                {
                    rest = after;
                }
                _ => break,
            }
        }
        let start = self.text.len() - rest.len();
        let (token, length) = self.read(rest, start == self.at)?;
        self.at = start + length;
        Some((token, start..self.at))
    }
}

impl<'a> Tokens<'a> {
    pub fn new(dialect: Dialect, text: &'a str) -> Self {
        Self { dialect, text, at: 0 }
    }

    /// Takes the rest of the line from `start` on.
    pub fn line_from(&mut self, start: usize) -> &'a str {
        let line = self.text[start..].lines().next().unwrap_or_default();
        self.at = start + line.len();
        line
    }

    fn separates(&self, c: char) -> bool {
        c.is_whitespace()
            || matches!(c, '.' | '…' | ',' | '\x1a')
            || c == ';' && self.dialect == Dialect::Pdn
    }

    /// The token that `rest` begins with, and its length.
    fn read(&self, rest: &'a str, is_attached: bool) -> Option<(Token<'a>, usize)> {
        let is_pdn = self.dialect == Dialect::Pdn;
        let known = match rest.as_bytes().first()? {
            b'[' => tag(rest).map(|(name, value, length)| (Token::Tag(name, value), length)),
            b'{' => Some(comment(rest)),
            b';' | b'%' => rest.lines().next().map(|it| (Token::Remark(&it[1..]), it.len())),
            b'(' => mark(&rest[1..])
                .filter(|&(_, length)| rest[1 + length..].starts_with(')'))
                .map(|(mark, length)| (mark, length + 2))
                .or(Some((Token::Open, 1))),
            b')' => Some((Token::Close, 1)),
            b'!' | b'?' => mark(rest),
            b'$' => number(&rest[1..]).and_then(|(glyph, length)| {
                Some((Token::Mark(glyph.try_into().ok()?), length + 1))
            }),
            b'*' if is_pdn && is_attached && self.follows_digit() => {
                Some((Token::Mark(ONLY_MOVE), 1))
            }
            b'/' if rest.starts_with("/FEN") => {
                let line = rest.lines().next()?;
                Some((Token::SetUp, line[1..].find('/').map_or(line.len(), |end| end + 2)))
            }
            _ => self.word(rest),
        };
        known.or_else(|| {
            let ends_word = |c: char| c.is_whitespace() || "(){".contains(c);
            let word = rest.split(ends_word).next()?;
            let glyph = EVALUATIONS.iter().find(|it| it.0 == word);
            Some((glyph.map_or(Token::Unknown, |it| Token::Mark(it.1)), word.len()))
        })
    }

    fn follows_digit(&self) -> bool {
        self.text[..self.at].ends_with(|c: char| c.is_ascii_digit())
    }

    fn word(&self, rest: &str) -> Option<(Token<'a>, usize)> {
        if self.dialect == Dialect::Pgn
            && let Some(length) = othello_board::move_length(rest)
        {
            return Some((Token::Move, length));
        }
        let leading = number(rest);
        if let Some((count, length)) = leading
            && rest[length..].starts_with(['.', '…'])
        {
            return Some((Token::Number(count), length));
        }
        let is_whole = |it: &str| rest.strip_prefix(it).is_some_and(|it| number(it).is_none());
        if let Some(points) = POINTS.into_iter().chain(["0-0"]).find(|it| is_whole(it)) {
            return Some((Token::Points, points.len()));
        }
        if self.dialect == Dialect::Pdn {
            return othello_checkers::move_length(rest).map(|length| (Token::Move, length));
        }
        let (_, black) = leading?;
        let (_, white) = number(rest[black..].strip_prefix('-')?)?;
        Some((Token::Discs, black + 1 + white))
    }
}

/// The number that `text` begins with, and its length.
fn number(text: &str) -> Option<(u32, usize)> {
    let length = text.bytes().take_while(u8::is_ascii_digit).count();
    (length > 0).then(|| (text[..length].parse().unwrap_or(u32::MAX), length))
}

fn mark(text: &str) -> Option<(Token<'static>, usize)> {
    let marks = Annotation::MARKS.into_iter().zip(1..).filter(|(it, _)| text.starts_with(it));
    marks.max_by_key(|(it, _)| it.len()).map(|(it, glyph)| (Token::Mark(glyph), it.len()))
}

/// A comment may quote a tag. But if a `{` comes after that, the `}` belongs to a later game.
fn comment(text: &str) -> (Token<'_>, usize) {
    let mut from = 1;
    loop {
        let brace = text[from..].find(['{', '}']).map_or(text.len(), |at| from + at);
        if text[brace..].starts_with('}') {
            return (Token::Comment(&text[1..brace]), brace + 1);
        }
        let next_game = text[from..brace].lines().skip(1).find(|line| starts_with_tag(line));
        match next_game {
            Some(line) => return (Token::Unclosed, span_of(text, line).start),
            None if brace == text.len() => return (Token::Unclosed, brace),
            None => from = brace + 1,
        }
    }
}
