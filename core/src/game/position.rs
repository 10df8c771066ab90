use std::fmt;

use serde::{Deserialize, Serialize};

use super::{Board, Game, Playable, Setup, Side};
use crate::Result;

/// A move of any game. It has a meaning only in the [`Position`] where it is played.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Move(u64);

impl Move {
    /// The move `mv` of board `B`.
    pub fn of<B: Board>(mv: B::Move) -> Self {
        Self(B::encode(mv))
    }

    /// The move that [`Board::encode`] numbers `code`.
    pub const fn from_code(code: u64) -> Self {
        Self(code)
    }

    /// The number from [`Board::encode`].
    pub const fn code(self) -> u64 {
        self.0
    }
}

/// A valid position of any game.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Position {
    game: Game,
    setup: Setup,
}

impl Position {
    pub(super) fn new(game: Game, setup: Setup) -> Self {
        Self { game, setup }
    }

    /// The position on `board`.
    pub fn of<B: Playable>(board: &B) -> Self {
        Self::new(Game::of::<B>(), board.setup())
    }

    /// The board, if this is a position of `B`'s game.
    pub fn board<B: Board>(&self) -> Option<B> {
        (self.game.name() == B::NAME).then(|| B::from_setup(&self.setup).ok())?
    }

    /// The game that this is a position of.
    pub fn game(&self) -> Game {
        self.game
    }

    /// What is on the board.
    #[inline]
    pub fn setup(&self) -> &Setup {
        &self.setup
    }

    /// The side to move.
    pub fn side(&self) -> Side {
        self.setup.side
    }

    /// How many pieces `side` has.
    pub fn count(&self, side: Side) -> u32 {
        self.setup.pieces[side.index()].count_ones()
    }

    /// Whose piece is on `square`.
    pub fn owner(&self, square: u8) -> Option<Side> {
        Side::BOTH.into_iter().find(|side| holds(self.setup.pieces[side.index()], square))
    }

    /// Whether the piece on `square` is crowned.
    pub fn is_king(&self, square: u8) -> bool {
        holds(self.setup.kings, square)
    }

    /// The squares whose pieces can [never be taken](super::Drawing::stable), as bits.
    pub fn stable(&self) -> u64 {
        self.game.0.stable(&self.setup)
    }

    /// The legal moves, a forced pass included.
    pub fn moves(&self) -> Vec<Move> {
        self.game.0.moves(&self.setup)
    }

    /// The [result](Board::result) for the side to move, if it has no move. Only a [`Line`](super::Line)
    /// knows of a draw by repetition.
    #[inline]
    pub fn result(&self) -> Option<i32> {
        self.game.0.result(&self.setup)
    }

    /// The most moves that can still be played, passes aside, in a game that has such a bound.
    pub fn moves_left(&self) -> Option<u32> {
        self.game.0.moves_left(&self.setup)
    }

    /// The positions that play exactly like this one, in the order of [`Board::symmetries`].
    pub fn symmetries(&self) -> Vec<Self> {
        let images = self.game.0.symmetries(&self.setup).into_iter();
        images.map(|setup| Self::new(self.game, setup)).collect()
    }

    /// The image under one of the [`symmetries`](Self::symmetries).
    pub fn image(&self, symmetry: usize) -> Option<Self> {
        self.symmetries().get(symmetry).copied()
    }

    /// The one of this position and its [`symmetries`](Self::symmetries) that stands for them all.
    #[must_use]
    pub fn canonical(&self) -> Self {
        let key = |it: &Self| (it.setup.pieces, it.setup.kings, it.setup.side.index());
        self.symmetries().into_iter().chain([*self]).min_by_key(key).unwrap_or(*self)
    }

    /// Whether `mv` passes.
    pub fn is_pass(&self, mv: Move) -> bool {
        self.game.0.pass() == Some(mv)
    }

    /// The pass, if the side to move has nothing else.
    pub fn forced_pass(&self) -> Option<Move> {
        self.game.0.pass().filter(|&pass| self.play(pass).is_some())
    }

    /// The position after `mv`, if it is legal.
    pub fn play(&self, mv: Move) -> Option<Self> {
        Some(Self::new(self.game, self.game.0.play(&self.setup, mv)?))
    }

    /// Reads one legal move.
    ///
    /// # Errors
    /// Says why `text` is no move, or not a legal one here.
    pub fn parse_move(&self, text: &str) -> Result<Move> {
        self.play_text(text).map(|(mv, _)| mv)
    }

    /// The same, with the position after the move.
    ///
    /// # Errors
    /// As [`parse_move`](Self::parse_move).
    #[inline]
    pub fn play_text(&self, text: &str) -> Result<(Move, Self)> {
        let (mv, setup) = self.game.0.play_text(&self.setup, text.trim())?;
        Ok((mv, Self::new(self.game, setup)))
    }

    /// `mv` in the game's notation, or its number if it is not legal.
    pub fn move_text(&self, mv: Move) -> String {
        self.game.0.move_text(&self.setup, mv).unwrap_or_else(|| format!("#{}", mv.code()))
    }

    /// A run of moves from here in the game's notation, as far as they are legal.
    pub fn move_texts(&self, moves: &[Move]) -> Vec<String> {
        let mut position = *self;
        let texts = moves.iter().map_while(|&mv| {
            let text = position.move_text(mv);
            position = position.play(mv)?;
            Some(text)
        });
        texts.collect()
    }

    /// The squares that a player points at, in order, to make `mv`. A pass has none.
    pub fn path(&self, mv: Move) -> Vec<u8> {
        self.game.0.path(&self.setup, mv)
    }
}

fn holds(mask: u64, square: u8) -> bool {
    mask.checked_shr(square.into()).is_some_and(|bits| bits & 1 == 1)
}

/// Writes the position with its side to move, as [`Game::parse_position`] reads it.
impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.game.0.position_text(&self.setup))
    }
}

impl fmt::Debug for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {self}", self.game)
    }
}
