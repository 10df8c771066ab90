//! Weight sharing: a few learned coefficients give an entry's weight in every phase.
//!
//! Entries that are mirror images, or differ only by swapped colours, form one class. A class's
//! weight is a smooth curve over the game: a sum of cosines, some of which change sign with the
//! colours and some with the parity of the empty squares. So every position trains all phases, and
//! a pattern that is rare in one phase borrows from its neighbours.

use std::sync::LazyLock;

use crate::features::ENTRIES;
use crate::shapes::SHAPES;

/// The learned coefficients of one class: one for each cosine, or *wave*.
pub(crate) const WAVES: usize = 16;

/// A phase is a band of four counts of empty squares, split by parity.
pub(crate) const PHASES: usize = 32;

#[inline(always)]
pub(crate) fn phase(empties: u32) -> usize {
    (empties / 4 * 2 + empties % 2) as usize % PHASES
}

/// For each wave: its frequency, its amplitude, and whether its sign follows the colours and the parity.
/// A wave of small amplitude learns slowly, and so needs more evidence.
const SPECTRUM: [(usize, f32, bool, bool); WAVES] = [
    (0, 0.8, true, false),
    (1, 0.8, true, false),
    (2, 0.6, true, false),
    (3, 0.4, true, false),
    (4, 0.25, true, false),
    (5, 0.15, true, false),
    (0, 0.2, true, true),
    (1, 0.2, true, true),
    (0, 0.35, false, false),
    (1, 0.35, false, false),
    (2, 0.25, false, false),
    (3, 0.15, false, false),
    (4, 0.1, false, false),
    (0, 0.2, false, true),
    (1, 0.2, false, true),
    (2, 0.15, false, true),
];

/// The value of each wave in `phase`: for an entry that has its class's colours, then for one that
/// has them swapped.
pub(crate) fn waves(phase: usize) -> [[f32; WAVES]; 2] {
    let empties = (phase / 2 * 4 + phase % 2 + 1).min(60);
    // Polynomials stand in for `cos`, whose last digit differs between systems.
    let progress = 1.0 - empties as f32 / 30.0;
    let mut cosines = [1.0, progress * (3.0 - progress * progress) / 2.0, 0.0, 0.0, 0.0, 0.0];
    for frequency in 2..cosines.len() {
        cosines[frequency] = 2.0 * cosines[1] * cosines[frequency - 1] - cosines[frequency - 2];
    }
    let sign = |is_negative| if is_negative { -1.0 } else { 1.0 };
    [false, true].map(|is_swapped| {
        SPECTRUM.map(|(frequency, height, by_colour, by_parity)| {
            let sign = sign(by_colour && is_swapped) * sign(by_parity && phase % 2 == 1);
            sign * height * cosines[frequency]
        })
    })
}

pub(crate) struct Classes {
    /// For each entry, twice its class, plus one if its colours are swapped.
    pub(crate) of_entry: Vec<u32>,
    pub(crate) count: usize,
    /// The first class of each shape, then of the numbers of moves, and then the `count`.
    pub(crate) starts: Vec<usize>,
}

pub(crate) static CLASSES: LazyLock<Classes> = LazyLock::new(|| {
    let mut classes = Classes { of_entry: Vec::with_capacity(ENTRIES), count: 0, starts: vec![0] };
    for shape in &SHAPES {
        let (mirrors, swaps) =
            (shape.renumbered(shape.mirror(), &[0, 1, 2]), shape.renumbered(0, &[0, 2, 1]));
        let (mirror, offset) = (|index: usize| mirrors[index] as usize, classes.of_entry.len());
        for (index, swapped) in swaps.into_iter().map(|it| it as usize).enumerate() {
            let (kept, swapped) = (index.min(mirror(index)), swapped.min(mirror(swapped)));
            if swapped < kept {
                classes.of_entry.push(classes.of_entry[offset + swapped] + 1);
            } else if kept < index {
                classes.of_entry.push(classes.of_entry[offset + kept]);
            } else {
                classes.add();
            }
        }
        classes.starts.push(classes.count);
    }
    while classes.of_entry.len() < ENTRIES {
        classes.add();
    }
    classes.starts.push(classes.count);
    classes
});

impl Classes {
    fn add(&mut self) {
        self.of_entry.push(2 * self.count as u32);
        self.count += 1;
    }
}
