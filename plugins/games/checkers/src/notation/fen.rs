//! PDN's position strings, such as `B:W21-32:BK1,5`: the side to move, then each side's squares.

use std::ops::Range;

use othello_core::text::{printable, span_of};
use othello_core::{Error, ParseError, Result, Setup, Side};

use super::{is_blank, square};
use crate::Checkers;
use crate::board::place;
use crate::geometry::squares;

pub(crate) fn write(board: &Checkers) -> String {
    let [black, white] = Side::BOTH.map(|side| {
        let crown = |square: u8| if board.kings >> square & 1 == 1 { "K" } else { "" };
        let names = squares(board.pieces(side)).map(|it| format!("{}{}", crown(it), it + 1));
        names.collect::<Vec<_>>().join(",")
    });
    format!("{}:W{white}:B{black}", board.side.letter())
}

/// Reads the position at `span` of `text`.
pub(crate) fn parse(text: &str, span: Range<usize>) -> Result<Setup, ParseError> {
    let fault = |part: &str, message: String| ParseError::new(message, span_of(text, part));
    let fen = without_wrapping(&text[span]);
    let mut fields = fen.split(':').map(str::trim).peekable();
    let mut setup = Setup::new(0, 0, Side::Black);
    if let Some(side) = fields.next_if(|&field| field == "?" || colour(field).is_some()) {
        setup.side = colour(side).unwrap_or(Side::Black);
    }
    let mut is_listed = [false; 2];
    for field in fields.filter(|field| !is_counter(field)) {
        let (letter, list) = field.split_at(field.ceil_char_boundary(1));
        let Some(side) = colour(letter) else {
            let found = printable(field, 20);
            let expected = "W or B, as in B:W21-32:B1-12";
            return Err(fault(field, format!("`{found}` must begin with {expected}")));
        };
        if std::mem::replace(&mut is_listed[side.index()], true) {
            return Err(fault(letter, format!("{side}'s squares are listed twice")));
        }
        for item in list.split(',').map(str::trim).filter(|item| !item.is_empty()) {
            place_item(&mut setup, side, item).map_err(|cause| fault(item, cause.to_string()))?;
        }
    }
    match Side::BOTH.into_iter().find(|side| !is_listed[side.index()]) {
        Some(side) => {
            let message = format!("{side}'s squares are missing: expected `:{}`", side.letter());
            Err(fault(&fen[fen.len()..], message))
        }
        None => Ok(setup),
    }
}

/// Drops a final dot, and the quotes or the whole tag that get copied along with a position.
fn without_wrapping(text: &str) -> &str {
    let text = text.trim_matches(is_blank);
    let text = text.strip_prefix("[FEN").and_then(|tag| tag.strip_suffix(']')).unwrap_or(text);
    text.trim().trim_matches('"').trim_end_matches('.')
}

fn colour(letter: &str) -> Option<Side> {
    match letter {
        "B" | "b" | "R" | "r" => Some(Side::Black),
        "W" | "w" => Some(Side::White),
        _ => None,
    }
}

/// Some programs add counts of plies and moves, such as `:H0:F1`.
fn is_counter(field: &str) -> bool {
    field.strip_prefix(['H', 'F']).is_some_and(|count| count.parse::<u32>().is_ok())
}

/// Places `5`, `K5` or a range such as `1-12`.
fn place_item(setup: &mut Setup, side: Side, item: &str) -> Result<()> {
    let range = item.strip_prefix(['K', 'k']).unwrap_or(item);
    let (first, last) = range.split_once('-').unwrap_or((range, range));
    let (first, last) = (square(first.trim())?, square(last.trim())?);
    if first > last {
        return Err(Error::new(format!("the range {}-{} runs backwards", first + 1, last + 1)));
    }
    (first..=last).try_for_each(|square| place(setup, square, side, range != item))
}
