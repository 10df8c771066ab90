//! `othello config init`.

use std::path::{Path, PathBuf};

use othello_core::OptionSpec;
use othello_core::text::{path_text, printable};
use othello_host::config::{self, Config, toml_text};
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
        let text = template(&Host::with_config(Config::default(), &setup.options())?);
        let path = match self.file.or_else(|| setup.config.clone()) {
            _ if self.user => {
                config::user_folder().context("there is no home folder")?.join(config::FILE_NAME)
            }
            Some(path) if path.is_dir() => path.join(config::FILE_NAME),
            path => path.unwrap_or_else(|| config::FILE_NAME.into()),
        };
        if path == Path::new("-") {
            let text = if output::is_json() { json!({ "text": text }).to_string() } else { text };
            return Ok(output::line(text.trim_end())?);
        }
        let name = path_text(&path);
        files::write(&path, self.force, text.as_bytes())?;
        let done = if output::is_json() {
            json!({ "file": path.to_string_lossy() }).to_string()
        } else {
            format!("Wrote {name}")
        };
        Ok(output::line(done)?)
    }
}

/// The built-in file, with every plugin's options as comments.
fn template(host: &Host) -> String {
    let mut text = config::DEFAULTS.to_owned();
    for plugin in host.registry().plugins().iter().filter(|plugin| !plugin.options.is_empty()) {
        let header = format!("[options.{}]\n", plugin.name);
        let is_unset =
            |it: &&OptionSpec| host.config().get(&["options", &plugin.name, &it.name]).is_none();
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
