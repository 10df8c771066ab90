//! `bench` and `solve`: engines on sets of positions.

mod compare;
mod peer;
mod problems;
mod solve;
mod tally;

use anyhow::Result;
use clap::Subcommand;

use crate::context::Context;

#[derive(Subcommand)]
pub enum Command {
    /// Find the result of perfect play, in a position or a file of problems
    #[command(after_help = solve::EXAMPLES)]
    Solve(solve::Args),
    /// Measure the speed and accuracy of engines on a set of positions
    #[command(after_help = compare::EXAMPLES)]
    Bench(compare::Args),
}

impl Command {
    pub fn run(self, context: &Context) -> Result<()> {
        match self {
            Self::Solve(args) => args.run(context),
            Self::Bench(args) => args.run(context),
        }
    }
}
