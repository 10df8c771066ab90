//! `othello study`: a game on the full screen, with an engine's scores.

use std::path::PathBuf;

use othello_host::{Host, Result};
use othello_play::live::import;

use super::play::show;
use crate::args::{EngineArgs, FilterArgs, PositionArgs};
use crate::tui::Purpose;

const EXAMPLES: &str = "\
Examples:
  othello study                        An empty board to paste a game into
  othello study lost.sgf               Press r to review it
  othello study --moves f5d6c3 --archive wthor/
  othello study --archive wthor/ --by tastet --as W
  othello study wthor/ --by tastet     Choose among one player's games

--engine and --time choose the engine that scores the moves.";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// Study the game in this file, or choose among the games of a file or a folder
    #[arg(value_name = "FILE", conflicts_with_all = ["position", "moves", "player"])]
    file: Option<PathBuf>,
    /// Count the games of this file or folder in the opening explorer; may be repeated
    #[arg(long, value_name = "PATH")]
    archive: Vec<PathBuf>,
    #[command(flatten)]
    filter: FilterArgs,
    #[command(flatten)]
    position: PositionArgs,
    #[command(flatten)]
    engine: EngineArgs,
}

impl Args {
    pub fn run(self, host: Host) -> Result<()> {
        let filter = self.filter.get();
        let games = match &self.file {
            Some(path) => import::file(&host, path, &filter)?,
            None => self.position.line(&host)?.into(),
        };
        let purpose = Purpose::Study { games, archives: self.archive, filter };
        show(host, purpose, self.engine)
    }
}
