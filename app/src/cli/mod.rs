//! The command line.

pub mod args;

use std::process::ExitCode;

use anyhow::Result;
use clap::{Parser, Subcommand};

use self::args::{EngineArgs, PositionArgs, SetupArgs};
use crate::context::Context;
use crate::{arena, authoring, bench, isolation, output, protocols, tui};

#[derive(Parser)]
#[command(name = "othello", version, about)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    position: PositionArgs,
    #[command(flatten)]
    engine: EngineArgs,
    #[command(flatten)]
    setup: SetupArgs,
}

#[derive(Subcommand)]
enum Command {
    /// List, write and check plugins
    #[command(subcommand)]
    Plugins(authoring::Command),
    #[command(flatten)]
    Arena(arena::Command),
    #[command(flatten)]
    Bench(bench::Command),
    #[command(flatten)]
    Protocol(protocols::Command),
    #[command(hide = true)]
    EngineHost(isolation::HostArgs),
}

/// Runs the program with the process's arguments.
pub fn run() -> ExitCode {
    match dispatch(Cli::parse()) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            output::notice(format_args!("error: {error:#}"));
            ExitCode::FAILURE
        }
    }
}

fn dispatch(cli: Cli) -> Result<()> {
    let context = || Context::load(&cli.setup);
    match cli.command {
        Some(Command::Plugins(command)) => command.run(&cli.setup),
        Some(Command::Arena(command)) => command.run(&context()?),
        Some(Command::Bench(command)) => command.run(&context()?),
        Some(Command::Protocol(command)) => command.run(&context()?),
        Some(Command::EngineHost(args)) => args.run(),
        None => {
            let context = context()?;
            let line = Some(cli.position.line(&context)?)
                .filter(|line| !line.has_standard_start() || !line.moves().is_empty());
            tui::run(context, tui::Launch { line, engine: cli.engine })
        }
    }
}
