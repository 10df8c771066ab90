use super::Board;
use crate::simd::Simd;

/// What a game can tell a search to make it faster or sharper.
pub trait SearchHooks: Board {
    /// Whether the methods that take a token gain from it. If not, a search is compiled only once.
    const USES_SIMD: bool = false;

    /// The Zobrist hash of the pieces and the side to move.
    fn key(&self) -> u64;

    /// The hash of `child`, which is one move on from this position, whose hash is `key`.
    #[inline]
    fn key_after(&self, _key: u64, child: &Self) -> u64 {
        child.key()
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

    /// Whether an evaluator can be trusted here. A search goes on past its horizon until it can,
    /// so a run of unquiet positions must end, as a run of captures does.
    #[inline]
    fn is_quiet(&self) -> bool {
        true
    }

    /// The most moves that can still be played, passes aside, in a game that has such a bound.
    #[inline]
    fn moves_left(&self) -> Option<u32> {
        None
    }
}
