//! Weights made ready to score positions.

use othello_board::Othello;
use othello_core::simd::Level;
use othello_core::{dispatch, vectorize};

use crate::convnet::Convnet;
use crate::resnet::Resnet;
use crate::{Network, Weights};

/// The discs in one unit of a network's output, which keeps that near 1.
pub const OUTPUT_UNIT: f32 = 32.0;

pub struct Model {
    layers: Layers,
    simd: Level,
}

enum Layers {
    Resnet(Box<Resnet>),
    Convnet(Box<Convnet>),
}

impl Model {
    pub fn new(weights: &Weights, simd: Level) -> Self {
        let layers = match weights.network {
            Network::Resnet => Layers::Resnet(Box::new(Resnet::new(weights.parameters()))),
            Network::Convnet => Layers::Convnet(Box::new(Convnet::new(weights.parameters()))),
        };
        Self { layers, simd }
    }

    /// The reward, in discs, that the agent expects if its move has led to `afterstate`.
    pub fn value(&self, afterstate: &Othello) -> f32 {
        let output = dispatch!(self.simd, simd => vectorize!(simd, match &self.layers {
            Layers::Resnet(layers) => layers.forward(simd, afterstate),
            Layers::Convnet(layers) => layers.forward(simd, afterstate),
        }));
        OUTPUT_UNIT * output
    }
}
