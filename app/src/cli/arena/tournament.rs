//! `tournament`.

use std::path::Path;

use othello_host::{Host, Result, ensure};
use othello_lab::arena::tournament::{Axis, Grid, Tournament, read_file};

use super::console;
use super::options::{RunArgs, ShardArgs};

const EXAMPLES: &str = "\
Examples:
  othello tournament beginner amateur professional --games 20
  othello tournament --searchers alphabeta,mcts --evaluators classic,nnue --time 0.01 --games 10
  othello tournament grid.toml";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The engines. A name that ends in .toml is a file with more engines and any of these options
    #[arg(value_name = "SPEC|FILE.toml")]
    engines: Vec<String>,
    /// Let the first engine play each of the others, who do not meet
    #[arg(long)]
    gauntlet: bool,
    #[arg(from_global)]
    game: Option<String>,
    #[command(flatten)]
    grid: GridArgs,
    #[command(flatten)]
    shard: ShardArgs,
    #[command(flatten)]
    run: RunArgs,
}

#[derive(clap::Args)]
#[command(next_help_heading = "Grid")]
struct GridArgs {
    /// Add an engine for each of these searchers, or for `all`
    #[arg(long, value_name = "NAMES", value_delimiter = ',')]
    searchers: Vec<String>,
    /// Pair each of the searchers with each of these evaluators, or with `all`
    #[arg(long, value_name = "NAMES", value_delimiter = ',')]
    evaluators: Vec<String>,
    /// Try each value on every engine of the grid, or else of the list, that has the key; may be
    /// repeated
    #[arg(long, value_name = "KEY=VALUE,...")]
    vary: Vec<Axis>,
}

impl Args {
    pub fn run(self, host: &Host) -> Result<()> {
        let Self { mut engines, gauntlet, game, grid, shard: ShardArgs { shard }, run } = self;
        let is_file = |text: &String| text.to_lowercase().ends_with(".toml") && !text.contains(',');
        let files: Vec<String> = engines.extract_if(.., |text| is_file(text)).collect();
        ensure!(files.len() <= 1, "a tournament takes one file, not {}", files.len());

        let grid = Grid { searchers: grid.searchers, evaluators: grid.evaluators, vary: grid.vary };
        let mut tournament = Tournament { engines, gauntlet, grid, options: run.options() };
        tournament.options.shard = shard;
        let host = match files.first() {
            Some(path) => read_file(host, Path::new(path), &mut tournament, game.is_some())?,
            None => host.clone(),
        };
        tournament.options.start = run.start(&host)?;
        console::watch(|stop, on_event| tournament.play(&host, stop, on_event))
    }
}
