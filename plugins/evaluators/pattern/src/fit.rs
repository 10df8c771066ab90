//! Least squares by gradient descent. A step scores its samples in parallel, and then moves each
//! shape's weights in parallel.

use std::array::from_fn;

use othello_core::simd::{Level, Simd};
use othello_core::{dispatch, vectorize};
use othello_learning::groups::GROUP_COUNT;
use othello_learning::vector::add_scaled;
use othello_learning::{Adagrad, Learner, Recipe, Sample, WeightsFile};
use rayon::prelude::*;

use crate::features::{Digits, Features, PLACES};
use crate::model::{self, CLASSES, PHASES, WAVES};
use crate::shapes::{GROUPS, SHAPES};
use crate::weights::{self, Weights};

const RATE: f32 = 0.5;

/// The squares of slopes that a class starts with. It keeps the weights of rare patterns small.
const CAUTION: f32 = 10_000.0;

/// A greater error than this many discs pulls no harder, as it is mostly a blunder in the game.
const GREATEST_ERROR: f32 = 12.0;

const LANES: usize = GROUP_COUNT + 2;

impl Recipe for Weights {
    type Learner = Coefficients;

    const FIRST_PLAYER: &str = "classic";

    /// These weights have a table for each phase.
    fn is_lockstep(by_first_player: bool) -> bool {
        !by_first_player
    }

    /// Rounds start small, while the weights are poor and change fast.
    fn round_after(played: u64) -> u64 {
        (played / 3).clamp(8, 300)
    }

    fn worth_fitting(played: u64) -> u64 {
        played - played / 3
    }
}

/// The classes' coefficients, in discs.
pub struct Coefficients {
    /// One for each shape, and one for the numbers of moves.
    tables: Vec<Adagrad<WAVES>>,
    waves: [[[f32; WAVES]; 2]; PHASES],
}

/// What a sample has to teach.
struct Lesson {
    /// For each feature, twice its class in its table, plus one if its colours are swapped.
    classes: [u32; LANES],
    /// The slopes of the loss along a class's coefficients, for either order of the colours.
    slopes: [[f32; WAVES]; 2],
}

#[inline(always)]
fn table_of(lane: usize) -> usize {
    GROUPS.get(lane).map_or(SHAPES.len(), |group| group.shape)
}

impl Coefficients {
    #[inline(always)]
    fn lesson(&self, simd: impl Simd, sample: &Sample) -> Lesson {
        let (board, all) = (sample.board(), &*CLASSES);
        let waves = &self.waves[model::phase(board.empty().count_ones())];
        let entries = Features::new(simd, &Digits::of(&PLACES, &board), &board).entries();
        let classes: [u32; LANES] =
            from_fn(|lane| all.of_entry[entries[lane]] - 2 * all.starts[table_of(lane)] as u32);
        let mut sums = [0.0; WAVES];
        for (lane, class) in classes.into_iter().map(|it| it as usize).enumerate() {
            let row = &self.tables[table_of(lane)].rows()[class / 2];
            sums = from_fn(|wave| sums[wave] + row[wave] * waves[class % 2][wave]);
        }
        let error = sums.iter().sum::<f32>() - sample.label();
        let error = error.clamp(-GREATEST_ERROR, GREATEST_ERROR);
        Lesson { classes, slopes: waves.map(|waves| waves.map(|it| error * it)) }
    }
}

impl Learner<Weights> for Coefficients {
    fn new(_seed: u64) -> Self {
        let table = |[start, end]: &[usize; 2]| Adagrad::new(end - start, CAUTION);
        Self {
            tables: CLASSES.starts.array_windows().map(table).collect(),
            waves: from_fn(model::waves),
        }
    }

    fn from_weights(weights: &Weights) -> Self {
        let mut learner = Self::new(0);
        let own = learner.tables.iter_mut().flat_map(|it| it.rows_mut().as_flattened_mut());
        own.zip(weights.coefficients()).for_each(|(own, given)| *own = given);
        learner
    }

    fn learn(&mut self, samples: &[Sample], pace: f32) {
        let lesson =
            |sample| dispatch!(Level::best(), simd => vectorize!(simd, self.lesson(simd, sample)));
        let lessons: Vec<Lesson> = samples.par_iter().map(lesson).collect();
        self.tables.par_iter_mut().enumerate().for_each(|(index, table)| {
            dispatch!(Level::best(), simd => vectorize!(simd, {
                let mut step = table.step();
                for lane in (0..LANES).filter(|&lane| table_of(lane) == index) {
                    for Lesson { classes, slopes } in &lessons {
                        let class = classes[lane] as usize;
                        add_scaled(step.slopes(class / 2), 1.0, &slopes[class % 2]);
                    }
                }
                step.descend(pace * RATE, |_, _| {});
            }));
        });
    }

    fn state(&mut self) -> Vec<&mut [f32]> {
        self.tables.iter_mut().flat_map(Adagrad::state).collect()
    }

    fn pack(&self) -> WeightsFile {
        weights::pack(&Vec::from_iter(self.tables.iter().flat_map(Adagrad::rows).copied()))
    }
}
