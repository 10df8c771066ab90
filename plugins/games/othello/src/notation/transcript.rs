//! Lists of moves: `f5d6`, `F5-D6`, `+f5-d6` or `1. f5 d6`, with or without passes.

use std::ops::Range;

use othello_core::ParseError;

use super::unexpected;
use crate::Move;

/// The spellings of a pass, each before any that it starts with.
const PASSES: [&str; 4] = ["pass", "pa", "ps", "--"];

pub(super) fn parse_move(text: &str) -> Option<Move> {
    if PASSES.iter().any(|pass| pass.eq_ignore_ascii_case(text)) {
        return Some(Move::PASS);
    }
    match text.as_bytes() {
        &([column, row] | [column, b'\n', row])
            if matches!((column, row), (b'a'..=b'h' | b'A'..=b'H', b'1'..=b'8')) =>
        {
            Move::at(8 * (row - b'1') + (column.to_ascii_lowercase() - b'a'))
        }
        _ => None,
    }
}

pub(super) fn split(text: &str) -> Result<Vec<Range<usize>>, ParseError> {
    let mut moves = Vec::new();
    let mut at = 0;
    while let Some(first) = text[at..].chars().next() {
        let rest = &text[at..];
        if let Some(length) = move_length(rest) {
            moves.push(at..at + length);
            at += length;
        } else if let Some(length) = number_length(rest) {
            at += length;
        } else if first.is_whitespace() || matches!(first, '-' | '+' | ',' | ';' | '\u{feff}') {
            at += first.len_utf8();
        } else {
            return Err(unexpected(text, at, "a move such as f5"));
        }
    }
    Ok(moves)
}

/// The length of the move that `text` begins with. Any letter and digit counts, so that `z9` is
/// refused as the move that it is meant to be, and a line may break between them.
pub fn move_length(text: &str) -> Option<usize> {
    let square_length = |text: &str| match text.as_bytes() {
        [column, b'0'..=b'9', ..] if column.is_ascii_alphabetic() => Some(2),
        [column, b'\n', b'0'..=b'9', ..] if column.is_ascii_alphabetic() => Some(3),
        _ => None,
    };
    let pass_length = |text: &str| {
        let starts = |it: &&str| text.get(..it.len()).is_some_and(|at| at.eq_ignore_ascii_case(it));
        PASSES.into_iter().find(starts).map(str::len)
    };
    // `Paris` begins with no pass.
    let ends_word = |&length: &usize| {
        let rest = &text[length..];
        !rest.starts_with(char::is_alphabetic)
            || square_length(rest).or(pass_length(rest)).is_some()
    };
    square_length(text).or_else(|| pass_length(text).filter(ends_word))
}

/// A move number: digits, then dots, a bracket or a colon.
fn number_length(text: &str) -> Option<usize> {
    let after_digits = text.trim_start_matches(|c: char| c.is_ascii_digit());
    let after_dots = after_digits.trim_start_matches(['.', ')', ':']);
    let has_both = text.len() > after_digits.len() && after_digits.len() > after_dots.len();
    has_both.then(|| text.len() - after_dots.len())
}
