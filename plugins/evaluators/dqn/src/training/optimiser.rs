//! Adam and Muon. candle's own optimisers hide their moments, which a checkpoint must hold.

use candle_core::{Device, Result, Tensor};

use crate::Weights;

const MEAN_DECAY: f32 = 0.9;
const SQUARE_DECAY: f32 = 0.99;
const EPSILON: f32 = 1e-8;

/// Muon's steps never shrink with the gradient, so its matrices would grow without this.
const WEIGHT_DECAY: f32 = 0.05;

/// The rate rises from zero over these first steps, while the moments are still rough.
const WARM_UP: f32 = 30.0;

/// How gradients become steps.
#[derive(Clone, Copy, PartialEq)]
pub enum Rule {
    Adam,
    /// A matrix moves equally far along each singular direction of its mean gradient. That learns
    /// more from a sample, at a cost that only a large minibatch repays. The rest follow Adam.
    Muon,
}

pub struct Optimiser {
    /// The running mean of the gradients.
    pub mean: Weights,
    /// The running mean of their squares.
    pub square: Weights,
    pub steps: u64,
}

impl Optimiser {
    pub fn new(weights: &Weights) -> Self {
        let mut zeros = weights.clone();
        zeros.tensors.iter_mut().for_each(|tensor| tensor.fill(0.0));
        Self { mean: zeros.clone(), square: zeros, steps: 0 }
    }

    pub fn step(
        &mut self,
        weights: &mut Weights,
        gradients: &[Vec<f32>],
        rule: Rule,
        rate: f32,
    ) -> Result<()> {
        self.steps += 1;
        let steps = self.steps as f32;
        let rate = rate * (steps / WARM_UP).min(1.0);
        let unbiased = (1.0 - SQUARE_DECAY.powf(steps)).sqrt() / (1.0 - MEAN_DECAY.powf(steps));
        for (index, (_, shape)) in weights.network.tensors().enumerate() {
            let (means, squares) = (&mut self.mean.tensors[index], &mut self.square.tensors[index]);
            for ((mean, square), gradient) in
                means.iter_mut().zip(&mut *squares).zip(&gradients[index])
            {
                *mean = decayed(*mean, *gradient, MEAN_DECAY);
                *square = decayed(*square, gradient * gradient, SQUARE_DECAY);
            }
            let direction = match shape {
                [_, .., columns @ (2..)] if rule == Rule::Muon => orthogonalised(means, *columns)?,
                _ => {
                    let moments = means.iter().zip(&*squares);
                    moments
                        .map(|(mean, square)| unbiased * mean / (square.sqrt() + EPSILON))
                        .collect()
                }
            };
            let keep =
                if shape.len() > 1 && rule == Rule::Muon { 1.0 - rate * WEIGHT_DECAY } else { 1.0 };
            for (weight, direction) in weights.tensors[index].iter_mut().zip(direction) {
                *weight = keep * *weight - rate * direction;
            }
        }
        Ok(())
    }
}

fn decayed(moment: f32, value: f32, decay: f32) -> f32 {
    let moment = decay * moment + (1.0 - decay) * value;
    // Those of an idle unit would become subnormal numbers, which are slow on many CPUs.
    if moment.abs() < 1e-30 { 0.0 } else { moment }
}

/// The matrix with its singular values made about equal, by Newton-Schulz iteration, and its entries
/// about as large as those of a step of Adam.
fn orthogonalised(values: &[f32], columns: usize) -> Result<Vec<f32>> {
    const ITERATIONS: usize = 4;
    const POLYNOMIAL: [f64; 3] = [3.4445, -4.775, 2.0315];
    const ENTRY: f64 = 0.2;
    let rows = values.len() / columns;
    let norm = values.iter().map(|value| value * value).sum::<f32>().sqrt() + EPSILON;
    let mut matrix =
        (Tensor::from_slice(values, (rows, columns), &Device::Cpu)? / f64::from(norm))?;
    for _ in 0..ITERATIONS {
        // The smaller of the two Gram matrices does the same for less.
        let transposed = matrix.t()?;
        let gram =
            if rows < columns { matrix.matmul(&transposed) } else { transposed.matmul(&matrix) }?;
        let factor = ((&gram * POLYNOMIAL[1])? + (gram.matmul(&gram)? * POLYNOMIAL[2])?)?;
        let change = if rows < columns { factor.matmul(&matrix) } else { matrix.matmul(&factor) }?;
        matrix = ((matrix * POLYNOMIAL[0])? + change)?;
    }
    (matrix * (ENTRY * (rows.max(columns) as f64).sqrt()))?.flatten_all()?.to_vec1()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn orthogonalising_evens_out_the_singular_values_of_a_wide_or_tall_matrix() -> Result<()> {
        let wide = [0.0, 20.0, 0.0, -1.0, 0.0, 0.0];
        let tall = [0.0, -1.0, 20.0, 0.0, 0.0, 0.0];
        for (values, columns, large, small) in [(wide, 3, 1, 3), (tall, 2, 2, 1)] {
            let even = orthogonalised(&values, columns)?;
            assert!((0.5..2.0).contains(&(-even[large] / even[small])), "{even:?}");
            assert_eq!(even.iter().filter(|&&value| value == 0.0).count(), 4);
        }
        Ok(())
    }
}
