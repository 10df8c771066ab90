//! `othello man`: the help of every command, as man pages.

use std::fs;
use std::path::PathBuf;

use clap_mangen::Man;
use clap_mangen::roff::{Roff, roman};
use othello_core::text::path_text;
use othello_host::Result;
use othello_host::files::Target;
use serde_json::json;

use crate::output;

const EXAMPLES: &str = "\
Examples:
  othello man ~/.local/share/man/man1";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The folder for othello.1, and a page for each command
    dir: PathBuf,
    /// Replace pages that are there and differ, such as those of another version
    #[arg(long)]
    force: bool,
}

impl Args {
    pub fn run(self, program: clap::Command) -> Result<()> {
        let mut program = program.disable_help_subcommand(true);
        program.build();
        let mut claimed = Vec::new();
        for command in commands(&program) {
            let (name, page) = page(command)?;
            let path = self.dir.join(name);
            let is_same = path.is_file() && fs::read(&path).is_ok_and(|old| old == page);
            claimed.push((Target::claim(&path, self.force || is_same)?, page));
        }
        claimed.iter().try_for_each(|(target, page)| target.write(page))?;
        let pages = claimed.len();
        let text = format!("Wrote {pages} pages to {}", path_text(&self.dir));
        Ok(output::result(json!({ "pages": pages }), text)?)
    }
}

/// `command` and all those below it.
fn commands(command: &clap::Command) -> Vec<&clap::Command> {
    let below = command.get_subcommands().filter(|it| !it.is_hide_set());
    [command].into_iter().chain(below.flat_map(commands)).collect()
}

/// The name and the text of a command's page.
fn page(command: &clap::Command) -> Result<(String, Vec<u8>)> {
    let man = Man::new(command.clone().after_help(None::<&str>))
        .source(concat!("othello ", env!("CARGO_PKG_VERSION")));
    let mut page = Vec::new();
    man.render(&mut page)?;
    if let Some(help) = command.get_after_help() {
        examples(&help.to_string()).to_writer(&mut page)?;
    }
    Ok((man.get_filename(), page))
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
