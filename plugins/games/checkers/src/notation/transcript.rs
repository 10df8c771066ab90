//! Lists of moves: `1. 11-15 22-18`. Move numbers, marks, comments, variations and a closing result
//! are skipped.

use std::ops::Range;

use othello_core::ParseError;

use super::{is_blank, is_joint, unexpected};

const RESULTS: [&str; 9] = ["*", "1-0", "0-1", "1/2-1/2", "½-½", "2-0", "0-2", "1-1", "0-0"];

pub(super) fn split(text: &str) -> Result<Vec<Range<usize>>, ParseError> {
    let is_filler = |c| is_blank(c) || matches!(c, '.' | '…' | ',' | ';' | '!' | '?' | '\x1a');
    let (mut moves, mut rest, mut has_ended) = (Vec::new(), text, false);
    while let Some(first) = rest.chars().next() {
        let at = text.len() - rest.len();
        let unclosed = |what| ParseError::new(format!("this {what} is never closed"), at..at + 1);
        let not_a_move = || unexpected(text, at, "a move such as 11-15");
        rest = match first {
            _ if is_filler(first) => rest.trim_start_matches(is_filler),
            '%' => rest.split_once('\n').map_or("", |(_, after)| after),
            '{' => rest.split_once('}').ok_or_else(|| unclosed("comment"))?.1,
            '(' => after_variation(rest).ok_or_else(|| unclosed("variation"))?,
            '$' => after_number(&rest[1..]).ok_or_else(not_a_move)?,
            _ if has_ended => return Err(unexpected(text, at, "nothing after the result")),
            _ => match (after_result(rest), move_length(rest)) {
                (Some(after), _) => {
                    has_ended = true;
                    after
                }
                (_, Some(length)) => {
                    moves.push(at..at + length);
                    &rest[length..]
                }
                _ => after_number(rest)
                    .and_then(|after| after.strip_prefix(['.', '…', ')']))
                    .ok_or_else(not_a_move)?,
            },
        };
    }
    Ok(moves)
}

fn after_number(text: &str) -> Option<&str> {
    let after = text.trim_start_matches(|c: char| c.is_ascii_digit());
    (after.len() < text.len()).then_some(after)
}

fn after_result(text: &str) -> Option<&str> {
    let mut afters = RESULTS.iter().filter_map(|result| text.strip_prefix(result));
    afters.find(|after| after_number(after).is_none())
}

/// The length of the move that `text` begins with. Old files pad one with spaces, as in `10- 6`.
pub fn move_length(text: &str) -> Option<usize> {
    fn after_leg(text: &str) -> Option<&str> {
        after_number(text.trim_start().strip_prefix(is_joint)?.trim_start())
    }
    let legs = std::iter::successors(after_leg(after_number(text)?), |rest| after_leg(rest));
    legs.last().map(|rest| text.len() - rest.len())
}

/// It counts brackets instead of recursing, so no depth of nesting can overflow the stack.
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
