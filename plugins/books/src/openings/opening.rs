//! One line of a book file: `Name|moves`, or `Name|moves|losses`.

use othello_board::Othello;
use othello_core::text::printable;
use othello_core::{Board, Error, Game, Line, Move, Position, Result};

use super::canonical::Canonical;

/// The loss of a move that turns +64 into -64.
pub(crate) const GREATEST_LOSS: f64 = 128.0;
const LONGEST_NAME: usize = 80;

pub(crate) struct Opening {
    /// Safe to print. It is empty for a line that only gives moves.
    pub name: String,
    /// The moves, passes aside.
    pub steps: Vec<Step>,
    /// The position after the last move, and after the pass if that move forces one.
    pub ends: Vec<Othello>,
}

pub(crate) struct Step {
    pub board: Othello,
    pub square: u8,
    /// How many discs the move is worse than the best one, if the file says.
    pub loss: Option<f64>,
}

impl Step {
    pub fn position(&self) -> Position {
        Position::of(&self.board)
    }

    pub fn mv(&self) -> Move {
        Move::from_code(self.square.into())
    }

    /// This step's position and square in canonical form, which its rotations and reflections share.
    pub fn canonical(&self) -> (Othello, u8) {
        let canonical = Canonical::of(self.board);
        (canonical.key, canonical.to_key(self.square))
    }
}

pub(crate) fn is_comment(line: &str) -> bool {
    line.trim_start().chars().next().is_none_or(|first| first == '#')
}

impl Opening {
    pub fn parse(text: &str) -> Result<Self> {
        let Some((name, fields)) = text.split_once('|') else {
            return Err(Error::new("no `|`: expected `Name|moves`"));
        };
        let fields = fields.split_once('#').map_or(fields, |(fields, _comment)| fields);
        let (moves, losses) = fields.split_once('|').unwrap_or((fields, ""));
        let mut opening = Self::of_moves(name, moves)?;
        read_losses(losses.trim_end().trim_end_matches('|'), &mut opening.steps)?;
        Ok(opening)
    }

    /// An opening that names the positions of `ends`, and has no moves.
    pub fn of_boards(name: &str, ends: Vec<Othello>) -> Self {
        Self { name: printable(name.trim(), LONGEST_NAME), steps: Vec::new(), ends }
    }

    pub fn of_moves(name: &str, moves: &str) -> Result<Self> {
        let mut line = Line::new(Game::of::<Othello>().start());
        line.play_transcript(moves)?;
        let (mut steps, mut ends) = (Vec::new(), Vec::new());
        let mut board = Othello::start();
        for mv in line.moves() {
            let mv = board.decode(mv.code()).expect("a line holds legal moves");
            if let Some(square) = mv.square() {
                steps.push(Step { board, square, loss: None });
                ends.clear();
            }
            board = board.play(mv);
            ends.push(board);
        }
        if steps.is_empty() {
            return Err(Error::new("no moves after the `|`"));
        }
        Ok(Self { steps, ..Self::of_boards(name, ends) })
    }

    /// The moves that lose discs and leave their side's total loss along this line above `max_loss`.
    pub fn steps_losing(&self, max_loss: f64) -> impl Iterator<Item = &Step> {
        const ROUNDING: f64 = 1e-9;
        let mut totals = [0.0; 2];
        self.steps.iter().filter(move |step| {
            let (loss, total) = (step.loss.unwrap_or(0.0), &mut totals[step.board.side().index()]);
            *total = GREATEST_LOSS.min(*total + loss);
            loss > 0.0 && *total > max_loss + ROUNDING
        })
    }
}

fn read_losses(text: &str, steps: &mut [Step]) -> Result<()> {
    let count = text.split_whitespace().count();
    if count != 0 && count != steps.len() {
        let moves = steps.len();
        return Err(Error::new(format!("{count} losses: expected {moves}, one for each move")));
    }
    for (step, word) in steps.iter_mut().zip(text.split_whitespace()) {
        let loss = word.parse().ok().filter(|loss| (0.0..=GREATEST_LOSS).contains(loss));
        step.loss = Some(loss.ok_or_else(|| {
            let word = printable(word, 20);
            Error::new(format!("`{word}` is not a loss from 0 to {GREATEST_LOSS} discs"))
        })?);
    }
    Ok(())
}
