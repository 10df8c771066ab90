//! The two networks on candle, which gives their gradients.

use candle_core::{Device, Result, Tensor, Var};
use othello_board::Othello;
use othello_core::random::Generator;
use othello_core::simd::Portable;
use rand::RngExt;

use super::{Siblings, ranking};
use crate::layers::EPSILON;
use crate::model::OUTPUT_UNIT;
use crate::{Network, Weights, convnet, resnet};

const DROPOUT: f32 = 0.1;

/// The weight of the ranking loss beside the squared error.
const RANKING: f64 = 0.3;

pub struct Graph {
    network: Network,
    variables: Vec<Var>,
}

impl Graph {
    pub fn new(weights: &Weights) -> Result<Self> {
        let tensors = weights.network.tensors().zip(&weights.tensors);
        let variables = tensors.map(|((_, shape), values)| {
            // As a matrix, with a column for each output.
            let columns = shape[shape.len() - 1];
            Var::from_slice(values, (values.len() / columns, columns), &Device::Cpu)
        });
        Ok(Self { network: weights.network, variables: variables.collect::<Result<_>>()? })
    }

    /// The mean squared error of a minibatch in discs, and the loss's gradient for each tensor.
    pub fn gradients(
        &self,
        batch: &[Siblings],
        dropout: &mut Generator,
    ) -> Result<(f32, Vec<Vec<f32>>)> {
        let (error, loss) = self.losses(batch, dropout)?;
        let store = loss.backward()?;
        let gradients = self.variables.iter().map(|variable| {
            let gradient = store.get(variable).expect("the loss depends on every tensor");
            gradient.flatten_all()?.to_vec1()
        });
        let error = error.to_scalar::<f32>()? * OUTPUT_UNIT * OUTPUT_UNIT;
        Ok((error, gradients.collect::<Result<_>>()?))
    }

    /// The mean squared error, and the whole loss.
    fn losses(&self, batch: &[Siblings], dropout: &mut Generator) -> Result<(Tensor, Tensor)> {
        let samples = batch.iter().flat_map(|siblings| &siblings.0);
        let (afterstates, targets): (Vec<_>, Vec<_>) =
            samples.map(|&(afterstate, discs)| (afterstate, discs / OUTPUT_UNIT)).unzip();
        let mask = (self.network == Network::Resnet).then(|| dropout_mask(batch, dropout));
        let outputs = self.forward(&afterstates, mask)?;
        let error = (&outputs - self.constant(targets, afterstates.len())?)?.sqr()?.mean_all()?;
        if batch.len() == afterstates.len() {
            return Ok((error.clone(), error));
        }
        let loss = (&error + (ranking::loss(batch, &outputs)? * RANKING)?)?;
        Ok((error, loss))
    }

    /// A row for each of the `afterstates`.
    fn forward(&self, afterstates: &[Othello], dropout: Option<Vec<f32>>) -> Result<Tensor> {
        match self.network {
            Network::Resnet => self.resnet(afterstates, dropout),
            Network::Convnet => self.convnet(afterstates),
        }
    }

    fn resnet(&self, afterstates: &[Othello], dropout: Option<Vec<f32>>) -> Result<Tensor> {
        let [input, norm, block1, block2, head1, head2, output] = self.layers();
        let count = afterstates.len();
        let features: Vec<_> =
            afterstates.iter().map(|it| resnet::features(Portable, it)).collect();
        let features = self.constant(features.into_flattened(), count)?;
        let mut trunk = layer_norm(&dense(&features, input)?.relu()?, norm)?;
        if let Some(mask) = dropout {
            trunk = (trunk * self.constant(mask, count)?)?;
        }
        let trunk = (dense(&dense(&trunk, block1)?.relu()?, block2)? + trunk)?;
        dense(&dense(&dense(&trunk, head1)?.relu()?, head2)?.relu()?, output)
    }

    fn convnet(&self, afterstates: &[Othello]) -> Result<Tensor> {
        let [conv1, conv2, head, output] = self.layers();
        let count = afterstates.len();
        let images: Vec<_> = afterstates.iter().map(|it| convnet::features(Portable, it)).collect();
        let images =
            self.constant(images.into_flattened().into_flattened().into_flattened(), count)?;
        let images = convolution(&images, convnet::SIDE, conv1)?.relu()?;
        let images = convolution(&images, convnet::SIDE - 2, conv2)?.relu()?;
        dense(&dense(&images, head)?.relu()?, output)
    }

    fn layers<const COUNT: usize>(&self) -> [&Layer; COUNT] {
        std::array::from_fn(|index| &self.variables.as_chunks().0[index])
    }

    fn constant(&self, values: Vec<f32>, rows: usize) -> Result<Tensor> {
        Tensor::from_vec(values, (rows, ()), &Device::Cpu)?.to_dtype(self.variables[0].dtype())
    }
}

/// Siblings lose the same units, or the noise would drown their differences. candle's own dropout
/// takes no seed on a CPU.
fn dropout_mask(batch: &[Siblings], generator: &mut Generator) -> Vec<f32> {
    let mut mask = Vec::new();
    for Siblings(siblings) in batch {
        let row = [(); resnet::WIDTH]
            .map(|()| f32::from(generator.random::<f32>() >= DROPOUT) / (1.0 - DROPOUT));
        mask.extend(std::iter::repeat_n(row, siblings.len()));
    }
    mask.into_flattened()
}

