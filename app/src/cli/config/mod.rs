//! `othello config`: writing, checking and showing the settings.

mod init;
mod show;

use anyhow::{Context as _, Result};
use othello_core::EngineSpec;
use serde_json::json;

use crate::args::SetupArgs;
use crate::config::{self, Source};
use crate::context::Context;
use crate::{output, spec};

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
            Self::Check => check(&Context::load(setup)?),
            Self::Show => show::run(&Context::load(setup)?, setup),
        }
    }
}

fn check(context: &Context) -> Result<()> {
    let config = &context.config;
    config::check_names(context)?;
    context.spec(None)?;
    let engines = config.engine_names();
    for &name in &engines {
        let games = [context.game].into_iter().chain(context.registry.games());
        let in_game = |game| {
            let context = context.with_game(game);
            context.spec(Some(name)).map(|spec| (context, spec))
        };
        let fitting = games.map(in_game).find(Result::is_ok);
        let (context, spec) = fitting.unwrap_or_else(|| in_game(context.game))?;
        try_engine(&context, spec).with_context(|| format!("engine `{name}`"))?;
    }

    let files = config.files.iter().filter(|file| file.source != Source::BuiltIn);
    let files: Vec<&str> = files.map(|file| file.name.as_str()).collect();
    Ok(output::line(match files[..] {
        _ if context.json => json!({ "ok": true, "files": files, "engines": engines }).to_string(),
        [] => "There is no config file, so the built-in settings hold.".to_owned(),
        _ => format!("{}: no mistakes; {} engines.", files.join(" and "), engines.len()),
    })?)
}

/// Builds the engine, which reads its files, unless that would start another program.
fn try_engine(context: &Context, mut spec: EngineSpec) -> Result<()> {
    let context = &context.of_engine(&spec)?;
    for (kind, choice) in spec::choices(&spec) {
        if config::runs_program(context.registry.find(kind, &choice.name)?) {
            return Ok(());
        }
    }
    if let Some(book) = &spec.book {
        context.open_book(book)?;
    }
    (spec.threads, spec.hash_mib) = (spec::threads(&spec), 1);
    context.engine(&spec).map(drop)
}
