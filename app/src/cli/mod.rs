//! The command line.

mod analyze;
mod arena;
mod bench;
mod book;
mod completions;
mod config;
mod convert;
mod dataset;
mod explore;
mod man;
mod perft;
mod play;
mod plugins;
mod record;
mod script_flags;
mod search;
mod selfplay;
mod solve;
mod start;
mod study;
mod train;

use std::ffi::OsString;
use std::process::ExitCode;

use clap::error::ErrorKind;
use clap::parser::ValueSource;
use clap::{ArgMatches, CommandFactory, FromArgMatches, Parser, Subcommand};
use othello_host::Result;

use self::script_flags::ScriptFlags;
use self::start::StartArgs;
use crate::args::{EngineArgs, SetupArgs};
use crate::{diagnostics, output, protocols, web};

const EXAMPLES: &str = "\
Examples:
  othello                                  Play in the terminal
  othello --engine amateur                 Play against an easier engine
  othello --game checkers board.txt        Go on from a file
  othello play --plain                     Play line by line
  othello serve                            Play in a browser
  othello search --moves f5d6c4 --time 2   Find the best move
  othello match mcts professional          Measure one engine against another
  othello config init                      Write a config.toml to edit

Exit status: 0 done, 1 failed, 2 wrong usage.";

#[derive(Parser)]
#[command(name = "othello", version, about, after_help = EXAMPLES, max_term_width = 100)]
#[command(override_usage = "othello [OPTIONS] [FILE]\n       othello <COMMAND> [OPTIONS]")]
pub struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    start: StartArgs,
    #[command(flatten)]
    engine: EngineArgs,
    #[command(flatten)]
    script: ScriptFlags,
    #[command(flatten)]
    setup: SetupArgs,
}

#[derive(Subcommand)]
enum Command {
    /// Play a game: on the full screen, or line by line with --plain
    Play(play::Args),
    /// Study a game on the full screen: scores, variations, review and drills
    Study(study::Args),
    /// Play in a browser
    Serve(web::Args),
    /// Find the best move in a position
    Search(search::Args),
    /// Let an engine play one game
    Selfplay(selfplay::Args),
    /// Find what each move of a game lost
    Analyze(analyze::Args),
    /// Write games in another format
    Convert(convert::Args),
    /// Draw a game: a diagram, a chart, an animation or a video
    Record(record::Args),
    /// Show what an archive's games played in a position
    Explore(explore::Args),
    /// Count the positions N moves ahead
    Perft(perft::Args),
    /// Find the result of perfect play, in a position or a file of problems
    Solve(solve::Args),
    /// Measure the speed and accuracy of engines on a set of positions
    Bench(bench::Args),
    /// Write labelled positions to train a model on, from games or from self-play
    Dataset(dataset::Args),
    /// Make an evaluator's weights or its error model
    #[command(subcommand, after_help = train::EXAMPLES)]
    Train(train::Command),
    #[command(flatten)]
    Arena(arena::Command),
    #[command(flatten)]
    Protocol(protocols::Command),
    /// Show, build and convert opening books, or name an opening
    #[command(subcommand, after_help = book::EXAMPLES)]
    Book(book::Command),
    /// List, write and check plugins
    #[command(subcommand, after_help = plugins::EXAMPLES)]
    Plugins(plugins::Command),
    /// Write, check and show the settings
    #[command(subcommand, after_help = config::EXAMPLES)]
    Config(config::Command),
    /// Print a script that completes commands and options in a shell
    Completions(completions::Args),
    /// Write the man pages
    Man(man::Args),
}

/// The form in which a command prints its results.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Style {
    Text,
    Json,
    /// The upper-case lines of the flags in [`script_flags`].
    Script,
}

impl Style {
    fn unless_json(self) -> Self {
        if output::is_json() { Self::Json } else { self }
    }
}

/// Runs the program with the process's arguments.
pub fn run() -> ExitCode {
    run_with(&Vec::from_iter(std::env::args_os()))
}

/// The same with these `arguments`, of which the first is the program's name.
#[doc(hidden)]
pub fn run_with(arguments: &[OsString]) -> ExitCode {
    othello_system::with_main_stack(|| run_here(arguments))
}

fn run_here(arguments: &[OsString]) -> ExitCode {
    othello_host::isolation::enable(arguments);
    let result = match parse(arguments.iter()) {
        Ok(cli) => dispatch(cli),
        Err(usage) if usage.use_stderr() => usage.exit(),
        Err(help) => help.print().or_else(|_| output::write(help.render())).map_err(Into::into),
    };
    if let Some(table) = othello_core::counters::table() {
        output::notice(table);
    }
    match result {
        Err(error) if !output::reader_has_left() => {
            output::notice(format_args!("error: {error}"));
            ExitCode::FAILURE
        }
        _ => ExitCode::SUCCESS,
    }
}

