//! One name for a position and all that play like it.

use othello_core::{Game, Move, Position, Result, Setup, Side};

/// The least of a position's mirror images. Where the sides are alike, Black is to move in it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Key {
    pub(super) is_white: bool,
    pub(super) kings: u64,
    pub(super) mover: u64,
    pub(super) opponent: u64,
}

impl Key {
    pub fn of(position: &Position) -> Self {
        let has_like_sides = position.game().has_like_sides();
        let key = |it: &Position| {
            let &Setup { pieces, kings, side, .. } = it.setup();
            let (mover, opponent) = (pieces[side.index()], pieces[(!side).index()]);
            Self { is_white: side == Side::White && !has_like_sides, kings, mover, opponent }
        };
        position.symmetries().iter().map(key).fold(key(position), Ord::min)
    }

    /// The key of `position`, unless a book stores none for it: the game is over, or the mover must pass.
    pub fn of_choice(position: &Position) -> Option<Self> {
        (position.result().is_none() && position.forced_pass().is_none())
            .then(|| Self::of(position))
    }

    pub fn position(self, game: Game) -> Result<Position> {
        let setup = match self.is_white {
            true => Setup::new(self.opponent, self.mover, Side::White),
            false => Setup::new(self.mover, self.opponent, Side::Black),
        };
        game.position(&setup.with_kings(self.kings))
    }

    /// A number that spreads keys evenly, and is the same on every machine.
    pub fn spread(self) -> u64 {
        [self.opponent, self.kings].into_iter().fold(self.mover, othello_core::random::derive)
    }
}

/// Where a move leads.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Next {
    /// To the end of the game, with this result for the side that moved.
    End(i32),
    /// To a choice of the other side.
    Theirs(Key),
    /// To another choice of the same side, after the other has passed.
    Ours(Key),
}

impl Next {
    /// None if the move is not legal.
    pub fn after(position: &Position, mv: Move) -> Option<Self> {
        let after = position.play(mv)?;
        Some(match after.moves()[..] {
            [] => Self::End(-after.result()?),
            [pass] if after.is_pass(pass) => Self::Ours(Key::of(&after.play(pass)?)),
            _ => Self::Theirs(Key::of(&after)),
        })
    }

    /// Each legal move, and where it leads.
    pub fn all(position: &Position) -> Vec<(Move, Self)> {
        let moves = position.moves().into_iter();
        moves.filter_map(|mv| Some((mv, Self::after(position, mv)?))).collect()
    }

    pub fn key(self) -> Option<Key> {
        match self {
            Self::End(_) => None,
            Self::Theirs(key) | Self::Ours(key) => Some(key),
        }
    }
}
