use super::{Board, Tuning};
use crate::simd::{Level, Simd};

/// What a game can tell a search to make it faster or sharper.
pub trait SearchHooks: Board {
    /// Whether the methods that take a token gain from it. If not, a search is compiled only once.
    const USES_SIMD: bool = false;

    /// Every [`Board::result`] is a multiple of this.
    const RESULT_STEP: i32 = 1;

    /// The margin that no win can exceed, in a game that has one.
    const MAX_MARGIN: Option<i32> = None;

    /// How a search should spend its effort in this game.
    const TUNING: Tuning = Tuning::DEFAULT;

    /// The Zobrist hash of the pieces and the side to move.
    fn key(&self) -> u64;

    /// The hash of `child`, which is one move on from this position, whose hash is `key`.
    #[inline]
    fn key_after(&self, _key: u64, child: &Self) -> u64 {
        child.key()
    }

    /// What a table stores to tell positions apart, given this one's hash. A game whose results
    /// must be exact gives the whole position.
    #[inline(always)]
    fn identity(&self, key: u64) -> [u64; 2] {
        [key, 0]
    }

    /// A small number under which tables remember `mv`. Two legal moves should rarely share one.
    fn slot(mv: Self::Move) -> u8;

    /// [`Board::moves`], with the instructions of `simd`.
    #[inline(always)]
    fn moves_on<S: Simd>(&self, _simd: S) -> Self::Moves {
        self.moves()
    }

    /// [`Board::play`], with the instructions of `simd`.
    #[inline(always)]
    #[must_use]
    fn play_on<S: Simd>(&self, _simd: S, mv: Self::Move) -> Self {
        self.play(mv)
    }

    /// How promising `mv` looks before it is played, from 0 to 100.
    #[inline]
    fn promise(&self, _mv: Self::Move) -> i32 {
        0
    }

    /// How much choice the side to move has, at about 16 for each move. A search first tries the
    /// moves that leave little, since they are the quickest to refute or to prove.
    #[inline(always)]
    fn freedom<S: Simd>(&self, simd: S) -> i32 {
        16 * self.moves_on(simd).len() as i32
    }

    /// Whether an evaluator can be trusted here. A search goes on past its horizon until it can,
    /// so a run of unquiet positions must end, as a run of captures does.
    #[inline]
    fn is_quiet(&self) -> bool {
        true
    }

    /// Whether the game may be about to end in a way that no estimate foresees. A search never
    /// skips such a position on a guess.
    #[inline]
    fn is_precarious(&self) -> bool {
        false
    }

    /// The most moves that can still be played, passes aside, in a game that has such a bound.
    #[inline]
    fn moves_left(&self) -> Option<u32> {
        None
    }

    /// The game's own solver of its last moves, for one thread, using instructions up to `level`.
    fn endgame(_level: Level) -> Option<Box<dyn Endgame<Self>>> {
        None
    }
}

/// Solves the last moves of a game faster than a general search can. Values are
/// [results](Board::result) for the side to move.
pub trait Endgame<B>: Send {
    /// The most [moves left](SearchHooks::moves_left) that [`test`](Self::test) should be given.
    fn reach(&self) -> u32;

    /// Finds whether perfect play gives more than `floor`, and adds the positions that it visits to
    /// `nodes`. An answer above `floor` is a lower bound on the result, and any other an upper one.
    fn test(&mut self, board: &B, floor: i32, nodes: &mut u64) -> i32;

    /// As [`test`](Self::test), for a position beyond the solver's reach that looks easy. It gives up
    /// soon after it has visited `most` positions, or at once.
    fn attempt(&mut self, _board: &B, _floor: i32, _most: u64, _nodes: &mut u64) -> Option<i32> {
        None
    }

    /// An upper bound on the result that is no more than `floor`, if one shows with no search.
    fn ceiling(&self, board: &B, floor: i32) -> Option<i32>;

    /// Forgets earlier tests, so that the next goes as it would in a new solver.
    fn forget(&mut self);
}
