//! Matches, tournaments and tuning.

use crate::context::Context;

#[derive(clap::Subcommand)]
pub enum Command {}

impl Command {
    pub fn run(self, _: &Context) -> anyhow::Result<()> {
        match self {}
    }
}
