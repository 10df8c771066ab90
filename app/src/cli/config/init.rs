//! `othello config init`.

use std::path::{Path, PathBuf};

use othello_core::text::path_text;
use othello_host::config::{self, Config};
use othello_host::{Context as _, Host, Result, files};
use serde_json::json;

use crate::args::SetupArgs;
use crate::output;

#[derive(clap::Args)]
pub struct Args {
    /// The file to write, or - for standard output [default: config.toml]
    file: Option<PathBuf>,
    /// Write to your config folder, whose file holds in every working folder
    #[arg(long, conflicts_with = "file")]
    user: bool,
    /// Replace a file that is there
    #[arg(long)]
    force: bool,
}

impl Args {
    pub fn run(self, setup: &SetupArgs) -> Result<()> {
        // The present files are left unread: this is also the way out of a broken one.
        let text = Host::with_config(Config::default(), &setup.options())?.config_template();
        let path = match self.file.or_else(|| setup.config.clone()) {
            _ if self.user => {
                config::user_folder().context("there is no home folder")?.join(config::FILE_NAME)
            }
            Some(path) if path.is_dir() => path.join(config::FILE_NAME),
            path => path.unwrap_or_else(|| config::FILE_NAME.into()),
        };
        if path == Path::new("-") {
            return Ok(output::result(json!({ "text": text }), text.trim_end())?);
        }
        let name = path_text(&path);
        files::write(&path, self.force, text.as_bytes())?;
        Ok(output::result(json!({ "file": path.to_string_lossy() }), format!("Wrote {name}"))?)
    }
}
