//! `othello config`: writing, checking and showing the settings.

mod init;
mod show;

use othello_core::EngineSpec;
use othello_host::config::{self, Source};
use othello_host::{Context as _, Host, Result};
use serde_json::json;

use crate::args::SetupArgs;
use crate::output;

pub const EXAMPLES: &str = "\
Examples:
  othello config init                     Write ./config.toml
  othello config init --user              Write the file that holds in every folder
  othello config check --config my.toml
  othello config show --game checkers";

#[derive(clap::Subcommand)]
pub enum Command {
    /// Write a commented config file with every setting and plugin option
    Init(init::Args),
    /// Find the mistakes in the config files, and try their engines
    Check,
    /// Print the settings in force, and where each came from
    Show,
}

impl Command {
    pub fn run(self, setup: &SetupArgs) -> Result<()> {
        match self {
            Self::Init(args) => args.run(setup),
            Self::Check => check(&setup.host()?),
            Self::Show => show::run(&setup.host()?, setup),
        }
    }
}

fn check(host: &Host) -> Result<()> {
    let config = &host.config();
    host.check_names()?;
    host.default_spec()?;
    let engines = config.engine_names();
    for &name in &engines {
        let games = [host.game()].into_iter().chain(host.registry().games());
        let in_game = |game| {
            let host = host.with_game(game);
            host.spec(name).map(|spec| (host, spec))
        };
        let fitting = games.map(in_game).find(Result::is_ok);
        let (host, spec) = fitting.unwrap_or_else(|| in_game(host.game()))?;
        try_engine(&host, spec).with_context(|| format!("engine `{name}`"))?;
    }

    let files = config.files.iter().filter(|file| file.source != Source::BuiltIn);
    let files: Vec<&str> = files.map(|file| file.name.as_str()).collect();
    Ok(output::line(match files[..] {
        _ if output::is_json() => {
            json!({ "ok": true, "files": files, "engines": engines }).to_string()
        }
        [] => "There is no config file, so the built-in settings hold.".to_owned(),
        _ => format!("{}: no mistakes; {} engines.", files.join(" and "), engines.len()),
    })?)
}

/// Builds the engine, which reads its files, unless that would start another program.
fn try_engine(host: &Host, mut spec: EngineSpec) -> Result<()> {
    let host = &host.of_engine(&spec)?;
    for (kind, choice) in spec.choices() {
        if config::runs_program(host.registry().find(kind, &choice.name)?) {
            return Ok(());
        }
    }
    if let Some(book) = &spec.book {
        host.open_book(book)?;
    }
    (spec.threads, spec.hash_mib) = (host.threads(&spec), 1);
    host.engine(&spec).map(drop)
}
