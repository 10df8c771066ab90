//! The entries' rows in floats. They learn by Adagrad, so that a rare entry takes long steps and a
//! common one short.

use std::array::from_fn;

use othello_board::Othello;
use othello_core::random::Generator;
use othello_core::simd::{Simd, prefetch};
use othello_learning::groups::GROUP_COUNT;
use othello_system::Pages;
use rand::RngExt;

use crate::features::{Discs, ENTRIES, Features, PLACES, TURNS};
use crate::head::{self, INPUT_ONE, INPUTS, add_scaled, dot};
use crate::orbits::{Member, Orbits};
use crate::shapes::GROUPS;
use crate::table::{ROW, Rows};

pub(super) const RATE: f32 = 0.3;

/// The squares of slopes that an orbit starts with, so that its first steps are not too long.
pub(super) const CAUTION: f32 = 2000.0;

/// The accumulators, or the slopes of the loss along them.
pub(super) type Accumulators = [[[f32; ROW]; 2]; 8];

const _: () = assert!(size_of::<Accumulators>() == 4 * INPUTS);

/// The entries of one position with Black to move.
pub(super) struct Input {
    turn: Member,
    mobility: Member,
    groups: [Member; GROUP_COUNT],
    pub(super) phase: usize,
}

pub(super) struct Entries {
    members: Vec<Member>,
    pub(super) orbits: Pages<Rows<f32>>,
    /// For each orbit, the sum of the squares of its slopes so far.
    pub(super) travelled: Vec<f32>,
}

/// Adds `row` as bytes would: with saturation.
#[inline(always)]
fn add(sums: &mut [f32; ROW], row: &[f32; ROW]) {
    let mut copy = *sums;
    for (sum, it) in copy.iter_mut().zip(*row) {
        let raised = if *sum + it > -1.0 { *sum + it } else { -1.0 };
        *sum = if raised < 1.0 { raised } else { 1.0 };
    }
    *sums = copy;
}

impl Entries {
    /// Entries start at zero, where those that no game reaches stay, and take no room in a file.
    pub(super) fn new(generator: &mut Generator) -> Self {
        let Orbits { members, count } = Orbits::new();
        let mut orbits = Pages::<Rows<f32>>::zeroed(count).expect("the system has 32 MiB to give");
        let bias: [f32; ROW] = from_fn(|_| generator.random_range(0.0..0.1));
        for member in &members[ENTRIES - TURNS..] {
            orbits[member.orbit()][member.row(0, 0)] = bias;
        }
        Self { members, orbits, travelled: vec![CAUTION; count] }
    }

    #[inline(always)]
    pub(super) fn input(&self, simd: impl Simd, board: &Othello) -> Input {
        let features = Features::new(simd, &PLACES, &Discs::of(&PLACES, board), board);
        let (turn, mobility) = (self.members[features.turn], self.members[features.mobility]);
        let mut groups = [turn; GROUP_COUNT];
        for ((member, group), index) in groups.iter_mut().zip(&GROUPS).zip(features.indices.0) {
            *member = self.members[group.offset + usize::from(index)];
        }
        Input { turn, mobility, groups, phase: head::phase(features.empties) }
    }

    /// The accumulators of `input`, cut off at zero. It starts to fetch the rows of `next`.
    #[inline(always)]
    pub(super) fn forward(&self, input: &Input, next: &Input) -> Accumulators {
        let orbits = &self.orbits[..];
        let rows =
            |member: Member| [0, 1].map(|colour| orbits[member.orbit()][member.row(0, colour)]);
        let mut accumulators = [rows(input.turn); 8];
        for ((group, member), next) in GROUPS.iter().zip(input.groups).zip(next.groups) {
            orbits[next.orbit()].iter().for_each(prefetch);
            prefetch(&self.travelled[next.orbit()]);
            let rows = &orbits[member.orbit()];
            for it in 0..4 {
                add(
                    &mut accumulators[group.symmetries[it / 2]][it % 2],
                    &rows[member.row(it / 2, it % 2)],
                );
            }
        }
        let mobility = rows(input.mobility);
        for (index, sums) in accumulators.as_flattened_mut().iter_mut().enumerate() {
            add(sums, &mobility[index % 2]);
        }
        for sum in accumulators.as_flattened_mut().as_flattened_mut() {
            *sum = if *sum > 0.0 { *sum } else { 0.0 };
        }
        accumulators
    }

    /// Moves the rows of `input` down the `slopes` of its `active` accumulators.
    #[inline(always)]
    pub(super) fn descend(
        &mut self,
        input: &Input,
        active: &Accumulators,
        slopes: &Accumulators,
        pace: f32,
    ) {
        let mut slopes = *slopes;
        let active = active.as_flattened().as_flattened();
        for (slope, &it) in slopes.as_flattened_mut().as_flattened_mut().iter_mut().zip(active) {
            *slope = if (it > 0.0) & (it < 1.0) { *slope } else { 0.0 };
        }
        let squares = slopes.map(|[own, other]| dot(&own, &own) + dot(&other, &other));
        let (orbits, rate) = (&mut self.orbits[..], pace * RATE);
        let mut step = |member: Member, square: f32| {
            let travelled = &mut self.travelled[member.orbit()];
            *travelled += square;
            -rate / travelled.sqrt()
        };
        for (group, member) in GROUPS.iter().zip(input.groups) {
            let step = step(member, squares[group.symmetries[0]] + squares[group.symmetries[1]]);
            let rows = &mut orbits[member.orbit()];
            for it in 0..4 {
                add_scaled(
                    &mut rows[member.row(it / 2, it % 2)],
                    step,
                    &slopes[group.symmetries[it / 2]][it % 2],
                );
            }
        }
        for member in [input.turn, input.mobility] {
            let (step, rows) = (step(member, squares.iter().sum()), &mut orbits[member.orbit()]);
            for (index, slopes) in slopes.as_flattened().iter().enumerate() {
                add_scaled(&mut rows[member.row(0, index % 2)], step, slopes);
            }
        }
    }

    pub(super) fn quantised(&self) -> Vec<Rows<i8>> {
        let byte = |it: f32| (it * INPUT_ONE).round() as i8;
        self.orbits.iter().map(|rows| rows.map(|row| row.map(byte))).collect()
    }
}
