//! What people type to choose engines. No engine is built from it, since one can run a command.

use std::sync::Arc;

use anyhow::Result;
use clap::Parser;
use othello_core::text::decode;

use super::{CONTEXT, file};
use crate::arena::{self, tournament, tune};
use crate::args::SetupArgs;
use crate::cli;
use crate::config::{self, Config};
use crate::context::Context;

/// A SPEC, and on each further line a `--param` of it.
pub fn spec(input: &[u8]) -> Result<()> {
    let text = decode(input);
    let mut lines = text.lines();
    let engine = CONTEXT.spec(lines.next())?;
    tune::table::text(&engine, &[], &[]).parse::<toml::Table>().unwrap();
    lines.try_for_each(|line| tune::parameter::parse(&CONTEXT, &engine, line).map(drop))
}

/// `config.toml`. Its libraries are not loaded.
pub fn config(input: &[u8]) -> Result<()> {
    let config = Arc::new(Config::load(Some(&file("config.toml", input)))?);
    let context = Context { config, ..CONTEXT.clone() };
    config::check_names(&context)?;
    context.spec(None).map(drop)
}

/// A tournament's file.
pub fn tournament(input: &[u8]) -> Result<()> {
    #[derive(Parser)]
    struct Arena {
        #[command(subcommand)]
        command: arena::Command,
        #[command(flatten)]
        setup: SetupArgs,
    }
    let arena::Command::Tournament(mut args) = Arena::parse_from(["", "tournament"]).command else {
        unreachable!("that is the command")
    };
    tournament::file::read(&CONTEXT, &file("tournament.toml", input), &mut args).map(drop)
}

/// The words of a command line.
pub fn flags(input: &[u8]) -> Result<()> {
    cli::parse(decode(input).split([' ', '\n']).filter(|word| !word.is_empty()))?;
    Ok(())
}
