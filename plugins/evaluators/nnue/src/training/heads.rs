//! The heads in floats. Each is the sum of a part that all phases share and a part of its own, and
//! learns by Adam.

use std::array::from_fn;
use std::hint::black_box;

use bytemuck::{Pod, Zeroable};
use othello_core::random::Generator;
use othello_core::simd::Level;
use othello_core::{dispatch, vectorize};
use othello_learning::vector::add_scaled;
use rand::RngExt;
use rayon::prelude::*;

use super::{Lesson, rounded};
use crate::head::{FIRST, Head, INPUTS, PHASES, SECOND, Tail, WEIGHT_ONE, activations, rectified};

const RATE: f32 = 0.002;

/// How much of a phase's own part counts.
const OWN_SHARE: f32 = 0.5;

/// How fast Adam forgets the slopes, and their squares.
const FORGETTING: [f32; 2] = [0.1, 0.005];

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(64))]
pub(super) struct Layers {
    pub(super) first: [[f32; INPUTS]; FIRST],
    pub(super) tail: Tail,
}

const NUMBERS: usize = size_of::<Layers>() / 4;

impl Layers {
    #[inline(always)]
    pub(super) fn numbers(&mut self) -> &mut [f32; NUMBERS] {
        bytemuck::cast_mut(self)
    }
}

/// A part of the heads, with Adam's running means of its slopes and their squares.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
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
    pub(super) quantised: Head,
    /// The slopes of the batch so far.
    pub(super) slopes: Layers,
}

impl Phase {
    #[inline(always)]
    fn add_slopes(&mut self, lesson: &Lesson) {
        let (Layers { first, tail }, Lesson { sums, neurons, .. }) = (&mut self.slopes, lesson);
        add_scaled(&mut tail.last, lesson.slope, &rectified(&sums.second));
        add_scaled(&mut tail.second_bias, 1.0, &neurons.1);
        for (slopes, &input) in tail.second.iter_mut().zip(black_box(&activations(&sums.first))) {
            add_scaled(slopes, input, &neurons.1);
        }
        add_scaled(&mut tail.first_bias, 1.0, &neurons.0);
        let inputs = lesson.inputs();
        for (slopes, &slope) in first.iter_mut().zip(&neurons.0) {
            add_scaled(slopes, slope, &inputs);
        }
    }

    /// The slopes of the loss along the inputs, given those along the first `neurons`.
    #[inline(always)]
    pub(super) fn backward(&self, neurons: &[f32; FIRST]) -> [f32; INPUTS] {
        let mut below = [0.0; INPUTS];
        for (weights, &slope) in self.layers.first.iter().zip(neurons) {
            add_scaled(&mut below, slope, weights);
        }
        below
    }

    /// Makes the layers follow the parts.
    #[inline(always)]
    fn refresh(&mut self, shared: &Layers) {
        let Self { own, layers, quantised, .. } = self;
        *layers = *shared;
        add_scaled(layers.numbers(), OWN_SHARE, own.weights.numbers());
        for (neuron, weights) in layers.first.iter_mut().enumerate() {
            let bytes = rounded(weights, WEIGHT_ONE);
            for (weight, &byte) in weights.iter_mut().zip(&bytes) {
                *weight = f32::from(byte) / WEIGHT_ONE;
            }
            for (neurons, &four) in quantised.first.iter_mut().zip(bytes.as_chunks().0) {
                neurons[neuron] = four;
            }
        }
        quantised.tail = layers.tail;
    }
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
        scatter(tail.second.as_flattened_mut(), 0.22);
        scatter(&mut tail.last, 0.3);
        (tail.first_bias, tail.second_bias) = ([0.2; FIRST], [0.1; SECOND]);
        let mut heads = Self { shared, phases: vec![Phase::zeroed(); PHASES] };
        heads.refresh();
        heads
    }

    /// Takes on the weights of a network. What its heads have in common is the shared part.
    pub(super) fn adopt(&mut self, heads: &[Head; PHASES]) {
        let mut layers: Vec<Layers> = heads.iter().map(|it| self.layers_of(it)).collect();
        let shared = &mut self.shared.weights;
        *shared = Layers::zeroed();
        layers
            .iter_mut()
            .for_each(|it| add_scaled(shared.numbers(), 1.0 / PHASES as f32, it.numbers()));
        for (Phase { own, .. }, layers) in self.phases.iter_mut().zip(&mut layers) {
            add_scaled(layers.numbers(), -1.0, shared.numbers());
            *own.weights.numbers() = layers.numbers().map(|it| it / OWN_SHARE);
        }
        self.refresh();
    }

    /// The weights of `head`. A neuron that nothing reads keeps those that lead to it here, since it
    /// could never learn from zeros.
    fn layers_of(&self, head: &Head) -> Layers {
        let (mut layers, fresh) = (self.shared.weights, &self.shared.weights.tail);
        layers.tail = head.tail;
        for (neuron, weights) in layers.first.iter_mut().enumerate() {
            let read = [neuron, FIRST + neuron].map(|it| head.tail.second[it]);
            if neuron > 0 && read == [[0.0; SECOND]; 2] {
                layers.tail.first_bias[neuron] = fresh.first_bias[neuron];
            } else {
                *weights = from_fn(|input| f32::from(head.weight(neuron, input)) / WEIGHT_ONE);
            }
        }
        layers
    }

    pub(super) fn state(&mut self) -> impl Iterator<Item = &mut [f32]> {
        let parts = self.phases.iter_mut().map(|it| &mut it.own).chain([&mut *self.shared]);
        parts.map(|part| bytemuck::cast_slice_mut(std::slice::from_mut(part)))
    }

    /// Takes a step down the slopes of the `lessons`, each phase on a thread.
    pub(super) fn descend(&mut self, lessons: &[Lesson], pace: f32) {
        let rate = pace * RATE;
        self.phases.par_iter_mut().enumerate().for_each(|(index, phase)| {
            dispatch!(Level::best(), simd => vectorize!(simd, {
                phase.slopes = Layers::zeroed();
                for lesson in lessons.iter().filter(|it| it.input.phase == index) {
                    phase.add_slopes(lesson);
                }
                phase.own.descend(phase.slopes.numbers(), rate);
            }));
        });
        dispatch!(Level::best(), simd => vectorize!(simd, {
            let mut all = [0.0; NUMBERS];
            for phase in &mut self.phases {
                add_scaled(&mut all, 1.0, phase.slopes.numbers());
            }
            self.shared.descend(&all, rate);
            self.refresh();
        }));
    }

    /// Makes each phase's layers follow the parts.
    #[inline(always)]
    pub(super) fn refresh(&mut self) {
        for phase in &mut self.phases {
            phase.refresh(&self.shared.weights);
        }
    }

    pub(super) fn quantised(&self) -> [Head; PHASES] {
        from_fn(|phase| self.phases[phase].quantised)
    }
}
