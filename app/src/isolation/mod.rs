//! Engines in child processes.

use anyhow::Result;
use othello_core::{Engine, EngineSpec};

use crate::context::Context;

/// The engine for a game in the TUI or the arena: isolated if it has a loaded plugin, or if `spec`
/// asks for that.
pub fn engine(context: &Context, spec: &EngineSpec) -> Result<Box<dyn Engine>> {
    context.engine(spec)
}

/// The context with the plugins of every library as it is now built. It prints nothing.
pub fn reload(context: &Context) -> Result<Context> {
    Ok(context.clone())
}

/// The hidden command that a child process runs.
#[derive(clap::Args)]
pub struct HostArgs {}

impl HostArgs {
    pub fn run(self) -> Result<()> {
        anyhow::bail!("isolation is not built yet")
    }
}