pub fn parse(args: impl Iterator<Item = impl Into<OsString> + Clone>) -> Result<Cli, clap::Error> {
    let mut command = taking_negatives(Cli::command());
    let matches = command.try_get_matches_from_mut(args)?;
    let cli = Cli::from_arg_matches(&matches)?;
    match misuse(&command, &matches, &cli) {
        Some(message) => Err(command.error(ErrorKind::ArgumentConflict, message)),
        None => Ok(cli),
    }
}

/// A negative number is then refused with the option's range, not as an unknown flag.
fn taking_negatives(command: clap::Command) -> clap::Command {
    let allow = |arg: clap::Arg| {
        let takes_values = arg.get_action().takes_values();
        arg.allow_negative_numbers(takes_values)
    };
    command.mut_args(allow).mut_subcommands(taking_negatives)
}

/// The wrong usage that clap's own rules let through.
fn misuse(command: &clap::Command, matches: &ArgMatches, cli: &Cli) -> Option<String> {
    let is_given = |arg: &&clap::Arg| {
        !arg.is_global_set()
            && matches.ids().any(|id| id == arg.get_id())
            && matches.value_source(arg.get_id().as_str()) == Some(ValueSource::CommandLine)
    };
    if let Some(name) = matches.subcommand_name()
        && let Some(arg) = command.get_arguments().find(is_given)
    {
        return Some(format!("'{arg}' stands before the command '{name}': put it after"));
    }
    // A bare word that names no file is more likely a misspelt command.
    if let Some(file) = cli.start.file.as_ref().filter(|file| !file.exists())
        && let Some(word) = file.to_str().filter(|word| !word.contains(['.', '/', '\\']))
    {
        let names = command.get_subcommands().filter(|it| !it.is_hide_set());
        let names = names.map(clap::Command::get_name);
        return Some(othello_core::Error::unknown("command or file", word, names).to_string());
    }
    let is_game = match cli.command {
        None => !cli.script.has_mode(),
        Some(Command::Play(_) | Command::Study(_)) => true,
        Some(_) => false,
    };
    (is_game && cli.setup.json).then(|| "a person's game has no '--json' form".to_owned())
}

fn dispatch(cli: Cli) -> Result<()> {
    let Cli { command, start, engine, script, setup } = cli;
    output::set_json(setup.json);
    diagnostics::start(setup.verbose);
    let host = || setup.host();
    match command {
        None if script.has_mode() => script.run(&host()?, start, engine),
        None => {
            host().and_then(|host| play::on_full_screen(host.clone(), start.read(&host)?, engine))
        }
        Some(Command::Play(args)) => args.run(host()?),
        Some(Command::Study(args)) => args.run(host()?),
        Some(Command::Serve(args)) => args.run(host()?),
        Some(Command::Search(args)) => args.run(&host()?),
        Some(Command::Selfplay(args)) => args.run(&host()?, Style::Text),
        Some(Command::Analyze(args)) => args.run(&host()?),
        Some(Command::Convert(args)) => args.run(&host()?),
        Some(Command::Record(args)) => args.run(&host()?),
        Some(Command::Explore(args)) => args.run(&host()?),
        Some(Command::Perft(args)) => args.run(&host()?, Style::Text),
        Some(Command::Solve(args)) => args.run(&host()?),
        Some(Command::Bench(args)) => args.run(&host()?),
        Some(Command::Dataset(args)) => args.run(&host()?),
        Some(Command::Train(command)) => command.run(&host()?),
        Some(Command::Arena(command)) => command.run(&host()?),
        Some(Command::Protocol(command)) => command.run(&host()?),
        Some(Command::Book(command)) => command.run(&host()?, Style::Text),
        Some(Command::Plugins(command)) => command.run(&setup),
        Some(Command::Config(command)) => command.run(&setup),
        Some(Command::Completions(args)) => args.run(Cli::command()),
        Some(Command::Man(args)) => args.run(Cli::command()),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_commands_are_consistent() {
        Cli::command().debug_assert();
    }

    #[test]
    fn every_command_has_examples_that_parse() {
        let program = Cli::command();
        let commands = program.get_subcommands().filter(|it| !it.is_hide_set());
        for command in commands.chain([&program]) {
            let help = command.get_after_help().map(ToString::to_string).unwrap_or_default();
            let examples: Vec<&str> =
                help.lines().filter_map(|line| line.strip_prefix("  othello")).collect();
            assert!(!examples.is_empty(), "{command} has no example");
            for example in examples {
                // A description or a redirection may follow.
                let typed = example.split("  ").next().unwrap().split(['>', '<', '|']).next();
                let words =
                    othello_system::words::split(&format!("othello{}", typed.unwrap())).unwrap();
                if let Err(error) = Cli::try_parse_from(words) {
                    panic!("othello{example}: {error}");
                }
            }
        }
    }
}
