//! The commands of a plugin's author.

use crate::cli::args::SetupArgs;

#[derive(clap::Subcommand)]
pub enum Command {}

impl Command {
    pub fn run(self, _: &SetupArgs) -> anyhow::Result<()> {
        match self {}
    }
}
