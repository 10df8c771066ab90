//! A position at the start of a text, in any form that its game reads.

use othello_core::text::span_of;
use othello_core::{Game, ParseError, Position, Side};

use crate::{fault, prose};

/// No position is written in more bytes.
const LONGEST: usize = 400;
const OPENERS: [char; 5] = ['[', '"', '\'', '`', '“'];
const CLOSERS: [char; 5] = [']', '"', '\'', '`', '”'];

#[derive(Clone, Copy)]
pub struct Written {
    pub position: Position,
    /// Whether the text gives the side to move.
    pub has_side: bool,
}

impl Written {
    pub fn parse(game: Game, text: &str) -> Result<Self, ParseError> {
        let position = game.parse_position(text, None)?;
        let has_side = game.parse_position(&format!("{text} W"), None).is_err();
        Ok(Self { position, has_side })
    }

    /// The position with `side` to move, unless it names the other one.
    pub fn with_side(self, side: Side) -> Option<Self> {
        let position =
            self.position.game().position(&self.position.setup().with_side(side)).ok()?;
        (!self.has_side || position == self.position).then_some(Self { position, has_side: true })
    }
}

/// The position that `text` begins with, and what follows it.
pub fn leading(game: Game, text: &str) -> Option<(Written, &str)> {
    let text = without_opener(text);
    let head = head(text);
    let parse = |head: &str| Written::parse(game, head);
    let (written, end) = match parse(head) {
        Ok(written) => (written, head.len()),
        // What follows the position is the first thing that its reader does not expect.
        Err(fault) => {
            [fault.span.start, head.find(' ').unwrap_or(0)].into_iter().find_map(|end| {
                let is_apart = head[..end].ends_with(' ') || head[end..].starts_with(' ');
                Some((parse(&head[..end]).ok().filter(|_| is_apart)?, end))
            })?
        }
    };
    // In `White to move`, the side is a word of the sentence.
    let statement = head[..end].trim_end().rsplit_once(' ').filter(|_| written.has_side);
    if let Some((board, _)) = statement
        && text[end..].trim_start().starts_with(['t', 'i', 'm', 'p', '\''])
        && prose::side_to_move(&text[board.len()..]).is_some()
        && let Ok(written) = parse(board)
    {
        return Some((written, &text[board.len()..]));
    }
    Some((written, text[end..].strip_prefix(CLOSERS).unwrap_or(&text[end..])))
}

/// Why `part`, a slice of `text` that [`resembles`] a position, is none.
pub fn fault(game: Game, text: &str, part: &str) -> ParseError {
    let part = head(without_opener(part));
    match game.parse_position(part, None) {
        Err(fault) => fault::within(text, part, fault),
        Ok(_) => ParseError::new("these rows do not make one board", span_of(text, part)),
    }
}

fn without_opener(text: &str) -> &str {
    let text = text.strip_prefix("BO[").unwrap_or(text);
    text.strip_prefix(OPENERS).unwrap_or(text)
}

fn head(text: &str) -> &str {
    let text = &text[..text.floor_char_boundary(LONGEST)];
    text.split(|c| matches!(c, '|' | ';') || CLOSERS.contains(&c)).next().unwrap_or(text)
}

pub fn is_square(symbol: char) -> bool {
    "-._XxOo*@BbWw".contains(symbol)
}

/// Whether `text` begins as a position of some game does, with or without faults.
pub fn resembles(text: &str) -> bool {
    let text = without_opener(text);
    let word = text.split(' ').next().unwrap_or(text);
    let is_of_row = |c: char| is_square(c) || c.is_ascii_digit() || "/pP".contains(c);
    let has_rows = !word.starts_with('/')
        && word.matches('/').count() > 2
        && word.chars().take(4).all(is_of_row);
    let is_fen = matches!(word.as_bytes(), [b'B' | b'W', b':', b'B' | b'W', next @ ..] if !next.first().is_some_and(u8::is_ascii_lowercase));
    let symbols = text.trim_start_matches(['4', '6', '8']).chars().filter(|c| !c.is_whitespace());
    let squares: Vec<char> = symbols.take_while(|&c| is_square(c)).take(80).collect();
    // A title may stand between rules.
    let is_mixed = squares.iter().filter(|&&c| c != squares[0]).count() > 1;
    let is_board = squares.len() >= 12 && is_mixed || squares.len() >= 48;
    has_rows || is_fen || is_board || is_misspelt(word) || is_short_problem(text)
}

/// Whether `word` is squares with discs on them, but for a few other signs.
fn is_misspelt(word: &str) -> bool {
    let count = |is: fn(char) -> bool| word.chars().filter(|&c| is(c)).count();
    let discs = count(|c| is_square(c) && c.is_alphabetic());
    word.len() >= 16 && discs >= 4 && 8 * count(|c| !is_square(c)) <= word.len()
}

/// Whether `text` is squares, however few, then a side and a `;`, as in OBF.
fn is_short_problem(text: &str) -> bool {
    let words = text.split_once(';').and_then(|it| it.0.split_once(' '));
    words.is_some_and(|(board, side)| {
        board.len() > 3 && board.chars().all(is_square) && prose::side(side.trim()).is_some()
    })
}
