//! Least squares by stochastic gradient descent.
//!
//! It starts from zero and stops early, which keeps the weights of rare patterns small.

use othello_core::simd::{Level, Simd};
use othello_core::value::DISC;
use othello_core::{Stop, dispatch, random};
use othello_pages::Pages;
use rand::seq::SliceRandom;

use super::Sample;
use crate::Weights;
use crate::features::{Features, Rows};
use crate::model::{self, CLASSES, PHASES, WAVES};

const EPOCHS: usize = 3;

/// The learning rate falls from this to zero.
const FIRST_RATE: f32 = 0.004;

/// A greater error than this many discs pulls no harder, as it is mostly a blunder in the game.
const GREATEST_ERROR: f32 = 12.0;

type Class = [f32; WAVES];

/// The weights that best give the labels of `samples`, or `None` if it is stopped first.
pub fn fit(samples: &mut [Sample], seed: u64, stop: &Stop) -> Option<Weights> {
    const BATCH: usize = 1 << 14;
    let mut classes = Pages::<Class>::zeroed(CLASSES.count).expect("the system has 10 MiB to give");
    let waves: [_; PHASES] = std::array::from_fn(model::waves);
    let (mut generator, batches) = (random::generator(seed), samples.len().div_ceil(BATCH));
    for epoch in 0..EPOCHS {
        samples.shuffle(&mut generator);
        for (index, batch) in samples.chunks(BATCH).enumerate() {
            if stop.is_raised() {
                return None;
            }
            let rate =
                FIRST_RATE * (1.0 - (epoch * batches + index) as f32 / (EPOCHS * batches) as f32);
            dispatch!(Level::best(), simd => descend(simd, &mut classes, &waves, batch, rate));
        }
    }
    Some(Weights::rounded(classes.iter().copied()))
}

fn descend(
    simd: impl Simd,
    classes: &mut [Class],
    waves: &[[[f32; WAVES]; 2]; PHASES],
    samples: &[Sample],
    rate: f32,
) {
    let (rows, of_entry) = (Rows::get(), &CLASSES.of_entry[..]);
    simd.vectorize(
        #[inline(always)]
        || {
            for sample in samples {
                let board = sample.board();
                let waves = &waves[model::phase(board.empty().count_ones())];
                let mut used = Features::new(simd, &rows.digits(&board), &board).entries();
                for entry in &mut used {
                    *entry = of_entry[*entry] as usize;
                }
                let mut sums = [0.0; WAVES];
                for class in used {
                    add_product(&mut sums, &classes[class / 2], &waves[class % 2]);
                }
                let error = sample.label - sums.iter().sum::<f32>();
                let step = [rate * error.clamp(-GREATEST_ERROR, GREATEST_ERROR); WAVES];
                for class in used {
                    add_product(&mut classes[class / 2], &step, &waves[class % 2]);
                }
            }
        },
    );
}

#[inline(always)]
fn add_product(sums: &mut [f32; WAVES], a: &[f32; WAVES], b: &[f32; WAVES]) {
    *sums = std::array::from_fn(|wave| sums[wave] + a[wave] * b[wave]);
}

/// The mean error in discs on the `samples` with 1 to 10 empty squares, 11 to 20, and so on.
pub fn mean_errors(weights: &Weights, samples: &[Sample]) -> [f32; 6] {
    let (mut sums, mut counts) = ([0.0; 6], [0.0f64; 6]);
    for sample in samples {
        let (board, simd) = (sample.board(), othello_core::simd::Portable);
        let empties = board.empty().count_ones();
        let score =
            Features::new(simd, &Rows::get().digits(&board), &board).sum(weights.table(empties));
        let decade = (empties.clamp(1, 60) as usize - 1) / 10;
        sums[decade] += f64::from(score as f32 / DISC as f32 - sample.label).abs();
        counts[decade] += 1.0;
    }
    std::array::from_fn(|decade| (sums[decade] / counts[decade].max(1.0)) as f32)
}
