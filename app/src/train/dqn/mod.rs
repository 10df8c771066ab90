//! `train resnet` and `train convnet`: deep Q-learning against a teacher.

#[cfg(feature = "candle")]
mod bench;
#[cfg(feature = "candle")]
mod curve;
#[cfg(feature = "candle")]
mod run;
#[cfg(feature = "candle")]
mod settings;

use std::path::PathBuf;

use clap::value_parser;
use othello_dqn::Network;
use othello_host::{Host, Result};

use crate::args::within;

#[derive(clap::Args)]
pub struct Args {
    /// The folder of the run. The result is resnet.safetensors or convnet.safetensors in it
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    /// The games to have played against the teacher in all, rounded up to 50
    #[arg(long, value_name = "N", default_value_t = 20_000, value_parser = value_parser!(u64).range(..=100_000_000))]
    games: u64,
    /// The opponent [default: teacher-easy for resnet, random for convnet]
    #[arg(long, value_name = "SPEC")]
    teacher: Option<String>,
    /// First learn the scores that the pattern engine gives to every move in so many games
    #[arg(long, value_name = "N", default_value_t = 0, value_parser = value_parser!(u64).range(..=100_000_000))]
    labelled_games: u64,
    /// Start from these weights, not from random ones
    #[arg(long, value_name = "FILE")]
    from: Option<PathBuf>,
    /// Each side plays this many first moves at random
    #[arg(long, value_name = "N", default_value_t = 4, value_parser = value_parser!(u32).range(..=30))]
    random_moves: u32,
    /// The factor of the rewards of +2 discs for a corner and -1 for a risky X-square
    #[arg(long, value_name = "X", default_value_t = 1.0, value_parser = within(0.0..=10_f32))]
    shaping: f32,
    /// Adam's rate against the teacher [default: 0.001, or 0.0002 after labelled games or --from]
    #[arg(long, value_name = "X", value_parser = within(1e-7..=1_f32))]
    learning_rate: Option<f32>,
    /// The games between checkpoints, and between points of the learning curve, rounded up to 50
    #[arg(long, value_name = "N", default_value_t = 2000, value_parser = value_parser!(u64).range(1..=100_000_000))]
    round: u64,
    /// The seed of the first weights, the games and the minibatches
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// Replace files in DIR that are in the way and are not the run's
    #[arg(long)]
    force: bool,
}

impl Args {
    #[cfg(feature = "candle")]
    pub fn run(self, network: Network, host: &Host) -> Result<()> {
        othello_host::ensure!(
            host.game().name() == "othello",
            "`{network}` is only for the game othello"
        );
        run::Run::open(network, &self, host)?.finish()
    }

    #[cfg(not(feature = "candle"))]
    pub fn run(self, network: Network, _: &Host) -> Result<()> {
        othello_host::bail!(
            "this build can play with `{network}` but not train it. To get one that can, run \
             `cargo install --path app --features candle` in the source folder"
        )
    }
}
