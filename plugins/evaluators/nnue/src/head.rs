//! The dense layers that turn the accumulators into a score.

use std::array::from_fn;

use bytemuck::{Pod, Zeroable};
use othello_learning::vector::{add_scaled, dot};

/// The numbers in all eight accumulators.
pub(crate) const INPUTS: usize = 256;

/// The neurons in the head's two layers.
pub(crate) const FIRST: usize = 16;
pub(crate) const SECOND: usize = 16;

pub(crate) const PHASES: usize = 8;

/// The byte that stands for 1 in an accumulator, and in the head's first layer. No weight there is
/// greater, so four products fit in 16 bits.
pub(crate) const INPUT_ONE: f32 = 127.0;
pub(crate) const WEIGHT_ONE: f32 = 64.0;

/// The real value of one unit in a quantised product of an input and a weight.
pub(crate) const PRODUCT_GRAIN: f32 = 1.0 / (INPUT_ONE * WEIGHT_ONE);

/// The discs that an output of 1 stands for.
pub(crate) const OUTPUT_DISCS: f32 = 16.0;

#[inline(always)]
pub(crate) fn phase(empties: usize) -> usize {
    (empties.saturating_sub(4) / 6).min(PHASES - 1)
}

/// The last layers of a head, which are too small to be worth quantising.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Tail {
    pub(crate) first_bias: [f32; FIRST],
    pub(crate) second: [[f32; SECOND]; FIRST],
    pub(crate) second_bias: [f32; SECOND],
    pub(crate) last: [f32; SECOND],
}

/// The dense layers of one phase.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(64))]
pub(crate) struct Head {
    pub(crate) first: [[i8; INPUTS]; FIRST],
    pub(crate) tail: Tail,
}

// Heads are stored as they lie in memory.
const _: () = assert!(cfg!(target_endian = "little"));

/// Each layer's sums before the ReLU, and the output.
#[derive(Clone, Copy, Zeroable)]
pub(crate) struct Sums {
    pub(crate) first: [f32; FIRST],
    pub(crate) second: [f32; SECOND],
    pub(crate) output: f32,
}

#[inline(always)]
pub(crate) fn rectified<const N: usize>(sums: &[f32; N]) -> [f32; N] {
    sums.map(|sum| if sum > 0.0 { sum } else { 0.0 })
}

impl Tail {
    /// The rest of the pass, from the first layer's `products`.
    #[inline(always)]
    pub(crate) fn finish(&self, products: &[f32; FIRST]) -> Sums {
        let first = from_fn(|it| products[it] + self.first_bias[it]);
        let mut second = self.second_bias;
        for (input, weights) in rectified(&first).into_iter().zip(&self.second) {
            add_scaled(&mut second, input, weights);
        }
        // The first neuron also goes straight to the output, and learns the linear part of the score.
        Sums { first, second, output: first[0] + dot(&rectified(&second), &self.last) }
    }

    /// The gradient of the output with respect to each layer's `sums`, times `factor`.
    #[inline(always)]
    pub(crate) fn slopes(&self, sums: &Sums, factor: f32) -> ([f32; FIRST], [f32; SECOND]) {
        let gate = |sum: f32, slope: f32| if sum > 0.0 { slope } else { 0.0 };
        let second = from_fn(|it| gate(sums.second[it], factor * self.last[it]));
        let mut first = from_fn(|it| gate(sums.first[it], dot(&self.second[it], &second)));
        first[0] += factor;
        (first, second)
    }
}
