//! What people type to choose engines. No engine is built from it, since one can run a command.

use othello_core::text::decode;
use othello_host::config::Config;
use othello_host::{Error, Result};
use othello_lab::arena::tournament::{Tournament, read_file};
use othello_lab::arena::tune;

use super::{HOST, file};
use crate::cli;

/// A SPEC, and on each further line a `--param` of it.
pub fn spec(input: &[u8]) -> Result<()> {
    let text = decode(input);
    let mut lines = text.lines();
    let engine = HOST.spec_or_default(lines.next())?;
    tune::table::text(&HOST, &engine, &[], &[]).parse::<toml::Table>().unwrap();
    lines.try_for_each(|line| tune::parameter::parse(&HOST, &engine, line).map(drop))
}

/// `config.toml`. Its libraries are not loaded.
pub fn config(input: &[u8]) -> Result<()> {
    let host = HOST.with_settings(Config::load(Some(&file("config.toml", input)))?);
    host.check_names()?;
    host.default_spec().map(drop)
}

/// A tournament's file.
pub fn tournament(input: &[u8]) -> Result<()> {
    let path = file("tournament.toml", input);
    read_file(&HOST, &path, &mut Tournament::default(), false).map(drop)
}

/// The words of a command line.
pub fn flags(input: &[u8]) -> Result<()> {
    cli::parse(decode(input).split([' ', '\n']).filter(|word| !word.is_empty()))
        .map_err(Error::invalid)?;
    Ok(())
}
