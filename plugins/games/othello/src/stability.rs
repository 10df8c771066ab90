//! Discs that can never be flipped.

use othello_core::simd::Simd;

use crate::{OthelloBoard, kernels};

impl<const SIZE: u8> OthelloBoard<SIZE> {
    /// The opponent's discs that the mover can never flip. A few such discs go unnoticed.
    #[doc(hidden)]
    #[inline(always)]
    pub fn opponent_stable<S: Simd>(&self, simd: S) -> u64 {
        let reach = kernels::within_reach(simd, self.mover, self.empty(), u32::MAX);
        reach.map_or(0, |reach| self.opponent & !reach)
    }
}

#[cfg(test)]
mod tests {
    use othello_core::simd::{Level, Portable};
    use othello_core::{Board, Setup, Side, dispatch, random};

    use crate::{Othello, OthelloBoard};

    /// Black's stable discs, then White's. Every SIMD level must find the same.
    fn stable<const SIZE: u8>(board: &OthelloBoard<SIZE>) -> [u64; 2] {
        Side::BOTH.map(|side| {
            let facing = if board.side() == side { board.passed() } else { *board };
            let found = facing.opponent_stable(Portable);
            for level in Level::supported() {
                assert_eq!(
                    dispatch!(level, simd => facing.opponent_stable(simd)),
                    found,
                    "{level}"
                );
            }
            found
        })
    }

    fn stable_discs_keep_their_colour<const SIZE: u8>() {
        for seed in 0..500 {
            let (mut board, mut generator) =
                (OthelloBoard::<SIZE>::start(), random::generator(seed));
            let mut kept = [0; 2];
            while let Some(mv) = random::pick(&mut generator, board.moves()) {
                board = board.play(mv);
                for (side, found) in stable(&board).into_iter().enumerate() {
                    kept[side] |= found;
                    assert_eq!(kept[side] & !board.setup().pieces[side], 0, "{board:?}");
                }
            }
            if board.empty() == 0 {
                assert_eq!(kept, board.setup().pieces);
            }
        }
    }

    #[test]
    fn stable_discs_keep_their_colour_on_every_size() {
        stable_discs_keep_their_colour::<8>();
        stable_discs_keep_their_colour::<6>();
        stable_discs_keep_their_colour::<4>();
    }

    #[test]
    fn stability_spreads_from_a_corner() {
        let (triangle, loose) = (0x01_03_07, 1 << 4 | 1 << 18);
        let board = Othello::from_setup(&Setup::new(triangle | loose, 0, Side::White)).unwrap();
        assert_eq!(stable(&board), [triangle, 0]);
    }

    #[test]
    fn only_the_lines_of_the_last_empty_square_are_at_risk() {
        let (a1, b1, c2) = (1, 1 << 1, 1 << 10);
        let board =
            Othello::from_setup(&Setup::new(b1 | c2, !(a1 | b1 | c2), Side::White)).unwrap();
        // White's discs on those lines are safe too, since no black disc lies beyond them.
        assert_eq!(stable(&board), [c2, board.mover()]);
    }
}
