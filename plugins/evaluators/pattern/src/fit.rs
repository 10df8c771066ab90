//! Least squares by stochastic gradient descent.
//!
//! It starts from zero and stops early, which keeps the weights of rare patterns small.

use othello_core::simd::{Level, Simd};
use othello_core::{dispatch, vectorize};
use othello_learning::{Fitting, Recipe, Sample, WeightsFile};
use othello_system::Pages;

use crate::features::{Digits, Features, PLACES};
use crate::model::{self, CLASSES, PHASES, WAVES};
use crate::weights::{self, Weights};

/// The learning rate falls from this to zero.
const FIRST_RATE: f32 = 0.004;

/// A greater error than this many discs pulls no harder, as it is mostly a blunder in the game.
const GREATEST_ERROR: f32 = 12.0;

type Class = [f32; WAVES];

impl Recipe for Weights {
    const FIRST_PLAYER: &str = "classic";
    const EPOCHS: usize = 3;

    fn fit(samples: &mut [Sample], fitting: &Fitting<'_>) -> Option<WeightsFile> {
        let mut classes =
            Pages::<Class>::zeroed(CLASSES.count).expect("the system has 10 MiB to give");
        let waves: [_; PHASES] = std::array::from_fn(model::waves);
        fitting.descend(samples, 1 << 14, |batch, done| {
            let rate = FIRST_RATE * (1.0 - done);
            dispatch!(Level::best(), simd => descend(simd, &mut classes, &waves, batch, rate));
        })?;
        Some(weights::pack(&classes))
    }

    /// These weights have a table for each phase.
    fn is_lockstep(is_first_round: bool) -> bool {
        !is_first_round
    }

    /// Rounds start small, while the weights are poor and change fast.
    fn round_after(played: u64) -> u64 {
        (played / 3).clamp(8, 300)
    }

    fn oldest_fitted(played: u64) -> u64 {
        played / 3
    }
}

fn descend(
    simd: impl Simd,
    classes: &mut [Class],
    waves: &[[[f32; WAVES]; 2]; PHASES],
    samples: &[Sample],
    rate: f32,
) {
    let (places, of_entry) = (&*PLACES, &CLASSES.of_entry[..]);
    vectorize!(simd, {
        for sample in samples {
            let board = sample.board();
            let waves = &waves[model::phase(board.empty().count_ones())];
            let mut used = Features::new(simd, &Digits::of(places, &board), &board).entries();
            for entry in &mut used {
                *entry = of_entry[*entry] as usize;
            }
            let mut sums = [0.0; WAVES];
            for class in used {
                add_product(&mut sums, &classes[class / 2], &waves[class % 2]);
            }
            let error = sample.label() - sums.iter().sum::<f32>();
            let step = [rate * error.clamp(-GREATEST_ERROR, GREATEST_ERROR); WAVES];
            for class in used {
                add_product(&mut classes[class / 2], &step, &waves[class % 2]);
            }
        }
    });
}

#[inline(always)]
fn add_product(sums: &mut [f32; WAVES], a: &[f32; WAVES], b: &[f32; WAVES]) {
    *sums = std::array::from_fn(|wave| sums[wave] + a[wave] * b[wave]);
}
