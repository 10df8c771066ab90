//! The trainers `resnet` and `convnet`. Every build has them, so that one without `candle` can say
//! how to get it.

use othello_board::Othello;
use othello_core::{Game, Lab, OptionSpec, Plugin, Result, Trainer, TrainerOutput};

use crate::weights::Network;

const MOST_GAMES: i64 = 100_000_000;

/// The trainer of `network`, with its default `teacher`.
pub fn plugin(network: Network, teacher: &str) -> Plugin {
    let about = format!(
        "Make {network}.safetensors by deep Q-learning against a teacher. Run it again to go on"
    );
    let games = "The games to have played against the teacher in all, rounded up to 50";
    let labelled =
        "First learn the scores that the pattern engine gives to every move in so many games";
    let random = "Each side plays this many first moves at random";
    let shaping = "The factor of the rewards of +2 discs for a corner and -1 for a risky X-square";
    let rate =
        "Adam's rate against the teacher. After labelled games or --from, the default is 0.0002";
    let round =
        "The games between checkpoints, and between points of the learning curve, rounded up to 50";
    Plugin::new(network.name(), &about)
        .option(OptionSpec::int("games", 0..=MOST_GAMES, 20_000, games))
        .option(OptionSpec::engine("teacher", teacher, "The opponent"))
        .option(OptionSpec::int("labelled-games", 0..=MOST_GAMES, 0, labelled))
        .option(OptionSpec::path("from", "Start from these weights, not from random ones"))
        .option(OptionSpec::int("random-moves", 0..=30, 4, random))
        .option(OptionSpec::float("shaping", 0.0..=10.0, 1.0, shaping))
        .option(OptionSpec::float("learning-rate", 1e-7..=1.0, 1e-3, rate))
        .option(OptionSpec::int("round", 1..=MOST_GAMES, 2000, round))
        .trainer(Some(Game::of::<Othello>()), network)
}

impl Trainer for Network {
    fn output(&self) -> TrainerOutput {
        TrainerOutput::Folder
    }

    #[cfg(feature = "candle")]
    fn train(&self, lab: &dyn Lab) -> Result<()> {
        crate::training::Run::open(*self, lab.internal())?.finish()
    }

    #[cfg(not(feature = "candle"))]
    fn train(&self, _: &dyn Lab) -> Result<()> {
        Err(othello_core::Error::new(format!(
            "this build can play with `{self}` but not train it. To get one that can, run \
             `cargo install --path app --features candle` in the source folder"
        )))
    }
}
