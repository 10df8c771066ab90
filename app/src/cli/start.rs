//! Where a command starts: flags, or a file that holds a position or a game.

use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context as _, Result, bail, ensure};
use othello_core::{Error, Line, ParseError, PluginKind, Record, Side, text};

use super::args::{EngineArgs, PositionArgs};
use crate::context::Context;
use crate::output;

const LARGEST_FILE: u64 = 16 << 20;

#[derive(clap::Args, Clone, Debug, Default)]
pub struct StartArgs {
    /// Start from the position in this file, or from the end of its game
    #[arg(value_name = "FILE", conflicts_with = "position")]
    pub file: Option<PathBuf>,
    #[command(flatten)]
    pub position: PositionArgs,
}

/// The game so far.
pub struct Start {
    pub line: Line,
    /// The time for a move, if the file gives one.
    time: Option<Duration>,
}

impl StartArgs {
    pub fn read(&self, context: &Context) -> Result<Start> {
        let Some(path) = &self.file else {
            return Ok(Start { line: self.position.line(context)?, time: None });
        };
        let Start { line, time } = read_file(context, path, self.position.player)?;
        Ok(Start { line: self.position.play_moves(line)?, time })
    }
}

impl Start {
    /// `args` with the file's time, unless they choose an engine or a limit themselves.
    pub fn timed(&self, mut args: EngineArgs) -> Result<EngineArgs> {
        if args.engine.is_none() && args.overrides.limits()?.is_empty() {
            args.overrides.time = self.time.map(|time| time.as_secs_f64());
        }
        Ok(args)
    }
}

/// Reads a file in a format that an importer knows, or else a position or a transcript.
fn read_file(context: &Context, path: &Path, side: Option<Side>) -> Result<Start> {
    let (name, text) = (output::path_text(path), text::read_file(path, LARGEST_FILE)?);
    ensure!(!text.trim().is_empty(), "{name} is empty: expected a position or a game");
    let start = match import(context, &text) {
        Ok(Some(records)) => {
            let first = records.first();
            let first = first.with_context(|| format!("{name} holds no {} game", context.game))?;
            if records.len() > 1 {
                output::warn(format_args!("{name} holds {} games: using the first", records.len()));
            }
            let time = first.players.iter().find_map(|player| player.limits?.time);
            Ok(Start { line: first.line().clone(), time })
        }
        Ok(None) => read_bare(context, &text).map_err(Error::Parse),
        Err(cause) => Err(cause),
    };
    let mut start = match start {
        Ok(start) => start,
        Err(cause) => match (other_game(context, &text), cause) {
            (Some(game), _) => bail!("{name} is a file of {game}: add --game {game}"),
            (_, Error::Parse(it)) => {
                return Err(output::located(&name, &text, it.span, it.message));
            }
            (_, cause) => return Err(cause).context(name),
        },
    };
    if let Some(side) = side {
        ensure!(start.line.moves().is_empty(), "--player is for a position, but {name} has moves");
        let mut setup = *start.line.start().setup();
        setup.side = side;
        start.line = Line::new(context.game.position(&setup)?);
    }
    Ok(start)
}

/// The games in `text`, if an importer recognises it.
fn import(context: &Context, text: &str) -> Result<Option<Vec<Record>>, Error> {
    for plugin in context.registry.for_game(PluginKind::Importer, context.game) {
        let choice = context.config.choice(plugin).map_err(|it| Error::new(format!("{it:#}")))?;
        let importer = plugin.build_importer(context.game, &choice.options)?;
        if importer.recognises(text) {
            let records = importer.import(context.game, text)?;
            for (reason, count) in importer.skipped(context.game, text) {
                output::warn(format_args!("games skipped for {reason}: {count}"));
            }
            return Ok(Some(records));
        }
    }
    Ok(None)
}

fn read_bare(context: &Context, text: &str) -> Result<Start, ParseError> {
    let as_position = match context.game.parse_position(text, None) {
        Ok(position) => return Ok(Start { line: Line::new(position), time: None }),
        Err(fault) => fault,
    };
    let reach = |fault: &ParseError| (fault.span.end, fault.span.len());
    let mut line = Line::new(context.game.start());
    match line.play_transcript(text) {
        Ok(()) if !line.moves().is_empty() => Ok(Start { line, time: None }),
        // The reading that got further is the one that was meant.
        Err(fault) if reach(&fault) > reach(&as_position) => Err(fault),
        _ => Err(as_position),
    }
}

/// The name of another game as whose file `text` does read.
fn other_game(context: &Context, text: &str) -> Option<&'static str> {
    let reads = |context: Context| match import(&context, text) {
        Ok(None) => context.game.parse_position(text, None).is_ok(),
        records => records.ok().flatten().is_some_and(|records| !records.is_empty()),
    };
    let mut others = context.registry.games().filter(|&game| game != context.game);
    others.find(|&game| reads(context.with_game(game))).map(|game| game.name())
}
