use super::{Board, Tuning};
use crate::simd::{Level, Simd};

/// What a game tells a search. A new game needs only [`key`](Self::key) and [`slot`](Self::slot). The
/// other hooks make its search faster or stronger.
pub trait SearchHooks: Board {
    /// Whether the methods that take a SIMD token use it. If not, the search is compiled only once.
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

    /// What the transposition table stores to tell positions apart, given this one's hash. Return the
    /// whole position to rule out collisions, as exact results need.
    #[inline(always)]
    fn identity(&self, key: u64) -> [u64; 2] {
        [key, 0]
    }

    /// The index of `mv` in the history table, and its code as a hash move. Two legal moves should
    /// rarely share one.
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

    /// The static move-ordering score of `mv`, from 0 to 100. Higher is tried first.
    #[inline]
    fn promise(&self, _mv: Self::Move) -> i32 {
        0
    }

    /// The mobility of the side to move, at about 16 for each move. Fastest-first ordering tries the
    /// moves that leave the opponent little, since their subtrees are the smallest.
    #[inline(always)]
    fn freedom<S: Simd>(&self, simd: S) -> i32 {
        16 * self.moves_on(simd).len() as i32
    }

    /// Whether an evaluator can be trusted here. The quiescence search goes on until it can, so every
    /// run of unquiet positions must end, as a run of captures does.
    #[inline]
    fn is_quiet(&self) -> bool {
        true
    }

    /// Whether the game may be about to end in a way that no evaluator foresees, such as a wipe-out.
    /// ProbCut never prunes such a position.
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

    /// A fail-soft null-window search, with `floor` as alpha. An answer above `floor` is a lower bound
    /// on the result, and any other is an upper bound. It adds the positions that it visits to `nodes`.
    fn test(&mut self, board: &B, floor: i32, nodes: &mut u64) -> i32;

    /// As [`test`](Self::test), for a position beyond the solver's reach that looks easy. It returns
    /// `None` soon after it has visited `most` positions, or at once if it does not try.
    fn attempt(&mut self, _board: &B, _floor: i32, _most: u64, _nodes: &mut u64) -> Option<i32> {
        None
    }

    /// An upper bound on the result that is no more than `floor`, if one needs no search. In Othello
    /// this is the stability cut-off.
    fn ceiling(&self, board: &B, floor: i32) -> Option<i32>;

    /// Clears any cache, so that the solver behaves like a new one.
    fn forget(&mut self);
}
