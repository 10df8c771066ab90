//! `train`: an evaluator's weights from its own games, and error models for ProbCut.

mod dqn;
mod flags;
mod folder;
mod probcut;
mod recipe;
mod rounds;
mod selfplay;
mod settings;

use clap::Subcommand;
use othello_dqn::Network;
use othello_host::{Host, Result, invalid};

pub const EXAMPLES: &str = "\
Examples:
  othello train pattern --out run --games 100000
  othello match negascout+pattern,weights=run/pattern.weights negascout+pattern --depth 6
  othello train nnue --out big --games 1000000 --depth 3 --exact 13
  othello train resnet --out net --teacher teacher-easy
  othello train probcut --engine negascout+classic --out classic.toml
  othello search --engine negascout+classic,error_model=classic.toml";

const INTERRUPTED: &str = "interrupted: run the same command to go on";

/// The run that a folder holds, given what `stored` made of the file that marks one. With `force`,
/// a new run takes the place of a file that does not read.
fn run_in<T>(stored: Option<Result<T>>, force: bool) -> Result<Option<T>> {
    match stored.transpose() {
        Err(_) if force => Ok(None),
        run => run.map_err(|cause| invalid!("{cause}; --force replaces it and starts afresh")),
    }
}

#[derive(Subcommand)]
pub enum Command {
    /// Make weights for the pattern evaluator by self-play. Run it again to go on
    Pattern(rounds::Args),
    /// Make weights for the nnue evaluator in the same way
    Nnue(rounds::Args),
    /// Train the resnet evaluator by deep Q-learning against a teacher. Run it again to go on
    Resnet(dqn::Args),
    /// Train the convnet evaluator in the same way
    Convnet(dqn::Args),
    /// Fit the error model that lets negascout skip unlikely lines with any evaluator
    Probcut(probcut::Args),
}

impl Command {
    pub fn run(self, host: &Host) -> Result<()> {
        match self {
            Self::Pattern(args) => args.run::<othello_pattern::Weights>(host),
            Self::Nnue(args) => args.run::<othello_nnue::Network>(host),
            Self::Resnet(args) => args.run(Network::Resnet, host),
            Self::Convnet(args) => args.run(Network::Convnet, host),
            Self::Probcut(args) => args.run(host),
        }
    }
}
