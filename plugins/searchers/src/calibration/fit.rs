//! Fits an error model to the errors that searches have made.

use othello_core::ErrorModel;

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
        let fitted = fit(&deviations);
        for it in deviations {
            let ratio = fitted.deviation(it.moves_left, it.shallow, it.deep) / it.error;
            assert!((0.99..1.01).contains(&ratio), "{it:?}: {ratio}");
        }
    }
}
