//! Which learned rows make up each entry's vectors.
//!
//! An entry has four rows: for itself and for its mirror image, each as Black sees it and as White
//! does. Its mirror image and its colour-swapped form have the same four in another order.
//! These entries are an orbit: they share their weights, so a position trains them all.

use std::ops::Range;

use crate::features::{DISC_COUNTS, ENTRIES, MOBILITIES, TURNS};
use crate::shapes::{PLAIN, SHAPES};
use crate::table::Rows;

/// An entry's orbit, and in its low byte the places of its four rows there.
#[derive(Clone, Copy, bytemuck::Zeroable)]
pub(crate) struct Member(u32);

impl Member {
    #[inline(always)]
    pub(crate) fn orbit(self) -> usize {
        (self.0 >> 8) as usize
    }

    /// The row for one of the entry's two `symmetries` and one `colour`.
    #[inline(always)]
    pub(crate) fn row(self, symmetry: usize, colour: usize) -> usize {
        (self.0 >> (4 * symmetry + 2 * colour)) as usize % 4
    }

    /// What it adds to its two accumulators, given the rows of all `orbits`.
    #[inline(always)]
    pub(crate) fn entry(self, orbits: &[Rows<i8>]) -> Rows<i8> {
        let row = |symmetry, colour| orbits[self.orbit()][self.row(symmetry, colour)];
        [row(0, 0), row(0, 1), row(1, 0), row(1, 1)]
    }
}

pub(crate) struct Orbits {
    /// One for each entry.
    pub(crate) members: Vec<Member>,
    pub(crate) count: usize,
    /// The orbits of each shape, and of each feature that is [common](crate::features::COMMON) to all accumulators.
    pub(crate) parts: Vec<Range<usize>>,
}

impl Orbits {
    pub(crate) fn new() -> Self {
        let mut orbits = Self { members: Vec::with_capacity(ENTRIES), count: 0, parts: Vec::new() };
        for shape in &SHAPES {
            let same = &[0, 1, 2, 3, 4, 5][..shape.states.into()];
            let swapped: &[u32] =
                if shape.states == PLAIN { &[0, 2, 1] } else { &[0, 2, 1, 3, 5, 4] };
            let (swaps, mirrors) =
                (shape.renumbered(0, swapped), shape.renumbered(shape.mirror(), same));
            orbits.add(shape.entries(), |it| swaps[it] as usize, |it| mirrors[it] as usize);
        }
        orbits.add_counts(MOBILITIES);
        orbits.add(TURNS, |it| it ^ 1, |it| it);
        orbits.add_counts(DISC_COUNTS);
        orbits
    }

    /// Adds a feature that has one of so many `values` for each colour.
    fn add_counts(&mut self, values: usize) {
        self.add(values * values, |it| it % values * values + it / values, |it| it);
    }

    fn add(
        &mut self,
        entries: usize,
        swap: impl Fn(usize) -> usize,
        mirror: impl Fn(usize) -> usize,
    ) {
        let (start, kin) = (self.members.len(), |it| [it, swap(it), mirror(it), mirror(swap(it))]);
        self.members.resize(start + entries, Member(u32::MAX));
        for index in 0..entries {
            if self.members[start + index].0 != u32::MAX {
                continue;
            }
            // An entry that a colour swap or a mirror leaves unchanged uses some row twice.
            let kin = kin(index);
            let rows = kin.map(|it| kin.iter().position(|&other| other == it).unwrap_or(0) as u32);
            for (own, entry) in kin.into_iter().enumerate() {
                let places: u32 = (0..4).map(|it| rows[it ^ own] << (2 * it)).sum();
                self.members[start + entry] = Member((self.count as u32) << 8 | places);
            }
            self.count += 1;
        }
        self.parts.push(self.parts.last().map_or(0, |part| part.end)..self.count);
    }
}
