//! The dense layers that turn the accumulators into a score.

use std::array::from_fn;
use std::hint::black_box;

use bytemuck::{Pod, Zeroable};
use othello_learning::vector::{add_scaled, dot, mapped};

/// The numbers in all eight accumulators.
pub(crate) const INPUTS: usize = 256;

/// The neurons in the head's two layers.
pub(crate) const FIRST: usize = 32;
pub(crate) const SECOND: usize = 16;

/// The factor of a first neuron's square.
const SQUARE: f32 = 0.25;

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
    /// The weights of each of the first layer's [`activations`].
    pub(crate) second: [[f32; SECOND]; 2 * FIRST],
    pub(crate) second_bias: [f32; SECOND],
    pub(crate) last: [f32; SECOND],
}

/// The dense layers of one phase.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(64))]
pub(crate) struct Head {
    /// For each four inputs, every neuron's weights. Each neuron then has a lane of its own.
    pub(crate) first: [[[i8; 4]; FIRST]; INPUTS / 4],
    pub(crate) tail: Tail,
}

impl Head {
    /// The head with this `weight` for each first neuron and input.
    pub(crate) fn new(weight: impl Fn(usize, usize) -> i8, tail: Tail) -> Self {
        let four = |four: usize, neuron| from_fn(|it| weight(neuron, 4 * four + it));
        Self { first: from_fn(|it| from_fn(|neuron| four(it, neuron))), tail }
    }

    pub(crate) fn weight(&self, neuron: usize, input: usize) -> i8 {
        self.first[input / 4][neuron][input % 4]
    }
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
    mapped(sums, |sum| if sum > 0.0 { sum } else { 0.0 })
}

/// The first layer's `sums` cut off at zero, and then their squares. Squares let the second layer
/// multiply one feature by another.
#[inline(always)]
pub(crate) fn activations(sums: &[f32; FIRST]) -> [f32; 2 * FIRST] {
    bytemuck::cast([rectified(sums), mapped(sums, |sum| SQUARE * sum * sum)])
}

impl Tail {
    /// The rest of the pass, from the first layer's `products`.
    #[inline(always)]
    pub(crate) fn finish(&self, products: &[f32; FIRST]) -> Sums {
        let mut first = self.first_bias;
        add_scaled(&mut first, 1.0, products);
        // From memory, a number is broadcast as it is loaded. From a register, that takes a shuffle.
        let active = &activations(&first);
        let active = black_box(active);
        // Four sums, so that an addition need not wait for the one before.
        let mut parts = [self.second_bias, [0.0; SECOND], [0.0; SECOND], [0.0; SECOND]];
        for index in 0..FIRST / 2 {
            for (part, sum) in parts.iter_mut().enumerate() {
                let input = part * FIRST / 2 + index;
                add_scaled(sum, active[input], &self.second[input]);
            }
        }
        let [mut second, b, mut c, d] = parts;
        add_scaled(&mut second, 1.0, &b);
        add_scaled(&mut c, 1.0, &d);
        add_scaled(&mut second, 1.0, &c);
        // Or the compiler would narrow the vectors to those of the last sums.
        let active = black_box(rectified(&second));
        // The first neuron also goes straight to the output, and learns the linear part of the score.
        Sums { first, second, output: first[0] + dot(&active, &self.last) }
    }

    /// The gradient of the output with respect to each layer's `sums`, times `factor`.
    #[inline(always)]
    pub(crate) fn slopes(&self, sums: &Sums, factor: f32) -> ([f32; FIRST], [f32; SECOND]) {
        let gate = |sum: f32, slope: f32| if sum > 0.0 { slope } else { 0.0 };
        let second = from_fn(|it| gate(sums.second[it], factor * self.last[it]));
        let mut active = [0.0; 2 * FIRST];
        for (slope, weights) in active.iter_mut().zip(&self.second) {
            *slope = dot(weights, &second);
        }
        let mut first = sums.first;
        for (it, sum) in first.iter_mut().enumerate() {
            *sum = gate(*sum, active[it]) + 2.0 * SQUARE * *sum * active[FIRST + it];
        }
        first[0] += factor;
        (first, second)
    }
}
