//! The convolutional network: the board as an image, through two convolutions and a dense head.

use othello_board::Othello;
use othello_core::simd::Simd;

use crate::layers::{Convolution, Dense, Image, Layer, Parameters, relu};

/// The board with a blank border.
pub const SIDE: usize = 10;
pub const PLANES: usize = 4;
const CHANNELS: usize = 16;
/// The outputs of the second convolution.
const FLAT: usize = 6 * 6 * CHANNELS;

pub const LAYERS: [Layer; 4] = [
    Layer { name: "conv1", shape: &[3, 3, PLANES, CHANNELS] },
    Layer { name: "conv2", shape: &[3, 3, CHANNELS, CHANNELS] },
    Layer { name: "head", shape: &[FLAT, 64] },
    Layer { name: "output", shape: &[64, 1] },
];

/// The planes of the discs and the legal moves of the agent, who has just moved, and of the other
/// side.
#[inline(always)]
pub fn features<S: Simd>(simd: S, afterstate: &Othello) -> Image<SIDE, PLANES> {
    let planes = [
        afterstate.opponent(),
        afterstate.mover(),
        afterstate.passed().legal(simd),
        afterstate.legal(simd),
    ];
    let mut image = [[[0.0; PLANES]; SIDE]; SIDE];
    for square in 0..64 {
        for (value, plane) in image[1 + square / 8][1 + square % 8].iter_mut().zip(planes) {
            *value = f32::from(plane >> square & 1 != 0);
        }
    }
    image
}

pub struct Convnet {
    conv1: Convolution<PLANES, CHANNELS>,
    conv2: Convolution<CHANNELS, CHANNELS>,
    head: Dense<FLAT, 64>,
    output: Dense<64, 1>,
}

impl Convnet {
    pub fn new(parameters: [Parameters<'_>; LAYERS.len()]) -> Self {
        let [conv1, conv2, head, output] = parameters;
        Self {
            conv1: Convolution::new(conv1),
            conv2: Convolution::new(conv2),
            head: Dense::new(head),
            output: Dense::new(output),
        }
    }

    #[inline(always)]
    pub fn forward<S: Simd>(&self, simd: S, afterstate: &Othello) -> f32 {
        let image: Image<8, CHANNELS> = self.conv1.apply(&features(simd, afterstate));
        let image: Image<6, CHANNELS> = self.conv2.apply(&image);
        self.output.apply(&relu(self.head.apply(image.as_flattened().as_flattened())))[0]
    }
}
