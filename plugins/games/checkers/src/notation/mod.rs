pub(crate) mod fen;
pub(crate) mod transcript;

use std::ops::Range;

use othello_core::text::printable;
use othello_core::{Board, Error, Notation, ParseError, Result, Side};

use crate::{Checkers, Move, board_file};

impl Notation for Checkers {
    const SEPARATOR: &'static str = " ";
    const POSITION_FORMS: &'static str =
        "a FEN, as in B:W21-32:B1-12 with K before a king, or the numbers of a board file";

    fn parse_position(text: &str, side: Option<Side>) -> Result<Self, ParseError> {
        let setup = if board_file::resembles(text) {
            board_file::parse(text)?.0
        } else {
            fen::parse(text, 0..text.len())?
        };
        Self::from_setup(&setup.with_side(side.unwrap_or(setup.side)))
            .map_err(|cause| ParseError::new(cause.to_string(), 0..text.len()))
    }

    fn position_text(&self) -> String {
        fen::write(self)
    }

    fn split_transcript(text: &str) -> Result<Vec<Range<usize>>, ParseError> {
        transcript::split(text)
    }

    fn parse_move(&self, text: &str) -> Result<Move> {
        let written = written_squares(text)?;
        let fitting: Vec<Move> = self.moves().filter(|mv| abridges(&written, &mv.path())).collect();
        let exact = fitting.iter().find(|mv| mv.path() == written);
        let (text, side) = (printable(text, 40), self.side);
        let fault = match (exact, &fitting[..]) {
            (Some(&mv), _) | (_, &[mv]) => return Ok(mv),
            _ if self.moves().len() == 0 => "the game is already over".to_owned(),
            (_, []) => {
                let verb = if self.must_capture() { "must capture with" } else { "can play" };
                format!("{text} is not legal; {side} {verb} {}", self.list(self.moves()))
            }
            _ => format!("{text} has several routes: {}", self.list(fitting)),
        };
        Err(Error::new(fault))
    }

    /// The squares between the first and the last are written only to tell two moves apart.
    fn move_text(&self, mv: Move) -> String {
        let ends = |mv: Move| [mv.from(), mv.to()];
        if self.moves().any(|other| other != mv && ends(other) == ends(mv)) {
            mv.text_of(&mv.path())
        } else {
            mv.text_of(&ends(mv))
        }
    }
}

impl Checkers {
    fn list(&self, moves: impl IntoIterator<Item = Move>) -> String {
        moves.into_iter().map(|mv| self.move_text(mv)).collect::<Vec<_>>().join(" ")
    }
}

/// What may stand between the squares of a move. People mix up the signs, so any will do.
fn is_joint(symbol: char) -> bool {
    matches!(symbol, '-' | 'x' | 'X' | ':' | '×' | '–')
}

/// The square that players call `number`.
fn square(number: &str) -> Result<u8> {
    match number.parse::<u8>() {
        Ok(square @ 1..=32) if !number.starts_with('+') => Ok(square - 1),
        _ => Err(Error::new(format!("`{}` is not a square from 1 to 32", printable(number, 20)))),
    }
}

fn written_squares(text: &str) -> Result<Vec<u8>> {
    let words = text.split(|c: char| is_joint(c) || c.is_whitespace());
    let words: Vec<&str> = words.filter(|word| !word.is_empty()).collect();
    if words.len() < 2 {
        let text = printable(text, 20);
        return Err(Error::new(format!("`{text}` is not a move such as 11-15 or 15x22")));
    }
    words.into_iter().map(square).collect()
}

/// Whether `written` is `path`, perhaps without some squares in the middle.
fn abridges(written: &[u8], path: &[u8]) -> bool {
    let mut rest = path.iter();
    (written.first(), written.last()) == (path.first(), path.last())
        && written.iter().all(|square| rest.any(|landing| landing == square))
}

/// The error for the word at byte `at` of `text`.
fn unexpected(text: &str, at: usize, expected: &str) -> ParseError {
    let word = text[at..].split(char::is_whitespace).next().unwrap_or_default();
    let message = format!("unexpected `{}`: expected {expected}", printable(word, 20));
    ParseError::new(message, at..at + word.len())
}

fn is_blank(symbol: char) -> bool {
    symbol.is_whitespace() || symbol == '\u{feff}'
}
