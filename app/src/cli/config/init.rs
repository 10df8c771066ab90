//! `othello config init`.

use std::path::{Path, PathBuf};

use anyhow::{Context as _, Result};
use othello_core::OptionSpec;
use othello_core::text::printable;
use serde_json::json;

use crate::args::SetupArgs;
use crate::config::{self, Config, toml_text};
use crate::context::Context;
use crate::{files, output};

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
        let text = template(&Context::of(Config::default(), setup)?);
        let path = match self.file.or_else(|| setup.config.clone()) {
            _ if self.user => {
                config::user_folder().context("there is no home folder")?.join(config::FILE_NAME)
            }
            Some(path) if path.is_dir() => path.join(config::FILE_NAME),
            path => path.unwrap_or_else(|| config::FILE_NAME.into()),
        };
        if path == Path::new("-") {
            let text = if setup.json { json!({ "text": text }).to_string() } else { text };
            return Ok(output::line(text.trim_end())?);
        }
        let name = output::path_text(&path);
        files::write(&path, self.force, text.as_bytes())?;
        let done = if setup.json {
            json!({ "file": path.to_string_lossy() }).to_string()
        } else {
            format!("Wrote {name}")
        };
        Ok(output::line(done)?)
    }
}

/// The built-in file, with every plugin's options as comments.
fn template(context: &Context) -> String {
    let mut text = config::DEFAULTS.to_owned();
    for plugin in context.registry.plugins().iter().filter(|plugin| !plugin.options.is_empty()) {
        let header = format!("[options.{}]\n", plugin.name);
        let is_unset =
            |it: &&OptionSpec| context.config.get(&["options", &plugin.name, &it.name]).is_none();
        let lines: String = plugin.options.iter().filter(is_unset).map(option_line).collect();
        match text.find(&header) {
            Some(at) => text.insert_str(at + header.len(), &lines),
            None => text += &format!("\n# {}\n{header}{lines}", printable(&plugin.about, 200)),
        }
    }
    text
}

fn option_line(option: &OptionSpec) -> String {
    let setting = format!("{} = {}", option.name, toml_text(&option.default));
    let line = format!("# {setting:<22} # {} ({})", option.help, option.takes);
    printable(&line, 500) + "\n"
}
