//! Files of scored games, and the labels that they give.
//!
//! A file holds the 8 bytes `OTHGAMES`, the version in 4, and then games from the usual start to
//! their end. A ply is a byte with its square (64 for a pass, plus 128 if the move was random) and a
//! 16-bit score. Numbers are little-endian.

use othello_board::{Move, Othello};
use othello_core::value::DISC;
use othello_core::{Board, Error, Result, Setup, Side, version};

const MAGIC: [u8; 8] = *b"OTHGAMES";
const VERSION: u32 = 1;
const RANDOM: u8 = 128;

/// How much of a label comes from the next position's label, rather than from its own search. Later
/// searches know more, but lean on the moves between being right.
const FORESIGHT: f32 = 0.65;

/// One move of a training game.
#[derive(Clone, Copy, Debug)]
pub struct Ply {
    /// The move's [code](Board::encode).
    pub code: u8,
    /// Whether it was played at random, in place of the search's choice.
    pub is_random: bool,
    /// What the search made of the position before it, in hundredths of a disc.
    pub score: i16,
}

/// A position and the margin that it should be scored.
#[derive(Clone, Copy, Debug)]
#[repr(C, packed(4))]
pub struct Sample {
    mover: u64,
    opponent: u64,
    label: f32,
}

impl Sample {
    /// A sample that says that the side to move on `board` wins by `label` discs.
    pub fn new(board: &Othello, label: f32) -> Self {
        Self { mover: board.mover(), opponent: board.opponent(), label }
    }

    /// In discs, for the side to move.
    #[inline(always)]
    pub fn label(&self) -> f32 {
        self.label
    }

    /// The position, with Black to move.
    #[inline(always)]
    pub fn board(&self) -> Othello {
        let setup = Setup::new(self.mover, self.opponent, Side::Black);
        Othello::from_setup(&setup).expect("a sample is made from a board")
    }
}

/// The contents of a file of whole games, given as one run of `plies`.
pub fn write_games(plies: &[Ply]) -> Vec<u8> {
    let bytes = plies.iter().flat_map(|ply| {
        let [low, high] = ply.score.to_le_bytes();
        [ply.code | (RANDOM * u8::from(ply.is_random)), low, high]
    });
    MAGIC.into_iter().chain(VERSION.to_le_bytes()).chain(bytes).collect()
}

/// Adds the positions of the games in `file` to `samples`.
///
/// # Errors
/// If the file is of another kind or version, or is damaged.
pub fn read_samples(file: &[u8], samples: &mut Vec<Sample>) -> Result<()> {
    let damaged = || Error::new("the file is damaged or cut short: delete it to play it again");
    let header = file.strip_prefix(&MAGIC).and_then(<[u8]>::split_first_chunk);
    let (&found, plies) = header.ok_or_else(damaged)?;
    version::check(u32::from_le_bytes(found), VERSION)?;
    let (plies, rest) = plies.as_chunks();
    let (mut board, mut game) = (Othello::start(), Vec::new());
    for &[code, low, high] in plies {
        let score = f32::from(i16::from_le_bytes([low, high])) / DISC as f32;
        game.push((board, code & RANDOM != 0, score));
        let mv: Move = board.decode((code & !RANDOM).into()).ok_or_else(damaged)?;
        board = board.play(mv);
        if board.moves().len() > 0 {
            continue;
        }
        let mut label = board.result() as f32;
        for (board, is_random, score) in game.drain(..).rev() {
            label = if is_random { score } else { (1.0 - FORESIGHT) * score - FORESIGHT * label };
            samples.push(Sample::new(&board, label));
        }
        board = Othello::start();
    }
    if game.is_empty() && rest.is_empty() { Ok(()) } else { Err(damaged()) }
}
