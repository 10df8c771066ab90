//! The `resnet` and `convnet` evaluators: neural networks that are trained by deep Q-learning.
//!
//! Each gives Q(s, a) from the position after the move a, its *afterstate*. So one output serves
//! every move and both colours, and the `greedy` searcher plays the learned policy.
#![doc(hidden)]
// Only the training writes files.
#![cfg_attr(not(feature = "candle"), allow(dead_code))]

mod convnet;
mod file;
mod layers;
mod model;
mod resnet;
mod trainer;
#[cfg(feature = "candle")]
mod training;
mod weights;

use othello_board::Othello;
use othello_core::value::{DISC, MAX_ESTIMATE};
use othello_core::{Evaluator, EvaluatorContext, OptionSpec, Plugin, Result, Worker, register};

use self::model::Model;
use self::weights::{Network, Weights};

register!(plugin(Network::Resnet, "A residual value network, trained by DQN").rank(-1));
register!(plugin(Network::Convnet, "A convolutional Q-network, trained by DQN").rank(-2));
register!(trainer::plugin(Network::Resnet, "teacher-easy"));
register!(trainer::plugin(Network::Convnet, "random"));

fn plugin(network: Network, about: &str) -> Plugin {
    let help = format!("A file from `train {network}`; empty for the built-in one");
    Plugin::new(network.name(), about)
        .option(OptionSpec::path("weights", &help))
        .evaluator::<Othello, _>(move |context| model(network, context))
}

fn model(network: Network, context: &EvaluatorContext) -> Result<Model> {
    let weights = match context.options.text("weights")? {
        "" => Weights::built_in(network),
        file => Weights::read(network, file.as_ref())?,
    };
    Ok(Model::new(&weights, context.simd))
}

/// The scores are points, not discs: they hold the shaping rewards and the teacher's mistakes.
impl Evaluator<Othello> for Model {
    fn worker(&self) -> Box<dyn Worker<Othello> + '_> {
        Box::new(|board: &Othello| {
            ((-self.value(board) * DISC as f32).round() as i32).clamp(-MAX_ESTIMATE, MAX_ESTIMATE)
        })
    }
}