/// The weight and the bias.
type Layer = [Var; 2];

fn dense(inputs: &Tensor, [weight, bias]: &Layer) -> Result<Tensor> {
    inputs.matmul(weight)? + repeated(bias, inputs.dim(0)?)?
}

/// A `row` so many times. candle finds the gradient of a product far faster than a broadcast's.
fn repeated(row: &Tensor, times: usize) -> Result<Tensor> {
    Tensor::ones((times, 1), row.dtype(), row.device())?.matmul(row)
}

fn layer_norm(inputs: &Tensor, [gain, bias]: &Layer) -> Result<Tensor> {
    let centred = inputs.broadcast_sub(&inputs.mean_keepdim(1)?)?;
    let scale = (centred.sqr()?.mean_keepdim(1)? + f64::from(EPSILON))?.sqrt()?.recip()?;
    (centred * scale.matmul(gain)?)? + repeated(bias, inputs.dim(0)?)?
}

/// A dense layer on each 3×3 patch of square `images`, one a row. candle's `conv2d` has a far slower
/// gradient.
fn convolution(images: &Tensor, side: usize, layer: &Layer) -> Result<Tensor> {
    let (count, inner) = (images.dim(0)?, side - 2);
    let corners = (0..inner * inner).map(|pixel| pixel / inner * side + pixel % inner);
    let pixels =
        corners.flat_map(|corner| (0..9).map(move |tap| corner + tap / 3 * side + tap % 3));
    let pixels = Tensor::from_iter(pixels.map(|pixel| pixel as u32), &Device::Cpu)?;
    let patches = images.reshape((count, side * side, ()))?.index_select(&pixels, 1)?;
    dense(&patches.reshape((count * inner * inner, ()))?, layer)?.reshape((count, ()))
}

#[cfg(test)]
mod tests {
    use candle_core::DType;
    use othello_core::simd::Level;
    use othello_core::{Board, random};

    use super::*;
    use crate::model::Model;

    const NETWORKS: [Network; 2] = [Network::Resnet, Network::Convnet];

    fn random_game() -> Vec<Othello> {
        let mut generator = random::generator(1);
        let next = |it: &Othello| Some(it.play(random::pick(&mut generator, it.moves())?));
        std::iter::successors(Some(Othello::start()), next).collect()
    }

    fn minibatch() -> Vec<Siblings> {
        let siblings = |board: Othello| {
            let targets = [40.0, 37.0, -20.0].into_iter();
            Siblings(board.moves().map(|mv| board.play(mv)).zip(targets).collect())
        };
        random_game().into_iter().skip(10).step_by(20).map(siblings).collect()
    }

    #[test]
    fn the_forward_pass_that_plays_equals_candles() -> Result<()> {
        let boards = random_game();
        for weights in NETWORKS.map(Weights::built_in) {
            let outputs = Graph::new(&weights)?.forward(&boards, None)?;
            let outputs: Vec<f32> = outputs.flatten_all()?.to_vec1()?;
            for model in Level::supported().map(|level| Model::new(&weights, level)) {
                for (board, output) in boards.iter().zip(&outputs) {
                    let (found, expected) = (model.value(board), OUTPUT_UNIT * output);
                    assert!((found - expected).abs() < 1e-3, "{board:?}: {found}, not {expected}");
                }
            }
        }
        Ok(())
    }

    /// In double precision, where a step can be too small to cross the kink of a ReLU.
    #[test]
    fn the_gradient_of_every_tensor_equals_a_finite_difference() -> Result<()> {
        const STEP: f64 = 1e-8;
        let batch = minibatch();
        for network in NETWORKS {
            let mut graph = Graph::new(&Weights::built_in(network))?;
            let (_, gradients) = graph.gradients(&batch, &mut random::generator(2))?;
            for variable in &mut graph.variables {
                *variable = Var::from_tensor(&variable.to_dtype(DType::F64)?.detach())?;
            }
            let mut generator = random::generator(3);
            let tensors = network.tensors().zip(&graph.variables).zip(gradients);
            for (((name, _), variable), gradient) in tensors {
                let way: Vec<f64> =
                    gradient.iter().map(|_| generator.random_range(-1.0..1.0)).collect();
                let slope: f64 = gradient.iter().zip(&way).map(|(&a, b)| f64::from(a) * b).sum();
                let way = Tensor::from_vec(way, variable.shape(), &Device::Cpu)?;
                let loss_after = |step: f64| {
                    variable.set(&variable.add(&(&way * step)?)?)?;
                    graph.losses(&batch, &mut random::generator(2))?.1.to_scalar::<f64>()
                };
                let measured = (loss_after(STEP)? - loss_after(-2.0 * STEP)?) / (2.0 * STEP);
                let error = (slope - measured).abs() / measured.abs();
                assert!(error < 1e-3, "{network} {name}: {slope}, not {measured}");
            }
        }
        Ok(())
    }

    #[test]
    fn dropout_changes_a_training_pass_by_its_seed() -> Result<()> {
        let graph = Graph::new(&Weights::built_in(Network::Resnet))?;
        let error = |seed| graph.gradients(&minibatch(), &mut random::generator(seed));
        assert!(error(1)?.0 == error(1)?.0 && error(1)?.0 != error(2)?.0);
        Ok(())
    }
}
