//! `match`, `tournament`, `merge` and `tune`.

mod console;
mod duel;
mod merge;
mod options;
mod tournament;
mod tune;

use othello_host::{Host, Result};

#[derive(clap::Subcommand)]
pub enum Command {
    /// Find out which of two engines is stronger
    Match(Box<duel::Args>),
    /// Rate many engines: a list, a grid of plugins and options, or a TOML file
    Tournament(Box<tournament::Args>),
    /// Join the shards of a match or tournament, or print a saved run's results again
    Merge(merge::Args),
    /// Find the best values of numeric options by self-play (SPSA)
    Tune(Box<tune::Args>),
}

impl Command {
    pub fn run(self, host: &Host) -> Result<()> {
        match self {
            Self::Match(args) => args.run(host),
            Self::Tournament(args) => args.run(host),
            Self::Merge(args) => args.run(host),
            Self::Tune(args) => args.run(host),
        }
    }
}
