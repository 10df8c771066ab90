//! The words of PDN, of which a transcript is a part. Move numbers, annotations, comments and
//! variations are skipped.

use std::ops::Range;

use othello_core::ParseError;
use othello_core::text::span_of;

use super::{is_blank, is_joint, unexpected};

const RESULTS: [&str; 9] = ["*", "1-0", "0-1", "1/2-1/2", "½-½", "2-0", "0-2", "1-1", "0-0"];

pub(crate) enum Token<'a> {
    /// `[name "value"]`. The value still has its escapes.
    Tag {
        name: &'a str,
        value: &'a str,
    },
    Move,
    Result,
}

/// Yields each token with its place. After an error it goes on with the next game that has tags.
#[derive(Clone)]
pub(crate) struct Tokens<'a> {
    text: &'a str,
    rest: &'a str,
}

pub(super) fn not_a_move(text: &str, at: usize) -> ParseError {
    unexpected(text, at, "a move such as 11-15")
}

impl<'a> Iterator for Tokens<'a> {
    type Item = Result<(Token<'a>, Range<usize>), ParseError>;

    fn next(&mut self) -> Option<Self::Item> {
        while !self.rest.is_empty() {
            let start = self.text.len() - self.rest.len();
            match self.read(start) {
                Ok((token, rest)) => {
                    self.rest = rest;
                    if let Some(token) = token {
                        return Some(Ok((token, start..self.text.len() - rest.len())));
                    }
                }
                Err(error) => {
                    // A bracket that is never closed takes all the rest with it.
                    match self.rest.starts_with(['{', '(']) {
                        true => self.rest = "",
                        false => self.skip_game(),
                    }
                    return Some(Err(error));
                }
            }
        }
        None
    }
}

impl<'a> Tokens<'a> {
    pub fn new(text: &'a str) -> Self {
        Self { text, rest: text }
    }

    /// Goes on to the first line of tags that follows a line of something else.
    pub fn skip_game(&mut self) {
        let is_tag = |line: &&str| line.starts_with('[');
        let mut lines = self.rest.lines().map(str::trim_start).filter(|line| !line.is_empty());
        let next = lines.find(|line| !is_tag(line)).and_then(|_| lines.find(is_tag));
        self.rest = next.map_or("", |line| &self.text[span_of(self.text, line).start..]);
    }

    /// The token at byte `at`, unless it is one to skip, and the text after it.
    fn read(&self, at: usize) -> Result<(Option<Token<'a>>, &'a str), ParseError> {
        let rest = self.rest;
        let is_filler = |c| is_blank(c) || matches!(c, '.' | '…' | ',' | ';' | '!' | '?' | '\x1a');
        let unclosed = |what| ParseError::new(format!("this {what} is never closed"), at..at + 1);
        let skipped = match rest.as_bytes()[0] {
            _ if rest.starts_with(is_filler) => rest.trim_start_matches(is_filler),
            b'%' => rest.split_once('\n').map_or("", |(_, after)| after),
            b'{' => rest.split_once('}').ok_or_else(|| unclosed("comment"))?.1,
            b'(' => after_variation(rest).ok_or_else(|| unclosed("variation"))?,
            b'$' => after_number(&rest[1..]).ok_or_else(|| not_a_move(self.text, at))?,
            b'[' => {
                let expected = "a tag such as [Black \"Ann\"]";
                let (tag, after) = tag(rest).ok_or_else(|| unexpected(self.text, at, expected))?;
                return Ok((Some(tag), after));
            }
            _ => match (after_result(rest), after_move(rest)) {
                (Some(after), _) => return Ok((Some(Token::Result), after)),
                (_, Some(after)) => return Ok((Some(Token::Move), after)),
                _ => after_number(rest)
                    .filter(|after| after.starts_with(['.', '…']))
                    .ok_or_else(|| not_a_move(self.text, at))?,
            },
        };
        Ok((None, skipped))
    }
}

fn after_number(text: &str) -> Option<&str> {
    let after = text.trim_start_matches(|c: char| c.is_ascii_digit());
    (after.len() < text.len()).then_some(after)
}

fn after_result(text: &str) -> Option<&str> {
    let mut afters = RESULTS.iter().filter_map(|result| text.strip_prefix(result));
    afters.find(|after| after_number(after).is_none())
}

/// Old files pad a move with spaces, as in `10- 6`.
fn after_move(text: &str) -> Option<&str> {
    fn after_leg(text: &str) -> Option<&str> {
        after_number(text.trim_start().strip_prefix(is_joint)?.trim_start())
    }
    std::iter::successors(after_leg(after_number(text)?), |rest| after_leg(rest)).last()
}

/// A count stands in for recursion, so no depth of nesting can overflow the stack.
fn after_variation(text: &str) -> Option<&str> {
    let (mut depth, mut is_comment) = (0usize, false);
    for (at, symbol) in text.char_indices() {
        match symbol {
            '{' | '}' => is_comment = symbol == '{',
            _ if is_comment => {}
            '(' => depth += 1,
            ')' if depth == 1 => return Some(&text[at + 1..]),
            ')' => depth -= 1,
            _ => {}
        }
    }
    None
}

/// Only a quote before `]` ends a value, since many writers do not escape the quotes within one.
fn tag(text: &str) -> Option<(Token<'_>, &str)> {
    let inside = text[1..].trim_start();
    let (name, rest) = inside.split_at(inside.find(|c: char| !c.is_alphanumeric() && c != '_')?);
    let value = rest.trim_start().strip_prefix('"').filter(|_| !name.is_empty())?;
    let mut symbols = value.char_indices().take_while(|&(_, symbol)| symbol != '\n');
    loop {
        match symbols.next()? {
            (_, '\\') => drop(symbols.next()),
            (at, '"') => {
                if let Some(after) = value[at + 1..].trim_start().strip_prefix(']') {
                    return Some((Token::Tag { name, value: &value[..at] }, after));
                }
            }
            _ => {}
        }
    }
}
