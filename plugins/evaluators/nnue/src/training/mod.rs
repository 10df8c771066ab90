//! Gradient descent on a copy of the network in floats.
//!
//! A step first works out a [`Lesson`] for each sample, in parallel. Then each shape's entries and
//! each phase's head learn from all the lessons, in parallel too. No two threads add to one sum, so
//! their number does not change the result.

mod entries;
mod heads;
#[cfg(test)]
mod tests;

use bytemuck::Zeroable;
use othello_core::simd::{Level, Simd};
use othello_core::{dispatch, random, vectorize};
use othello_learning::{Learner, Recipe, Sample, WeightsFile};
use rayon::prelude::*;

use self::entries::{Entries, Input, Slopes};
use self::heads::Heads;
use crate::head::{FIRST, INPUT_ONE, INPUTS, OUTPUT_DISCS, SECOND, Sums};
use crate::kernels;
use crate::network::Network;

/// The samples that a thread takes at once.
const SHARE: usize = 32;

/// A greater error than this many discs pulls no harder, as it is mostly a blunder in the game.
const GREATEST_ERROR: f32 = 10.0;

impl Recipe for Network {
    type Learner = Student;

    const FIRST_PLAYER: &str = "pattern";

    /// Only the first player has a table for each phase.
    fn is_lockstep(by_first_player: bool) -> bool {
        by_first_player
    }

    /// A fit takes minutes, and a network needs many games to overtake its first teacher.
    fn round_after(played: u64) -> u64 {
        played.clamp(900, 8000)
    }

    fn worth_fitting(played: u64) -> u64 {
        played
    }
}

/// The network while it learns.
pub struct Student {
    entries: Entries,
    heads: Heads,
    lessons: Vec<Lesson>,
}

/// What a sample has to teach.
#[derive(Clone, Copy, Zeroable)]
#[repr(C, align(64))]
struct Lesson {
    /// The slopes of the loss along the accumulators.
    slopes: Slopes,
    active: [i8; INPUTS],
    input: Input,
    sums: Sums,
    /// The slopes of the loss along each layer's sums.
    neurons: ([f32; FIRST], [f32; SECOND]),
    /// The slope of the loss along the output.
    slope: f32,
}

impl Lesson {
    #[inline(always)]
    fn inputs(&self) -> [f32; INPUTS] {
        let mut inputs = [0.0; INPUTS];
        for (input, &byte) in inputs.iter_mut().zip(&self.active) {
            *input = f32::from(byte) * (1.0 / INPUT_ONE);
        }
        inputs
    }
}

/// The bytes nearest to the `floats`, where `one` stands for 1 and for anything greater.
#[inline(always)]
fn rounded<const N: usize>(floats: &[f32; N], one: f32) -> [i8; N] {
    // Adding this leaves the nearest whole number in the low bits. A cast would not be vectorised.
    const ROUNDER: f32 = 12_582_912.0;
    let mut bytes = [0; N];
    for (byte, it) in bytes.iter_mut().zip(floats) {
        let raised = if *it > -1.0 { *it } else { -1.0 };
        *byte = (one * if raised < 1.0 { raised } else { 1.0 } + ROUNDER).to_bits() as i8;
    }
    bytes
}

#[inline(always)]
fn prepare(
    simd: impl Simd,
    entries: &Entries,
    heads: &Heads,
    samples: &[Sample],
    lessons: &mut [Lesson],
) {
    for (lesson, sample) in lessons.iter_mut().zip(samples) {
        lesson.input = entries.input(simd, &sample.board());
    }
    for (index, sample) in samples.iter().enumerate() {
        if let Some(next) = lessons.get(index + 1) {
            entries.prefetch(&next.input);
        }
        let lesson = &mut lessons[index];
        lesson.active = entries.forward(&lesson.input);
        let phase = &heads.phases[lesson.input.phase];
        lesson.sums = kernels::sums(simd, &lesson.active, &phase.quantised);
        let error = lesson.sums.output * OUTPUT_DISCS - sample.label();
        lesson.slope = error.clamp(-GREATEST_ERROR, GREATEST_ERROR);
        lesson.neurons = phase.quantised.tail.slopes(&lesson.sums, lesson.slope);
        let below = phase.backward(&lesson.neurons.0);
        let slopes = lesson.slopes.as_flattened_mut().as_flattened_mut();
        for ((slope, below), byte) in slopes.iter_mut().zip(&below).zip(&lesson.active) {
            *slope = if (1..i8::MAX).contains(byte) { *below } else { 0.0 };
        }
    }
}

impl Learner<Network> for Student {
    fn new(seed: u64) -> Self {
        let mut generator = random::generator(!seed);
        let (entries, heads) = (Entries::new(&mut generator), Heads::new(&mut generator));
        Self { entries, heads, lessons: Vec::new() }
    }

    fn from_weights(network: &Network) -> Self {
        let mut student = Self::new(0);
        student.entries.adopt(&network.table[0]);
        student.heads.adopt(&network.heads);
        student
    }

    fn learn(&mut self, samples: &[Sample], pace: f32) {
        let Self { entries, heads, lessons } = self;
        lessons.resize(samples.len(), Lesson::zeroed());
        lessons.par_chunks_mut(SHARE).zip(samples.par_chunks(SHARE)).for_each(|(lessons, samples)| {
            dispatch!(Level::best(), simd => vectorize!(simd, prepare(simd, entries, heads, samples, lessons)));
        });
        rayon::join(|| heads.descend(lessons, pace), || entries.descend(lessons, pace));
    }

    fn state(&mut self) -> Vec<&mut [f32]> {
        self.entries.floats.iter_mut().flat_map(|it| it.state()).chain(self.heads.state()).collect()
    }

    fn refresh(&mut self) {
        self.entries.refresh();
        self.heads.refresh();
    }

    fn pack(&self) -> WeightsFile {
        Network::pack(&self.entries.bytes, &self.heads.quantised())
    }
}
