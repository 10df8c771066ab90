//! The loss on the order of siblings. One ply of search needs that to be right, far more than their
//! level.

use candle_core::{Result, Tensor};

use super::Siblings;
use crate::model::OUTPUT_UNIT;

/// The discs by which a move must be better to be e times as likely.
const TEMPERATURE: f32 = 3.0;

/// The mean cross-entropy of the softmax of the `outputs` among siblings, against that of their
/// targets.
pub fn loss(batch: &[Siblings], outputs: &Tensor) -> Result<Tensor> {
    let count = outputs.dim(0)?;
    let (mut members, mut chances) = (vec![0.0; batch.len() * count], Vec::new());
    for (Siblings(siblings), row) in batch.iter().zip(members.chunks_mut(count)) {
        row[chances.len()..][..siblings.len()].fill(1.0);
        let odds = siblings.iter().map(|(_, discs)| (discs / TEMPERATURE).exp());
        let sum: f32 = odds.clone().sum();
        chances.extend(odds.map(|odds| odds / sum));
    }
    let constant = |values: Vec<f32>, rows: usize| {
        Tensor::from_vec(values, (rows, ()), outputs.device())?.to_dtype(outputs.dtype())
    };
    let logits = (outputs * f64::from(OUTPUT_UNIT / TEMPERATURE))?;
    let sums = constant(members, batch.len())?.matmul(&logits.exp()?)?;
    let expected = (logits * constant(chances, count)?)?.sum_all()?;
    (sums.log()?.sum_all()? - expected)? / batch.len() as f64
}

#[cfg(test)]
mod tests {
    use candle_core::Device;
    use othello_board::Othello;
    use othello_core::Board;

    use super::*;

    #[test]
    fn only_the_differences_among_siblings_count() {
        let siblings =
            |targets: [f32; 2]| Siblings(targets.map(|it| (Othello::start(), it)).into());
        let batch = [siblings([0.0, 4.0]), siblings([-10.0, -12.0])];
        let of = |discs: [f32; 4]| {
            let outputs = Tensor::new(&discs.map(|it| [it / OUTPUT_UNIT]), &Device::Cpu).unwrap();
            loss(&batch, &outputs).unwrap().to_scalar::<f32>().unwrap()
        };
        let least = of([0.0, 4.0, -10.0, -12.0]);
        assert!((of([-20.0, -16.0, 5.0, 3.0]) - least).abs() < 1e-5);
        assert!(of([0.0, 3.0, -10.0, -12.0]) > least && of([0.0, 4.0, -10.0, -13.0]) > least);
    }
}
