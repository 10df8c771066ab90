//! The forms that a file of named openings can have: ours, Zebra's and Egaroucid's.

use othello_board::Othello;
use othello_core::{Board, Error, Result, Setup, Side};

use super::opening::{Opening, is_comment};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Form {
    /// `Name|moves`.
    Own,
    /// The count of openings on the first line, and then `moves Name`.
    Zebra(usize),
    /// A board as 64 of `0` for Black, `1` for White and `.`, and then its name.
    Egaroucid,
}

impl Form {
    pub fn of(text: &str) -> Self {
        let first = text.lines().find(|line| !is_comment(line)).unwrap_or_default();
        match first.trim().parse() {
            Ok(count) if !text.contains('|') => Self::Zebra(count),
            _ if discs(words(first).0).is_some() => Self::Egaroucid,
            _ => Self::Own,
        }
    }

    /// Each line that should hold an opening, with its number.
    pub fn lines(self, text: &str) -> impl Iterator<Item = (usize, &str)> {
        let lines = (1..).zip(text.lines()).filter(|(_, line)| !is_comment(line));
        lines.skip(matches!(self, Self::Zebra(_)).into())
    }

    pub fn parse(self, line: &str) -> Result<Opening> {
        let (first, name) = words(line);
        match self {
            Self::Own => Opening::parse(line),
            Self::Zebra(_) => Opening::of_moves(name, first),
            Self::Egaroucid => {
                let [black, white] = discs(first)
                    .ok_or_else(|| Error::new("expected 64 of `0`, `1` and `.`, and a name"))?;
                // The list does not say who is to move.
                let boards =
                    Side::BOTH.map(|side| Othello::from_setup(&Setup::new(black, white, side)));
                Ok(Opening::of_boards(name, boards.into_iter().collect::<Result<_>>()?))
            }
        }
    }
}

/// The first word, and the rest.
fn words(line: &str) -> (&str, &str) {
    line.trim().split_once(char::is_whitespace).unwrap_or((line.trim(), ""))
}

fn discs(squares: &str) -> Option<[u64; 2]> {
    let mask =
        |mark| squares.bytes().rev().fold(0, |mask: u64, it| mask << 1 | u64::from(it == mark));
    (squares.len() == 64 && squares.bytes().all(|it| b"01.".contains(&it)))
        .then(|| [b'0', b'1'].map(mask))
}
