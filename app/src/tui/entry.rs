//! Turning pointed-at and typed squares into a move, knowing only each move's path.

use crossterm::event::KeyCode;
use othello_core::{Game, Line, Move, Position};
use othello_host::{Result, bail};
use othello_play::live::squares::{self, cells};
use othello_play::study::step;

use super::event::{Input, Target};

const LONGEST_TYPED: usize = 2_000;

/// A move that a person has begun.
#[derive(Clone, Debug, Default)]
pub struct Entry {
    pub typed: String,
    /// The square under the mouse or the arrow keys.
    pub cursor: Option<u8>,
    /// Where the cursor was when the last move was played. It hides there, under that move's mark.
    pub resting: Option<u8>,
    /// The squares pointed at so far.
    pub path: Vec<u8>,
}

impl Entry {
    /// Takes a key or the mouse, and gives the move once it is whole.
    pub fn handle(
        &mut self,
        input: &Input,
        at: &Position,
        is_turned: bool,
    ) -> Result<Option<Move>> {
        match *input {
            Input::Key(key) => return self.press(key, at, if is_turned { -1 } else { 1 }),
            Input::Hover(Target::Square(square)) => self.cursor = Some(square),
            Input::Hover(Target::Nothing) => self.cursor = None,
            Input::Click(Target::Square(square)) => {
                self.typed.clear();
                self.cursor = Some(square);
                return squares::point(at, &mut self.path, square);
            }
            Input::Click(Target::GridLine) => {
                bail!("that is the line between two squares; click inside one")
            }
            _ => {}
        }
        Ok(None)
    }

    /// Whether `input` would play a square, rather than only choose or spell one.
    pub fn is_played_by(&self, input: &Input) -> bool {
        let points = self.typed.is_empty() && self.cursor.is_some();
        match input {
            Input::Click(Target::Square(_)) => true,
            Input::Key(KeyCode::Enter) => points || !self.typed.is_empty(),
            Input::Key(KeyCode::Char(' ')) => points,
            _ => false,
        }
    }

    /// `line` with the typed moves, if `input` enters several. They are a paste from a terminal
    /// that does not mark its pastes.
    pub fn several_moves(&self, input: &Input, line: &Line) -> Option<Line> {
        let mut longer = line.clone();
        let is_several = matches!(input, Input::Key(KeyCode::Enter))
            && line.position().parse_move(&self.typed).is_err()
            && longer.play_transcript(&self.typed).is_ok()
            && longer.moves().len() > line.moves().len() + 1;
        is_several.then_some(longer)
    }

    /// Whether no move has been begun.
    pub fn is_blank(&self) -> bool {
        self.typed.is_empty() && self.path.is_empty()
    }

    fn press(&mut self, key: KeyCode, position: &Position, ahead: i16) -> Result<Option<Move>> {
        match key {
            KeyCode::Left => self.step(position, (-ahead, 0)),
            KeyCode::Right => self.step(position, (ahead, 0)),
            KeyCode::Up => self.step(position, (0, -ahead)),
            KeyCode::Down => self.step(position, (0, ahead)),
            KeyCode::Tab | KeyCode::BackTab => self.cycle(position, key == KeyCode::Tab),
            KeyCode::Esc => *self = Self::default(),
            KeyCode::Backspace if self.typed.is_empty() => drop(self.path.pop()),
            KeyCode::Backspace => drop(self.typed.pop()),
            KeyCode::Enter if !self.typed.is_empty() => return self.submit(position),
            KeyCode::Enter | KeyCode::Char(' ') if self.typed.is_empty() => match self.cursor {
                Some(square) => return squares::point(position, &mut self.path, square),
                None => self.cycle(position, true),
            },
            KeyCode::Char(letter) if self.typed.len() < LONGEST_TYPED => self.typed.push(letter),
            _ => {}
        }
        Ok(None)
    }

    /// Forgets the move, but leaves the cursor where it is.
    pub fn clear(&mut self) {
        self.typed.clear();
        self.path.clear();
    }

    /// The square to highlight: the one being typed, or else the cursor's.
    pub fn focus(&self, position: &Position) -> Option<u8> {
        let cursor = self.cursor.filter(|_| self.cursor != self.resting);
        named(position.game(), self.typed.trim()).or(cursor)
    }

    /// Reads what was typed: a whole move, or the next squares of one.
    fn submit(&mut self, position: &Position) -> Result<Option<Move>> {
        let text = std::mem::take(&mut self.typed);
        let error = match position.parse_move(&text) {
            Ok(mv) => return Ok(Some(mv)),
            Err(error) => error,
        };
        let (mut trial, mut mv) = (self.clone(), None);
        for name in text.split([' ', '-', 'x', 'X']).filter(|name| !name.is_empty()) {
            let square = named(position.game(), name).filter(|_| mv.is_none());
            let Some(square) = square else { return Err(error.into()) };
            mv = squares::point(position, &mut trial.path, square)?;
        }
        *self = trial;
        Ok(mv)
    }

    /// Moves the cursor to the nearest square in a direction. The first step only shows it.
    fn step(&mut self, position: &Position, (right, down): (i16, i16)) {
        self.resting = None;
        let game = position.game();
        let Some((_, column, row)) = cells(game).find(|cell| Some(cell.0) == self.cursor) else {
            return self.cycle(position, true);
        };
        let ahead = cells(game).filter_map(|(square, x, y)| {
            let (x, y) = (i16::from(x) - i16::from(column), i16::from(y) - i16::from(row));
            let (along, aside) = (x * right + y * down, x * down + y * right);
            // On a chequered board, up and down zigzag within one pair of columns.
            let changes_pair = (i16::from(column) + x) / 2 != i16::from(column) / 2;
            let is_in_lane = aside == 0 || down != 0 && !changes_pair;
            (along > 0 && is_in_lane).then_some((along, aside.abs(), square))
        });
        self.cursor = ahead.min().map(|(.., square)| square).or(self.cursor);
    }

    /// Moves the cursor to the next or the previous choice.
    fn cycle(&mut self, position: &Position, forward: bool) {
        self.resting = None;
        let mut choices = squares::choices(position, &self.path);
        if !forward {
            choices.reverse();
        }
        self.cursor = step(&choices, self.cursor, true).or(self.cursor);
    }
}

fn named(game: Game, name: &str) -> Option<u8> {
    let mut squares = cells(game).map(|(square, ..)| square);
    squares.find(|&square| game.square_name(square).eq_ignore_ascii_case(name))
}
