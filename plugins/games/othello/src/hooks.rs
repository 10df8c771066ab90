use othello_core::simd::{Level, Simd};
use othello_core::{Board, Endgame, SearchHooks};

use crate::bits::spread;
use crate::{Move, Moves, OthelloBoard, endgame, kernels, zobrist};

impl<const SIZE: u8> OthelloBoard<SIZE> {
    /// Corners first, then edges and inner squares, and last the squares beside a corner.
    const PROMISE: [u8; 65] = {
        const BY_DISTANCE_FROM_EDGES: [[u8; 4]; 4] =
            [[100, 20, 70, 60], [20, 0, 30, 35], [70, 30, 55, 50], [60, 35, 50, 50]];
        const fn distance(line: usize, size: usize) -> usize {
            if line < size / 2 { line } else { (size - 1).saturating_sub(line) }
        }
        let mut promise = [0; 65];
        let mut square = 0;
        while square < 64 {
            let (row, column) = (distance(square / 8, SIZE as _), distance(square % 8, SIZE as _));
            promise[square] = BY_DISTANCE_FROM_EDGES[row][column];
            square += 1;
        }
        promise
    };
}

impl<const SIZE: u8> SearchHooks for OthelloBoard<SIZE> {
    const USES_SIMD: bool = SIZE == 8;
    const RESULT_STEP: i32 = 2;
    const MAX_MARGIN: Option<i32> = Some(SIZE as i32 * SIZE as i32);

    fn key(&self) -> u64 {
        zobrist::key(self.mover | self.opponent, self.setup().pieces[1], self.side)
    }

    #[inline(always)]
    fn key_after(&self, key: u64, child: &Self) -> u64 {
        let placed = self.empty() ^ child.empty();
        let flipped = self.opponent ^ child.mover;
        key ^ zobrist::change(placed, flipped | (placed * self.side.index() as u64))
    }

    #[inline(always)]
    fn identity(&self, _key: u64) -> [u64; 2] {
        [self.mover, self.opponent]
    }

    #[inline(always)]
    fn slot(mv: Move) -> u8 {
        mv.0
    }

    #[inline(always)]
    fn moves_on<S: Simd>(&self, simd: S) -> Moves {
        let squares = self.legal(simd);
        Moves { squares, pass: squares == 0 && self.passed().legal(simd) != 0 }
    }

    #[inline(always)]
    fn play_on<S: Simd>(&self, simd: S, mv: Move) -> Self {
        let Some(square) = mv.square() else { return self.passed() };
        let flips = kernels::flips(simd, self.mover, self.opponent, square);
        Self {
            mover: self.opponent ^ flips,
            opponent: self.mover | flips | 1 << square,
            side: !self.side,
        }
    }

    /// Having few discs is usually good, until the last of them are flipped.
    #[inline(always)]
    fn is_precarious(&self) -> bool {
        let (own, other) = (self.mover.count_ones(), self.opponent.count_ones());
        own.min(other) <= 6 && own.max(other) >= 3 * own.min(other)
    }

    #[inline(always)]
    fn promise(&self, mv: Move) -> i32 {
        Self::PROMISE[usize::from(mv.0)].into()
    }

    /// Weighted mobility: a corner counts twice, and potential mobility counts a little.
    #[inline(always)]
    fn freedom<S: Simd>(&self, simd: S) -> i32 {
        let moves = self.legal(simd);
        let now = moves.count_ones() + (moves & Self::CORNERS).count_ones();
        (16 * now + 4 * (spread(self.opponent) & self.empty()).count_ones()) as i32
    }

    #[inline(always)]
    fn moves_left(&self) -> Option<u32> {
        Some(self.empty().count_ones())
    }

    fn endgame(level: Level) -> Option<Box<dyn Endgame<Self>>> {
        Some(endgame::solver(level))
    }
}
