//! The game as text and on the screen. Columns run from `a` at the left, and rows from `1` at the top.

use std::ops::Range;

use othello_core::{Board, Drawing, Error, Grid, Notation, ParseError, Result, Setup, Side};

use crate::board::{ConnectFour, SIZE};

impl Drawing for ConnectFour {
    const GRID: Grid = Grid::lettered(SIZE);

    fn square_at(column: u8, row: u8) -> Option<u8> {
        Some(8 * row + column)
    }

    fn square_name(square: u8) -> String {
        format!("{}{}", char::from(b'a' + square % 8), square / 8 + 1)
    }

    fn path(&self, square: u8) -> Vec<u8> {
        vec![square]
    }
}

/// The bit of each square, row by row.
fn bits() -> impl Iterator<Item = u64> {
    (0..SIZE).flat_map(|row| (0..SIZE).map(move |column| 1 << (8 * row + column)))
}

impl Notation for ConnectFour {
    const SEPARATOR: &'static str = "";
    const POSITION_FORMS: &'static str = "49 squares as X, O or -, and then the side to move";

    fn parse_position(text: &str, side: Option<Side>) -> Result<Self, ParseError> {
        let fault = |cause: Error| ParseError::new(cause.to_string(), 0..text.len());
        let mut marks = text.chars().filter(|mark| !mark.is_whitespace());
        let (mut black, mut white) = (0, 0);
        for bit in bits() {
            match marks.next() {
                Some('X') => black |= bit,
                Some('O') => white |= bit,
                Some('-') => {}
                _ => return Err(fault(Error::new(format!("expected {}", Self::POSITION_FORMS)))),
            }
        }
        let written = match marks.collect::<String>().as_str() {
            "" => Side::Black,
            rest => rest.parse().map_err(fault)?,
        };
        Self::from_setup(&Setup::new(black, white, side.unwrap_or(written))).map_err(fault)
    }

    fn position_text(&self) -> String {
        let Setup { pieces, side, .. } = self.setup();
        let marks = ['X', 'O'];
        let mark = |bit| pieces.iter().position(|it| it & bit != 0).map_or('-', |it| marks[it]);
        bits().map(mark).chain([' ', marks[side.index()]]).collect()
    }

    fn split_transcript(text: &str) -> Result<Vec<Range<usize>>, ParseError> {
        let (mut spans, mut marks) = (Vec::new(), text.char_indices().peekable());
        while let Some((at, mark)) = marks.next() {
            if mark.is_ascii_alphabetic() && marks.next_if(|it| it.1.is_ascii_digit()).is_some() {
                spans.push(at..at + 2);
            } else if !(mark.is_whitespace() || matches!(mark, '0'..='9' | '.' | ',')) {
                let span = at..at + mark.len_utf8();
                return Err(ParseError::new("expected a move such as d7", span));
            }
        }
        Ok(spans)
    }

    fn parse_move(&self, text: &str) -> Result<u8> {
        let found = self.moves().find(|&it| Self::square_name(it).eq_ignore_ascii_case(text));
        found.ok_or_else(|| Error::new("a move is the lowest empty square of a column"))
    }

    fn move_text(&self, square: u8) -> String {
        Self::square_name(square)
    }
}
