//! Matches, tournaments and tuning.
//!
//! The flags become a manifest, which fixes a schedule of numbered games. Workers play them in any
//! order, and a journal takes each as it ends. They are counted strictly in order, so the totals
//! are the same however a run was spread over workers, shards and restarts.

mod args;
mod contest;
mod limits;
pub mod merge;
pub mod openings;
mod played;
mod referee;
pub mod report;
mod roll_call;
mod runner;
mod schedule;
mod stable;
mod standings;
mod stats;
mod store;
pub mod tournament;
pub mod tune;

use othello_host::{Host, Result};

use self::args::{RunArgs, ShardArgs, SprtArgs};
pub use self::referee::with_grace;

#[cfg(feature = "candle")]
pub use self::store::Entrant;
use self::store::Kind;

#[derive(clap::Subcommand)]
pub enum Command {
    /// Find out which of two engines is stronger
    Match(Box<MatchArgs>),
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

const EXAMPLES: &str = "\
Examples:
  othello match professional mcts,simulations=2000 --games 200 --out runs/first
  othello match negascout+classic negascout+positional --nodes 20000 --sprt 0,10";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct MatchArgs {
    /// The engine from whose side the results are given: a name or SEARCHER[+EVALUATOR], then any
    /// ,key=value
    a: String,
    /// Its opponent
    b: String,
    #[command(flatten)]
    shard: ShardArgs,
    #[command(flatten)]
    test: SprtArgs,
    #[command(flatten)]
    run: RunArgs,
}

impl MatchArgs {
    fn run(self, host: &Host) -> Result<()> {
        let Self { a, b, shard, test, run } = self;
        let mut engines = vec![run.engine(host, &a)?, run.engine(host, &b)?];
        let run = run.prepare(host, Kind::Match, &mut engines, test.sprt(), shard.shard)?;
        contest::play(run, engines)
    }
}
