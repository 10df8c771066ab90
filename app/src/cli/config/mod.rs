//! `othello config`: writing, checking and showing the settings.

mod init;
mod show;

use othello_host::config::Source;
use othello_host::{Host, Result};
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
    host.check_engines()?;
    let (config, engines) = (host.config(), host.config().engine_names());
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
