//! The heads in floats. Each is the sum of a part that all phases share and a part of its own, and
//! learns by Adam.

use std::array::from_fn;

use bytemuck::{Pod, Zeroable};
use othello_core::random::Generator;
use rand::RngExt;

use super::entries::Accumulators;
use crate::head::{
    FIRST, Head, INPUTS, PHASES, SECOND, Sums, Tail, WEIGHT_ONE, add_scaled, dot, rectified,
};

const RATE: f32 = 0.002;

/// How much of a phase's own part counts.
const OWN_SHARE: f32 = 0.5;

/// How fast Adam forgets the slopes, and their squares.
const FORGETTING: [f32; 2] = [0.1, 0.005];

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(32))]
pub(super) struct Layers {
    first: [[f32; INPUTS]; FIRST],
    tail: Tail,
}

const NUMBERS: usize = size_of::<Layers>() / 4;

impl Layers {
    #[inline(always)]
    pub(super) fn numbers(&mut self) -> &mut [f32; NUMBERS] {
        bytemuck::cast_mut(self)
    }
}

/// A part of the heads, with Adam's running means of its slopes and their squares.
#[derive(Clone, Copy, Zeroable)]
struct Part {
    weights: Layers,
    means: [[f32; NUMBERS]; 2],
}

impl Part {
    #[inline(always)]
    fn descend(&mut self, slopes: &[f32; NUMBERS], rate: f32) {
        let [means, squares] = &mut self.means;
        for (((weight, slope), mean), square) in
            self.weights.numbers().iter_mut().zip(slopes).zip(means).zip(squares)
        {
            // The tiny terms keep a dead neuron's means from becoming subnormal, which is slow.
            *mean += FORGETTING[0] * (slope - *mean) + 1e-20;
            *square += FORGETTING[1] * (slope * slope - *square) + 1e-12;
            *weight -= rate * *mean / (square.sqrt() + 1e-4);
        }
    }
}

#[derive(Clone, Copy, Zeroable)]
pub(super) struct Phase {
    own: Part,
    /// The sum of the parts, with the first layer rounded as it will be stored.
    pub(super) layers: Layers,
    /// The slopes of the batch so far.
    pub(super) slopes: Layers,
}

pub(super) struct Heads {
    shared: Box<Part>,
    pub(super) phases: Vec<Phase>,
}

impl Heads {
    pub(super) fn new(generator: &mut Generator) -> Self {
        let mut shared = Box::new(Part::zeroed());
        let mut scatter = |weights: &mut [f32], reach: f32| {
            weights.fill_with(|| generator.random_range(-reach..reach));
        };
        let Layers { first, tail } = &mut shared.weights;
        scatter(first.as_flattened_mut(), 0.08);
        scatter(tail.second.as_flattened_mut(), 0.43);
        scatter(&mut tail.last, 0.3);
        (tail.first_bias, tail.second_bias) = ([0.2; FIRST], [0.1; SECOND]);
        let mut heads = Self { shared, phases: vec![Phase::zeroed(); PHASES] };
        heads.descend(0.0);
        heads
    }

    #[inline(always)]
    pub(super) fn forward(&self, phase: usize, active: &Accumulators) -> Sums {
        let (layers, inputs) =
            (&self.phases[phase].layers, bytemuck::cast_ref::<_, [f32; INPUTS]>(active));
        let mut products = [0.0; FIRST];
        for (product, weights) in products.iter_mut().zip(&layers.first) {
            let mut sums = [0.0; 16];
            for (inputs, weights) in
                inputs.as_chunks::<16>().0.iter().zip(weights.as_chunks::<16>().0)
            {
                sums = from_fn(|it| sums[it] + inputs[it] * weights[it]);
            }
            *product = dot(&std::hint::black_box(sums), &[1.0; 16]);
        }
        layers.tail.finish(&products)
    }

    /// Adds up the weights' slopes, given the `slope` of the loss along the output, and gives those
    /// of the accumulators.
    #[inline(always)]
    pub(super) fn backward(
        &mut self,
        phase: usize,
        active: &Accumulators,
        sums: &Sums,
        slope: f32,
    ) -> Accumulators {
        let Phase { layers, slopes, .. } = &mut self.phases[phase];
        let (first, second) = layers.tail.slopes(sums, slope);
        add_scaled(&mut slopes.tail.last, slope, &rectified(&sums.second));
        add_scaled(&mut slopes.tail.second_bias, 1.0, &second);
        for (slopes, input) in slopes.tail.second.iter_mut().zip(rectified(&sums.first)) {
            add_scaled(slopes, input, &second);
        }
        add_scaled(&mut slopes.tail.first_bias, 1.0, &first);

        let mut below = [0.0; INPUTS];
        for neuron in (0..FIRST).filter(|&it| first[it] != 0.0) {
            add_scaled(&mut slopes.first[neuron], first[neuron], bytemuck::cast_ref(active));
            add_scaled(&mut below, first[neuron], &layers.first[neuron]);
        }
        bytemuck::cast(below)
    }

    /// Takes a step down the slopes of the batch, and forgets them.
    #[inline(always)]
    pub(super) fn descend(&mut self, pace: f32) {
        let (mut all, rate) = ([0.0; NUMBERS], pace * RATE);
        for phase in &mut self.phases {
            add_scaled(&mut all, 1.0, phase.slopes.numbers());
            phase.own.descend(phase.slopes.numbers(), rate);
            phase.slopes = Layers::zeroed();
        }
        self.shared.descend(&all, rate);
        for Phase { own, layers, .. } in &mut self.phases {
            *layers = self.shared.weights;
            add_scaled(layers.numbers(), OWN_SHARE, own.weights.numbers());
            for weight in layers.first.as_flattened_mut() {
                *weight = (weight.clamp(-1.0, 1.0) * WEIGHT_ONE).round_ties_even() / WEIGHT_ONE;
            }
        }
    }

    pub(super) fn quantised(&self) -> [Head; PHASES] {
        from_fn(|phase| {
            let Layers { first, tail } = self.phases[phase].layers;
            Head { first: first.map(|weights| weights.map(|it| (it * WEIGHT_ONE) as i8)), tail }
        })
    }
}
