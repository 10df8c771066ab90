use std::fmt::{self, Debug};
use std::ops::Not;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use crate::text::printable;
use crate::{Error, Result};

/// One of the two players. Black moves first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Side {
    /// The first player.
    Black,
    /// The second player.
    White,
}

impl Side {
    /// Black, then White.
    pub const BOTH: [Self; 2] = [Self::Black, Self::White];

    /// 0 for Black and 1 for White.
    #[inline]
    pub const fn index(self) -> usize {
        self as usize
    }

    /// `B` or `W`.
    pub const fn letter(self) -> char {
        ['B', 'W'][self.index()]
    }
}

impl Not for Side {
    type Output = Self;

    #[inline]
    fn not(self) -> Self {
        match self {
            Self::Black => Self::White,
            Self::White => Self::Black,
        }
    }
}

impl fmt::Display for Side {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(["Black", "White"][self.index()])
    }
}

impl FromStr for Side {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        match text.trim().to_ascii_lowercase().as_str() {
            "b" | "black" | "x" => Ok(Self::Black),
            "w" | "white" | "o" => Ok(Self::White),
            _ => Err(Error::new(format!("`{}` is not a side: use B or W", printable(text, 20)))),
        }
    }
}

/// The contents of a board of any game, not yet checked. Bit `n` of a mask is square `n`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Setup {
    /// Black's pieces, then White's.
    pub pieces: [u64; 2],
    /// The pieces that are crowned.
    pub kings: u64,
    /// The side to move.
    pub side: Side,
    /// Plies since the last move that made progress, in a game that counts them.
    pub quiet_plies: u32,
}

impl Setup {
    /// A set-up with no kings and no past.
    #[inline]
    pub const fn new(black: u64, white: u64, side: Side) -> Self {
        Self { pieces: [black, white], kings: 0, side, quiet_plies: 0 }
    }

    /// This set-up with `side` to move.
    #[inline]
    #[must_use]
    pub const fn with_side(self, side: Side) -> Self {
        Self { side, ..self }
    }

    /// This set-up with these [`kings`](Self::kings).
    #[inline]
    #[must_use]
    pub const fn with_kings(self, kings: u64) -> Self {
        Self { kings, ..self }
    }

    /// This set-up with so many [`quiet_plies`](Self::quiet_plies).
    #[inline]
    #[must_use]
    pub const fn with_quiet_plies(self, quiet_plies: u32) -> Self {
        Self { quiet_plies, ..self }
    }
}

/// The rules of a game, as a position that is cheap to copy.
///
/// Sides always alternate: a forced pass is a move, and so is a whole sequence of jumps.
pub trait Board: Copy + Eq + Debug + Send + Sync + 'static {
    /// One ply.
    type Move: Copy + Eq + Debug + Send + Sync + 'static;
    /// The legal moves of a position, always in the same order.
    type Moves: ExactSizeIterator<Item = Self::Move> + Clone;

    /// The name that `--game` takes.
    const NAME: &'static str;
    /// The move that passes, if the game has one.
    const PASS: Option<Self::Move> = None;
    /// Whether a game is won by a number of discs, rather than just won.
    const HAS_MARGIN: bool = false;
    /// Whether [`is_drawn`](Self::is_drawn) can be true. If not, a search need keep no history.
    const HAS_DRAW_RULES: bool = false;
    /// Whether a position has the same moves and results once the colours and the turn are swapped.
    const HAS_LIKE_SIDES: bool = false;

    /// The position in which a game starts.
    fn start() -> Self;

    /// Checks an untrusted set-up.
    ///
    /// # Errors
    /// Says which rule of the game the set-up breaks.
    fn from_setup(setup: &Setup) -> Result<Self>;

    /// What is on the board.
    fn setup(&self) -> Setup;

    /// The side to move.
    fn side(&self) -> Side;

    /// The legal moves. There are none only when the game is over.
    fn moves(&self) -> Self::Moves;

    /// The position after `mv`, which must be legal.
    #[must_use]
    fn play(&self, mv: Self::Move) -> Self;

    /// The result for the side to move, once there are no moves: positive for a win. It is the
    /// margin in a game that has one, and otherwise 1, 0 or -1.
    fn result(&self) -> i32;

    /// Whether repetition or lack of progress ends the game here, although there are moves.
    /// `history` holds the earlier positions, oldest first.
    #[inline]
    fn is_drawn(&self, _history: &[Self]) -> bool {
        false
    }

    /// A number that identifies `mv` among all moves of the game. It is how the move crosses the
    /// plugin ABI.
    fn encode(mv: Self::Move) -> u64;

    /// The legal move whose number is `code`.
    #[inline]
    fn decode(&self, code: u64) -> Option<Self::Move> {
        self.moves().find(|&mv| Self::encode(mv) == code)
    }

    /// The positions that play exactly like this one, such as its mirror images. Each
    /// symmetry has the same place in every position's list.
    fn symmetries(&self) -> Vec<Self> {
        Vec::new()
    }
}
