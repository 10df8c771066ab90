//! `convert`: the games of one file in another format.

use std::io;
use std::path::{Path, PathBuf};

use othello_core::text::path_text;
use othello_host::game_files::{self, Converted, Tally};
use othello_host::{Host, Result, bail, ensure, files};
use same_file::Handle;

use crate::{args, output};

const EXAMPLES: &str = "\
Examples:
  othello convert WTH_2024.wtb 2024.pgn
  othello convert wthor/ tastet.pgn --by tastet --years 2015-
  othello convert f5d6c3 - --to sgf";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// A file or a folder of games, a transcript, or - for standard input
    #[arg(value_name = "IN")]
    input: PathBuf,
    /// The file to write, or - for standard output
    #[arg(value_name = "OUT")]
    output: PathBuf,
    /// The exporter, if OUT's suffix does not name it: transcript, ggf, sgf, pgn, json...
    #[arg(long, value_name = "FORMAT")]
    to: Option<String>,
    /// Replace OUT if it exists
    #[arg(long)]
    force: bool,
    #[command(flatten)]
    filter: args::FilterArgs,
}

impl Args {
    pub fn run(self, host: &Host) -> Result<()> {
        if self.output == Path::new("-") {
            let format =
                self.to.as_deref().unwrap_or(if output::is_json() { "json" } else { "transcript" });
            ensure!(!output::is_json() || format == "json", "--json cannot print {format}");
            let print = |bytes: &[u8]| match str::from_utf8(bytes) {
                Ok(text) => output::write(text),
                Err(_) => Err(io::Error::other(format!("{format} is not text: name a file"))),
            };
            return self.convert(host, format, print).map(drop);
        }
        let name = path_text(&self.output);
        let suffix = self.output.extension().map(|it| it.to_string_lossy().to_lowercase());
        let Some(format) = self.to.clone().or(suffix) else {
            bail!("{name} has no suffix: give --to FORMAT")
        };
        let is_special = self.output.metadata().is_ok_and(|old| !old.is_file());
        ensure!(!is_special, "{name} is not a file: - stands for standard output");
        let (count, tally) = files::write_with(&self.output, self.force, |file| {
            self.convert(host, &format, |bytes| file.write_all(bytes))
        })?;
        Ok(output::result(tally.json(count), format_args!("Games written to {name}: {count}"))?)
    }

    fn convert(
        &self,
        host: &Host,
        format: &str,
        write: impl FnMut(&[u8]) -> io::Result<()>,
    ) -> Result<(usize, Tally)> {
        let input = args::games(host, &self.input).map(|it| it.only(self.filter.get()));
        let Converted { games: written, tally, is_whole } =
            game_files::convert(host, input, format, write)?;
        ensure!(
            is_whole || !self.replaces_input(),
            "{} is not replaced, since part of it would be lost: write to another file",
            path_text(&self.output)
        );
        Ok((written, tally))
    }

    /// Whether OUT is IN, or one of its files.
    fn replaces_input(&self) -> bool {
        // Opening a named pipe again would wait for ever.
        let input = match &self.input {
            path if path == Path::new("-") => Handle::stdin(),
            path if path.is_file() || path.is_dir() => Handle::from_path(path),
            _ => return false,
        };
        let places = [&self.output, &self.output.with_file_name(".")];
        let is_output =
            |input| places.iter().any(|it| Handle::from_path(it).is_ok_and(|it| it == input));
        self.output.is_file() && input.is_ok_and(is_output)
    }
}
