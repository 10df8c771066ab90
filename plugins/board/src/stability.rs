//! Discs that can never be flipped.

use crate::kernels::rays::{INNER, STEPS};

/// For each direction of line, the squares that cannot be flipped along it whoever owns them: the
/// line is full, or ends there.
#[derive(Clone, Copy, Debug)]
pub struct Anchors([u64; 4]);

impl Anchors {
    /// The anchors of a board that has these `empty` squares among its `squares`.
    #[inline(always)]
    pub fn new(empty: u64, squares: u64) -> Self {
        let mut anchors = [0; 4];
        for line in 0..4 {
            let step = STEPS[line];
            let inner = INNER[line] & squares << step & squares >> step;
            // Empty squares are smeared along the line, one, two and four squares at a time.
            let (mut up, mut down) = (empty, empty);
            let (mut up_path, mut down_path) = (INNER[line], INNER[line]);
            for stride in [step, 2 * step, 4 * step] {
                up |= up_path & up << stride;
                down |= down_path & down >> stride;
                up_path &= up_path << stride;
                down_path &= down_path >> stride;
            }
            anchors[line] = !(inner & (up | down));
        }
        Self(anchors)
    }

    /// Those of one side's `discs` that are stable: on each of their four lines they are anchored,
    /// or touch a stable disc of their own colour. A few other stable discs go unnoticed.
    #[inline(always)]
    pub fn stable(&self, discs: u64) -> u64 {
        let mut stable = self.0.iter().fold(discs, |discs, anchored| discs & anchored);
        loop {
            // A shift that wraps round the board lands on a square that is anchored anyway.
            let mut grown = discs;
            for (anchored, step) in self.0.into_iter().zip(STEPS) {
                grown &= anchored | stable << step | stable >> step;
            }
            if grown == stable {
                return stable;
            }
            stable = grown;
        }
    }
}

#[cfg(test)]
mod tests {
    use othello_core::{Board, random};

    use super::*;
    use crate::{Othello, OthelloBoard};

    fn stable<const SIZE: u8>(board: &OthelloBoard<SIZE>) -> [u64; 2] {
        let anchors = Anchors::new(board.empty(), OthelloBoard::<SIZE>::SQUARES);
        board.setup().pieces.map(|discs| anchors.stable(discs))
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
        let anchors = Anchors::new(!(triangle | loose), Othello::SQUARES);
        assert_eq!(anchors.stable(triangle | loose), triangle);
    }
}
