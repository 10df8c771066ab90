//! `match`.

use othello_host::{Host, Result};
use othello_lab::arena::play_match_with_report;

use super::console;
use super::options::{RunArgs, ShardArgs, SprtArgs};

const EXAMPLES: &str = "\
Examples:
  othello match professional mcts,simulations=2000 --games 200 --out runs/first
  othello match negascout+classic negascout+positional --nodes 20000 --sprt 0,10";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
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

impl Args {
    pub fn run(self, host: &Host) -> Result<()> {
        let Self { a, b, shard: ShardArgs { shard }, test, run } = self;
        let mut options = run.options();
        (options.start, options.shard, options.sprt) = (run.start(host)?, shard, test.sprt());
        console::watch(|stop, on_event| {
            Ok(play_match_with_report(host, [&a, &b], &options, stop, on_event)?.1)
        })
    }
}
