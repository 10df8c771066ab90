//! `merge`.

use std::path::PathBuf;

use othello_core::text::path_text;
use othello_host::{Host, Result, bail};
use othello_lab::arena::merge::merge;

use super::console;

const EXAMPLES: &str = "\
Examples:
  othello merge part-1 part-2 --out whole
  othello merge runs/first";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The output folder of each shard, or of one whole run to see its results again
    #[arg(required = true, value_name = "DIR")]
    shards: Vec<PathBuf>,
    /// Save the whole run in this folder
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// Replace a run in the output folder, and files there that are in the way
    #[arg(long, requires = "out")]
    force: bool,
}

impl Args {
    pub fn run(self, host: &Host) -> Result<()> {
        let (report, unfinished) = merge(host, &self.shards, self.out.as_deref(), self.force)?;
        console::print(report)?;
        if let Some(path) = unfinished {
            bail!("{} is unfinished; play the rest with --resume", path_text(path));
        }
        Ok(())
    }
}
