//! The moves of an 8x8 game, at a byte each.

use othello_board::{Move, Othello};
use othello_core::simd::Portable;
use othello_core::{Board, Error, Line, Position, Record, Result, Side};

/// A start and the legal squares played from it. Passes are implied.
#[derive(Clone)]
pub(crate) struct Moves {
    pub start: Othello,
    pub squares: Box<[u8]>,
}

impl Moves {
    /// Also gives Black's margin, if the moves finish the game.
    pub fn checked(
        start: Othello,
        squares: impl Iterator<Item = u8>,
    ) -> Result<(Self, Option<i32>)> {
        let (mut board, squares): (_, Box<[u8]>) = (start, squares.collect());
        for (index, &square) in squares.iter().enumerate() {
            let Some((_, after)) = step(board, square) else {
                let name = Move::at(square).map_or("no square".to_owned(), |mv| mv.to_string());
                return Err(Error::new(format!(
                    "move {} is {name}, which is not legal",
                    index + 1
                )));
            };
            board = after;
        }
        let sign = if board.side() == Side::Black { 1 } else { -1 };
        Ok((Self { start, squares }, (board.moves().len() == 0).then(|| sign * board.result())))
    }

    /// The moves of `line`, if it is one of Othello on 8x8.
    pub fn of(line: &Line) -> Option<Self> {
        let plies = line.positions().iter().zip(line.moves());
        let played = plies.filter(|(position, mv)| !position.is_pass(**mv));
        Some(Self {
            start: line.start().board()?,
            squares: played.map(|(_, mv)| mv.code() as u8).collect(),
        })
    }

    /// Each square with the board on which it is played.
    pub fn replay(&self) -> impl Iterator<Item = (Othello, u8)> {
        self.squares.iter().scan(self.start, |board, &square| {
            let before;
            (before, *board) = step(*board, square)?;
            Some((before, square))
        })
    }

    /// The game, with no names.
    pub fn record(&self) -> Record {
        let mut line = Line::new(Position::of(&self.start));
        for &square in &self.squares {
            line.pass_if_forced();
            line.play(othello_core::Move::from_code(square.into())).expect("the moves are legal");
        }
        line.pass_if_forced();
        Record::anonymous(line)
    }
}

/// The boards before and after a move on `square`, which follows a pass if that is forced.
fn step(mut board: Othello, square: u8) -> Option<(Othello, Othello)> {
    let mv = Move::at(square)?;
    let mut legal = board.legal(Portable);
    if legal == 0 {
        board = board.passed();
        legal = board.legal(Portable);
    }
    (legal >> square & 1 == 1).then(|| (board, board.play(mv)))
}
