//! Where a command starts: flags, or a file that holds a position or a game.

use std::path::{Path, PathBuf};
use std::time::Duration;

use othello_core::{Line, Side};
use othello_host::game_files::Input;
use othello_host::{Host, Result, ensure, warn};
use othello_lab::arena::openings::Openings;

use crate::args::{EngineArgs, PositionArgs};

#[derive(clap::Args, Clone, Debug, Default)]
pub struct StartArgs {
    /// Start from the position in this file, or from the end of its game
    #[arg(value_name = "FILE", conflicts_with = "position")]
    pub file: Option<PathBuf>,
    #[command(flatten)]
    pub position: PositionArgs,
}

#[derive(clap::Args, Clone, Debug, Default)]
pub struct OpeningArgs {
    /// Start from a random line of this file, such as XOT's list, or from an even one of the `book`
    #[arg(long, value_name = "FILE", help_heading = "Position")]
    #[arg(conflicts_with_all = ["file", "position", "moves", "player"])]
    openings: Option<PathBuf>,
}

impl OpeningArgs {
    /// One of the openings, or else what `start` says.
    pub fn or(&self, start: &StartArgs, host: &Host, seed: u64) -> Result<Start> {
        let Some(list) = &self.openings else { return start.read(host) };
        Ok(Start { line: Openings::draw(host, list, seed)?, time: None, is_imposed: true })
    }
}

/// The game so far.
pub struct Start {
    pub line: Line,
    /// The time for a move, if the file gives one.
    time: Option<Duration>,
    /// Whether the moves were drawn from a list of openings.
    pub is_imposed: bool,
}

impl StartArgs {
    pub fn read(&self, host: &Host) -> Result<Start> {
        let Some(path) = &self.file else {
            return Ok(Start { line: self.position.line(host)?, time: None, is_imposed: false });
        };
        let start = read_file(host, path, self.position.player)?;
        Ok(Start { line: self.position.play_moves(start.line)?, ..start })
    }
}

impl Start {
    /// `args` with the file's time, unless they choose an engine or a limit themselves.
    pub fn timed(&self, mut args: EngineArgs) -> EngineArgs {
        if args.engine.is_none() && args.overrides.limits().is_empty() {
            args.overrides.time = self.time.map(|time| time.as_secs_f64());
        }
        args
    }
}

/// Reads the first game or position of a file.
fn read_file(host: &Host, path: &Path, side: Option<Side>) -> Result<Start> {
    let input = Input::open(host, path)?;
    let (name, (first, count)) = (input.name(), input.game(1)?);
    if count > 1 {
        warn(format_args!("{name} holds {count} games: using the first"));
    }
    let time = first.players.iter().find_map(|player| player.limits?.time);
    let mut start = Start { line: first.line().clone(), time, is_imposed: false };
    if let Some(side) = side {
        ensure!(start.line.moves().is_empty(), "--player is for a position, but {name} has moves");
        let mut setup = *start.line.start().setup();
        setup.side = side;
        start.line = Line::new(host.game().position(&setup)?);
    }
    Ok(start)
}
