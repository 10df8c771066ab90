//! `othello man`: the help of every command, as man pages.

use std::path::{Path, PathBuf};

use anyhow::Result;
use clap_mangen::Man;
use clap_mangen::roff::{Roff, roman};
use serde_json::json;

use crate::args::SetupArgs;
use crate::files;
use crate::output::{self, path_text};

const EXAMPLES: &str = "\
Examples:
  othello man ~/.local/share/man/man1";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The folder for othello.1, and a page for each command
    dir: PathBuf,
}

impl Args {
    pub fn run(self, program: clap::Command, setup: &SetupArgs) -> Result<()> {
        let mut program = program.disable_help_subcommand(true);
        program.build();
        let pages = write_pages(&program, &self.dir)?;
        Ok(if setup.json {
            output::line(json!({ "pages": pages }))
        } else {
            output::line(format_args!("Wrote {pages} pages to {}", path_text(&self.dir)))
        }?)
    }
}

/// Writes the pages of `command` and of those below it, and counts them.
fn write_pages(command: &clap::Command, folder: &Path) -> Result<usize> {
    let man = Man::new(command.clone().after_help(None::<&str>))
        .source(concat!("othello ", env!("CARGO_PKG_VERSION")));
    let mut page = Vec::new();
    man.render(&mut page)?;
    if let Some(help) = command.get_after_help() {
        examples(&help.to_string()).to_writer(&mut page)?;
    }
    files::write(&folder.join(man.get_filename()), true, &page)?;
    let below = command.get_subcommands().filter(|it| !it.is_hide_set());
    Ok(1 + below.map(|it| write_pages(it, folder)).sum::<Result<usize>>()?)
}

/// Left to itself, `man` would run the lines together.
fn examples(help: &str) -> Roff {
    let mut roff = Roff::new();
    roff.control("SH", ["EXAMPLES"]).control("nf", []);
    for line in help.lines().filter(|&line| line != "Examples:") {
        roff.text([roman(line.trim_start())]);
    }
    roff.control("fi", []);
    roff
}
