//! The residual network: the discs and four heuristics, through dense layers.

use othello_board::Othello;
use othello_core::simd::Simd;

use crate::layers::{Dense, Layer, LayerNorm, Parameters, relu};

const FEATURES: usize = 132;
pub const WIDTH: usize = 256;

pub const LAYERS: [Layer; 7] = [
    Layer { name: "input", shape: &[FEATURES, WIDTH] },
    Layer { name: "norm", shape: &[WIDTH] },
    Layer { name: "block1", shape: &[WIDTH, WIDTH] },
    Layer { name: "block2", shape: &[WIDTH, WIDTH] },
    Layer { name: "head1", shape: &[WIDTH, 64] },
    Layer { name: "head2", shape: &[64, 16] },
    Layer { name: "output", shape: &[16, 1] },
];

/// The squares that touch a corner diagonally.
const X_SQUARES: u64 = 0x0042_0000_0000_4200;
const CENTRE: u64 = 0x0000_0018_1800_0000;

/// The X-squares on which a disc may give a corner away: those whose corner is empty.
#[inline(always)]
pub fn risky_squares(board: &Othello) -> u64 {
    X_SQUARES & othello_board::bits::spread(board.empty() & Othello::CORNERS)
}

/// The discs of the agent, who has just moved, and of the other side. Then the agent's lead, from -1
/// to 1, in corners, safety from X-squares, legal moves and centre squares.
#[inline(always)]
pub fn features<S: Simd>(simd: S, afterstate: &Othello) -> [f32; FEATURES] {
    let (agent, other) = (afterstate.opponent(), afterstate.mover());
    let mut features = [0.0; FEATURES];
    for square in 0..64 {
        features[square] = f32::from(agent >> square & 1 != 0);
        features[64 + square] = f32::from(other >> square & 1 != 0);
    }
    let count = |squares: u64| squares.count_ones() as f32;
    let lead = |squares: u64| (count(agent & squares) - count(other & squares)) / 4.0;
    let moves = count(afterstate.passed().legal(simd));
    let replies = count(afterstate.legal(simd));
    features[128..].copy_from_slice(&[
        lead(Othello::CORNERS),
        -lead(risky_squares(afterstate)),
        (moves - replies) / (moves + replies).max(1.0),
        lead(CENTRE),
    ]);
    features
}

pub struct Resnet {
    input: Dense<FEATURES, WIDTH>,
    norm: LayerNorm<WIDTH>,
    block: [Dense<WIDTH, WIDTH>; 2],
    head1: Dense<WIDTH, 64>,
    head2: Dense<64, 16>,
    output: Dense<16, 1>,
}

impl Resnet {
    pub fn new(parameters: [Parameters<'_>; LAYERS.len()]) -> Self {
        let [input, norm, block1, block2, head1, head2, output] = parameters;
        Self {
            input: Dense::new(input),
            norm: LayerNorm::new(norm),
            block: [block1, block2].map(Dense::new),
            head1: Dense::new(head1),
            head2: Dense::new(head2),
            output: Dense::new(output),
        }
    }

    #[inline(always)]
    pub fn forward<S: Simd>(&self, simd: S, afterstate: &Othello) -> f32 {
        let mut trunk = self.norm.apply(relu(self.input.apply(&features(simd, afterstate))));
        let residual = self.block[1].apply(&relu(self.block[0].apply(&trunk)));
        for (value, residual) in trunk.iter_mut().zip(residual) {
            *value += residual;
        }
        let narrow = relu(self.head2.apply(&relu(self.head1.apply(&trunk))));
        self.output.apply(&narrow)[0]
    }
}

#[cfg(test)]
mod tests {
    use othello_core::simd::Portable;
    use othello_core::{Board, Setup, Side};

    use super::*;

    #[test]
    fn the_features_are_the_agents_whatever_its_colour() {
        // The agent has a1, b2, g2, d4 and e4, and can play e6 or f6. The other side has e5, and
        // can play c3 or e3.
        let agent: u64 = [0, 9, 14, 27, 28].iter().map(|square| 1 << square).sum();
        for setup in
            [Setup::new(agent, 1 << 36, Side::White), Setup::new(1 << 36, agent, Side::Black)]
        {
            let features = features(Portable, &Othello::from_setup(&setup).unwrap());
            let discs: Vec<usize> = (0..128).filter(|&index| features[index] == 1.0).collect();
            assert_eq!(discs, [0, 9, 14, 27, 28, 64 + 36]);
            assert_eq!(features[128..], [0.25, -0.25, 0.0, 0.25]);
        }
    }

    #[test]
    fn mobility_is_the_agents_share_of_the_lead_in_moves() {
        // With a1 against b1, only the agent can move.
        let board = Othello::from_setup(&Setup::new(1, 2, Side::White)).unwrap();
        assert_eq!(features(Portable, &board)[130], 1.0);
        assert_eq!(features(Portable, &board.passed())[130], -1.0);
    }
}
