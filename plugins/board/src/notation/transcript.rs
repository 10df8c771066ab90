//! Lists of moves: `f5d6`, `F5-D6` or `1. f5 d6`, with or without passes.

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
        &[column @ (b'a'..=b'h' | b'A'..=b'H'), row @ b'1'..=b'8'] => {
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
        } else if first.is_whitespace() || matches!(first, '-' | ',' | ';' | '\u{feff}') {
            at += first.len_utf8();
        } else {
            return Err(unexpected(text, at, "a move such as f5"));
        }
    }
    Ok(moves)
}

/// Any letter and digit counts, so that `z9` is refused as the move that it is meant to be.
fn move_length(text: &str) -> Option<usize> {
    let starts_with =
        |word: &&str| text.get(..word.len()).is_some_and(|it| it.eq_ignore_ascii_case(word));
    match text.as_bytes() {
        [column, row, ..] if column.is_ascii_alphabetic() && row.is_ascii_digit() => Some(2),
        _ => PASSES.into_iter().find(starts_with).map(str::len),
    }
}

/// A move number: digits, then one or more dots.
fn number_length(text: &str) -> Option<usize> {
    let after_digits = text.trim_start_matches(|c: char| c.is_ascii_digit());
    let after_dots = after_digits.trim_start_matches('.');
    let has_both = text.len() > after_digits.len() && after_digits.len() > after_dots.len();
    has_both.then(|| text.len() - after_dots.len())
}
