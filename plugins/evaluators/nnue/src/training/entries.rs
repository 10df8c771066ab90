//! The entries' rows. They learn in floats, and are read as the bytes that a search will see.

use std::array::from_fn;

use othello_board::Othello;
use othello_core::random::Generator;
use othello_core::simd::{Level, Simd, prefetch};
use othello_core::{dispatch, vectorize};
use othello_learning::groups::GROUP_COUNT;
use othello_learning::vector::add_scaled;
use othello_learning::{Adagrad, Step};
use othello_system::Pages;
use rand::RngExt;
use rayon::prelude::*;

use super::{Lesson, rounded};
use crate::features::{COMMON, Discs, Features, PLACES, TURN_OFFSET, TURNS};
use crate::head::{self, INPUT_ONE, INPUTS};
use crate::kernels::portable;
use crate::orbits::{Member, Orbits};
use crate::shapes::{GROUPS, Group, SHAPES};
use crate::table::{ROW, Rows, Table};

pub(super) const RATE: f32 = 0.3;

/// The squares of slopes that an orbit starts with, so that its first steps are not too long.
pub(super) const CAUTION: f32 = 5000.0;

/// The slopes of the loss along the accumulators.
pub(super) type Slopes = [[[f32; ROW]; 2]; 8];

const _: () = assert!(size_of::<Slopes>() == 4 * INPUTS);

/// The entries of one position with Black to move.
#[derive(Clone, Copy, bytemuck::Zeroable)]
pub(super) struct Input {
    groups: [Member; GROUP_COUNT],
    common: [Member; COMMON],
    pub(super) phase: usize,
}

pub(super) struct Entries {
    orbits: Orbits,
    /// One for each part of the orbits.
    pub(super) floats: Vec<Adagrad<{ 4 * ROW }>>,
    pub(super) bytes: Pages<Rows<i8>>,
}

#[inline(always)]
fn quantised(floats: &[f32; 4 * ROW]) -> Rows<i8> {
    bytemuck::cast(rounded(floats, INPUT_ONE))
}

impl Entries {
    /// Entries start at zero, where those that no game reaches stay, and take no room in a file.
    pub(super) fn new(generator: &mut Generator) -> Self {
        let orbits = Orbits::new();
        let floats = orbits.parts.iter().map(|part| Adagrad::new(part.len(), CAUTION)).collect();
        let bytes = Pages::zeroed(orbits.count).expect("the system has 8 MiB to give");
        let mut entries = Self { orbits, floats, bytes };
        let bias: [i8; ROW] = from_fn(|_| generator.random_range(0..12));
        for member in &entries.orbits.members[TURN_OFFSET..][..TURNS] {
            entries.bytes[member.orbit()][member.row(0, 0)] = bias;
        }
        entries.adopt_bytes();
        entries
    }

    /// Takes on the weights of a network.
    pub(super) fn adopt(&mut self, table: &Table) {
        for (member, entry) in self.orbits.members.iter().zip(table) {
            for (it, &row) in entry.iter().enumerate() {
                self.bytes[member.orbit()][member.row(it / 2, it % 2)] = row;
            }
        }
        self.adopt_bytes();
    }

    fn adopt_bytes(&mut self) {
        let floats = self.floats.iter_mut().flat_map(|part| part.rows_mut().as_flattened_mut());
        let bytes = self.bytes.as_flattened().as_flattened();
        floats.zip(bytes).for_each(|(float, &byte)| *float = f32::from(byte) / INPUT_ONE);
    }

    /// Makes the bytes follow the floats.
    pub(super) fn refresh(&mut self) {
        let floats = self.floats.iter().flat_map(Adagrad::rows);
        self.bytes.iter_mut().zip(floats).for_each(|(bytes, floats)| *bytes = quantised(floats));
    }

    #[inline(always)]
    pub(super) fn input(&self, simd: impl Simd, board: &Othello) -> Input {
        let features = Features::new(simd, &PLACES, &Discs::of(&PLACES, board), board);
        let members = &self.orbits.members[..];
        let common = features.common.map(|it| members[it]);
        let mut groups = [common[0]; GROUP_COUNT];
        for ((member, group), index) in groups.iter_mut().zip(&GROUPS).zip(features.indices.0) {
            *member = members[group.offset + usize::from(index)];
        }
        Input { groups, common, phase: head::phase(features.empties) }
    }

    /// Starts to fetch the rows of `input` from memory.
    #[inline(always)]
    pub(super) fn prefetch(&self, input: &Input) {
        let bytes = &self.bytes[..];
        input.groups.iter().for_each(|member| prefetch(&bytes[member.orbit()]));
    }

    /// The head's inputs.
    #[inline(always)]
    pub(super) fn forward(&self, input: &Input) -> [i8; INPUTS] {
        let bytes = &self.bytes[..];
        let [mobility, turn, discs] = input.common;
        portable::accumulated(
            #[inline(always)]
            |group| input.groups[group].entry(bytes),
            &[mobility.entry(bytes), turn.entry(bytes), discs.entry(bytes)],
        )
    }

    /// Moves the rows down the slopes of the `lessons`, each part on a thread.
    pub(super) fn descend(&mut self, lessons: &[Lesson], pace: f32) {
        let mut rest = &mut self.bytes[..];
        let parts = self.orbits.parts.iter().map(|part| {
            (part.start, rest.split_off_mut(..part.len()).expect("the parts make up the orbits"))
        });
        let parts: Vec<_> = parts.zip(&mut self.floats).collect();
        parts.into_par_iter().enumerate().with_max_len(1).for_each(|(part, ((start, bytes), floats))| {
            dispatch!(Level::best(), simd => vectorize!(simd, {
                let mut step = floats.step();
                add_slopes(part, start, &mut step, lessons);
                step.descend(pace * RATE, #[inline(always)] |orbit, rows| bytes[orbit] = quantised(rows));
            }));
        });
    }
}

/// Adds the `lessons` to the slopes of one `part` of the orbits, of which the first is `start`.
#[inline(always)]
fn add_slopes(part: usize, start: usize, step: &mut Step<'_, { 4 * ROW }>, lessons: &[Lesson]) {
    for (index, Lesson { input, slopes, .. }) in lessons.iter().enumerate() {
        if let Some(later) = lessons.get(index + 2) {
            later.slopes.as_flattened().iter().for_each(prefetch);
            prefetch(&later.input.groups[4 * part % GROUP_COUNT]);
        }
        if let Some(common) = part.checked_sub(SHAPES.len()) {
            let member = input.common[common];
            let rows = step.slopes(member.orbit() - start).as_chunks_mut().0;
            for colour in 0..2 {
                let mut sum = [0.0; ROW];
                slopes.iter().for_each(|slopes| add_scaled(&mut sum, 1.0, &slopes[colour]));
                add_scaled(&mut rows[member.row(0, colour)], 1.0, &sum);
            }
            continue;
        }
        let (members, groups) = (input.groups.as_chunks::<4>().0, GROUPS.as_chunks::<4>().0);
        for (member, Group { symmetries, .. }) in members[part].iter().zip(&groups[part]) {
            let rows = step.slopes(member.orbit() - start).as_chunks_mut().0;
            for (image, colour) in [(0, 0), (0, 1), (1, 0), (1, 1)] {
                add_scaled(
                    &mut rows[member.row(image, colour)],
                    1.0,
                    &slopes[symmetries[image] % 8][colour],
                );
            }
        }
    }
}
