//! Error models for ProbCut: how one is fitted, and the file that gives one to any evaluator.

use std::path::Path;

use othello_core::{Board, Error, ErrorModel, Evaluator, Result, Setup, text};
use serde::{Deserialize, Serialize};

const VERSION: u32 = 1;
const MOST_BYTES: u64 = 1 << 20;

/// How far one search of a position strayed from a deeper one.
#[derive(Clone, Copy, Debug)]
pub struct Deviation {
    /// The moves left in the game.
    pub moves_left: u32,
    /// The lesser depth, which is 0 for the evaluator's own score.
    pub shallow: u32,
    /// The greater depth.
    pub deep: u32,
    /// The difference of the two values.
    pub error: f32,
}

/// An error model, with proof of which evaluator it is for.
#[derive(Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Calibration {
    version: u32,
    model: ErrorModel,
    witnesses: Vec<Witness>,
}

/// A position and its score. Another evaluator, or other options, would almost surely differ.
#[derive(Debug, Serialize, Deserialize)]
struct Witness {
    /// Black's pieces, White's and the kings, in hexadecimal since TOML's integers are signed.
    masks: [String; 3],
    side: othello_core::Side,
    score: i32,
}

impl Calibration {
    /// The model under which `deviations` are the most likely.
    pub fn fit(deviations: &[Deviation]) -> ErrorModel {
        const N: usize = ErrorModel::FEATURES;
        let features = |it: &Deviation| ErrorModel::features(it.moves_left, it.shallow, it.deep);
        // A little is added to the diagonal, so that a feature that never varies does no harm.
        let mut information: [[f64; N]; N] =
            std::array::from_fn(|row| std::array::from_fn(|it| if it == row { 1.0 } else { 0.0 }));
        for x in deviations.iter().map(features) {
            for (row, column) in (0..N * N).map(|it| (it / N, it % N)) {
                information[row][column] += 2.0 * f64::from(x[row] * x[column]);
            }
        }
        let squares: f32 = deviations.iter().map(|it| it.error * it.error).sum();
        let mut model = ErrorModel::new([0.0; N]);
        model.weights[0] = (squares / deviations.len().max(1) as f32).max(1.0).ln() / 2.0;

        // Fisher scoring. Errors are capped, as a few wild ones would widen every margin.
        for _ in 0..40 {
            let mut slope = [0.0; N];
            for it in deviations {
                let deviation = model.deviation(it.moves_left, it.shallow, it.deep);
                let surprise = (it.error.abs().max(0.5) / deviation).min(4.0).powi(2) - 1.0;
                for (slope, x) in slope.iter_mut().zip(features(it)) {
                    *slope += f64::from(x * surprise);
                }
            }
            for (weight, step) in model.weights.iter_mut().zip(solve(information, slope)) {
                *weight += step as f32 / 2.0;
            }
        }
        model
    }

    /// The text of a file that gives `model` to the evaluator that has these `scores`.
    pub fn text(model: ErrorModel, scores: &[(Setup, i32)]) -> String {
        let witness = |&(setup, score): &(Setup, i32)| Witness {
            masks: [setup.pieces[0], setup.pieces[1], setup.kings].map(|it| format!("{it:x}")),
            side: setup.side,
            score,
        };
        let file =
            Self { version: VERSION, model, witnesses: scores.iter().map(witness).collect() };
        toml::to_string(&file).expect("every field has a TOML form")
    }

    /// The model in the file at `path`, which must have been fitted for `evaluator`.
    pub(crate) fn read<B: Board>(path: &Path, evaluator: &dyn Evaluator<B>) -> Result<ErrorModel> {
        let contents = text::read_file(path, MOST_BYTES)?;
        let name = text::printable(&path.to_string_lossy(), 200);
        Self::parse(&contents, evaluator).map_err(|cause| cause.within(name))
    }

    fn parse<B: Board>(contents: &str, evaluator: &dyn Evaluator<B>) -> Result<ErrorModel> {
        let foreign = |cause: toml::de::Error| {
            let line = cause.span().map(|span| contents[..span.start].matches('\n').count() + 1);
            let place = line.map(|line| format!("line {line}: ")).unwrap_or_default();
            Error::new(format!(
                "not an error model: {place}{}",
                text::printable(cause.message(), 200)
            ))
        };
        let table: toml::Table = contents.parse().map_err(foreign)?;
        if let Some(found) = table.get("version") {
            othello_core::version::check(found, VERSION)?;
        }
        let file: Self = toml::from_str(contents).map_err(foreign)?;
        let mut worker = evaluator.worker();
        let mut agrees = |witness: &Witness| {
            let [black, white, kings] =
                witness.masks.each_ref().map(|it| u64::from_str_radix(it, 16).ok());
            let setup = Setup::new(black?, white?, witness.side).with_kings(kings?);
            Some(worker.position(&B::from_setup(&setup).ok()?) == witness.score)
        };
        if !file.witnesses.iter().all(|witness| agrees(witness) == Some(true)) {
            return Err(Error::new(
                "it was fitted for another evaluator: run `train probcut` again",
            ));
        }
        Ok(file.model)
    }
}

/// The `x` for which `matrix × x = right`. The matrix is positive definite, so needs no pivoting.
fn solve<const N: usize>(mut matrix: [[f64; N]; N], mut right: [f64; N]) -> [f64; N] {
    for pivot in 0..N {
        let pivot_row = matrix[pivot];
        for row in (0..N).filter(|&row| row != pivot) {
            let factor = matrix[row][pivot] / pivot_row[pivot];
            matrix[row].iter_mut().zip(pivot_row).for_each(|(it, above)| *it -= factor * above);
            right[row] -= factor * right[pivot];
        }
    }
    std::array::from_fn(|row| right[row] / matrix[row][row])
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_fit_finds_the_model_behind_the_errors() {
        let truth = ErrorModel::new([5.5, 0.4, -0.3, -0.4, 0.3, 0.1, -0.1, 0.05]);
        let mut deviations = Vec::new();
        for (moves_left, deep) in (12..60).flat_map(|left| (3..12).map(move |deep| (left, deep))) {
            for shallow in 0..deep {
                let error = truth.deviation(moves_left, shallow, deep);
                deviations.push(Deviation { moves_left, shallow, deep, error });
            }
        }
        let fitted = Calibration::fit(&deviations);
        for it in deviations {
            let ratio = fitted.deviation(it.moves_left, it.shallow, it.deep) / it.error;
            assert!((0.99..1.01).contains(&ratio), "{it:?}: {ratio}");
        }
    }
}
