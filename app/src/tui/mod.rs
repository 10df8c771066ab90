//! The terminal game.

use anyhow::Result;
use othello_core::Line;

use crate::cli::args::EngineArgs;
use crate::context::Context;

/// What the command line asks of the TUI.
pub struct Launch {
    /// The game to go on from, if one was given.
    pub line: Option<Line>,
    pub engine: EngineArgs,
}

pub fn run(_context: Context, _launch: Launch) -> Result<()> {
    anyhow::bail!("the TUI is not built yet")
}
