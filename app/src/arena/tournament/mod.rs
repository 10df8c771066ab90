//! `tournament`: who takes part.

pub mod file;
mod grid;

use std::path::Path;

use othello_host::{Host, Result, ensure};

use self::grid::Grid;
use super::args::{RunArgs, ShardArgs};
use super::store::Kind;
use super::{contest, roll_call};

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
    grid: Grid,
    #[command(flatten)]
    shard: ShardArgs,
    #[command(flatten)]
    run: RunArgs,
}

impl Args {
    pub fn run(mut self, host: &Host) -> Result<()> {
        let is_file = |text: &String| text.to_lowercase().ends_with(".toml") && !text.contains(',');
        let files: Vec<String> = self.engines.extract_if(.., |text| is_file(text)).collect();
        ensure!(files.len() <= 1, "a tournament takes one file, not {}", files.len());
        let host = match files.first() {
            Some(path) => file::read(host, Path::new(path), &mut self)?,
            None => host.clone(),
        };

        let specs = self.grid.expand(&host, self.engines)?;
        ensure!(
            specs.len() >= 2,
            "a tournament needs two engines or more: name them, or give --searchers or a TOML file"
        );
        let engines = specs.iter().map(|text| {
            let engine = self.run.engine(&host, text);
            engine.or_else(|cause| match cause.kind() {
                othello_host::ErrorKind::Library => Ok(roll_call::stand_in(text, &cause)),
                _ => Err(cause),
            })
        });
        let mut engines = engines.collect::<Result<Vec<_>>>()?;
        let kind = if self.gauntlet { Kind::Gauntlet } else { Kind::RoundRobin };
        let run = self.run.prepare(&host, kind, &mut engines, None, self.shard.shard)?;
        contest::play(run, engines)
    }
}
