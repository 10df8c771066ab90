//! The heads in floats. Each is the sum of a part that all phases share and a part of its own, and
//! learns by Adam.

use std::array::from_fn;

use bytemuck::{Pod, Zeroable};
use othello_core::random::Generator;
use othello_core::simd::Level;
use othello_core::{dispatch, vectorize};
use othello_learning::vector::{add_scaled, dot};
use rand::RngExt;
use rayon::prelude::*;

use super::Lesson;
use crate::head::{FIRST, Head, INPUTS, PHASES, SECOND, Sums, Tail, WEIGHT_ONE, rectified};

const RATE: f32 = 0.002;

/// How much of a phase's own part counts.
const OWN_SHARE: f32 = 0.5;

/// How fast Adam forgets the slopes, and their squares.
const FORGETTING: [f32; 2] = [0.1, 0.005];

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(64))]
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
    /// The slopes of the batch so far.
    pub(super) slopes: Layers,
}

impl Phase {
    #[inline(always)]
    fn add_slopes(&mut self, lesson: &Lesson) {
        let (Self { layers, slopes, .. }, Lesson { sums, slope, .. }) = (self, lesson);
        let (first, second) = layers.tail.slopes(sums, *slope);
        add_scaled(&mut slopes.tail.last, *slope, &rectified(&sums.second));
        add_scaled(&mut slopes.tail.second_bias, 1.0, &second);
        let active = rectified(&sums.first);
        for neuron in nonzero(&active) {
            add_scaled(&mut slopes.tail.second[neuron], active[neuron], &second);
        }
        add_scaled(&mut slopes.tail.first_bias, 1.0, &first);
        let inputs = lesson.inputs();
        for neuron in nonzero(&first) {
            add_scaled(&mut slopes.first[neuron], first[neuron], &inputs);
        }
    }
}

/// The neurons whose number is not zero. They are listed without a branch for each.
#[inline(always)]
fn nonzero(numbers: &[f32; FIRST]) -> impl Iterator<Item = usize> {
    let mut mask = 0u32;
    for (neuron, &number) in numbers.iter().enumerate() {
        mask |= u32::from(number != 0.0) << neuron;
    }
    std::iter::from_fn(move || {
        let neuron = (mask != 0).then_some(mask.trailing_zeros() as usize % FIRST);
        mask &= mask.wrapping_sub(1);
        neuron
    })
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
        heads.refresh();
        heads
    }

    /// Takes on the weights of a network. What its heads have in common is the shared part.
    pub(super) fn adopt(&mut self, heads: &[Head; PHASES]) {
        let mut layers = heads.map(|Head { first, tail }| Layers {
            first: first.map(|weights| weights.map(|it| f32::from(it) / WEIGHT_ONE)),
            tail,
        });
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

    pub(super) fn state(&mut self) -> impl Iterator<Item = &mut [f32]> {
        let parts = self.phases.iter_mut().map(|it| &mut it.own).chain([&mut *self.shared]);
        parts.map(|part| bytemuck::cast_slice_mut(std::slice::from_mut(part)))
    }

    #[inline(always)]
    pub(super) fn forward(&self, phase: usize, inputs: &[f32; INPUTS]) -> Sums {
        let layers = &self.phases[phase].layers;
        let mut products = [0.0; FIRST];
        for (product, weights) in products.iter_mut().zip(&layers.first) {
            *product = dot(inputs, weights);
        }
        layers.tail.finish(&products)
    }

    /// The slopes of the loss along the inputs, given its `slope` along the output.
    #[inline(always)]
    pub(super) fn backward(&self, phase: usize, sums: &Sums, slope: f32) -> [f32; INPUTS] {
        let layers = &self.phases[phase].layers;
        let (first, _) = layers.tail.slopes(sums, slope);
        let mut below = [0.0; INPUTS];
        for neuron in nonzero(&first) {
            add_scaled(&mut below, first[neuron], &layers.first[neuron]);
        }
        below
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
