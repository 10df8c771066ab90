//! `bench` and `solve`: engines on sets of positions.

mod compare;
mod peer;
mod problems;
mod solve;
mod tally;

use clap::Subcommand;
use othello_host::{Host, Result};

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
    pub fn run(self, host: &Host) -> Result<()> {
        match self {
            Self::Solve(args) => args.run(host),
            Self::Bench(args) => args.run(host),
        }
    }
}
