//! `convert`: the games of one file in another format.

use std::io;
use std::path::{Path, PathBuf};

use anyhow::{Result, bail, ensure};
use serde_json::json;

use crate::context::Context;
use crate::games::{self, GameFile, Tally};
use crate::{files, output};

const EXAMPLES: &str = "\
Examples:
  othello convert WTH_2024.wtb 2024.pgn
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
}

impl Args {
    pub fn run(self, context: &Context) -> Result<()> {
        if self.output == Path::new("-") {
            let format =
                self.to.as_deref().unwrap_or(if context.json { "json" } else { "transcript" });
            ensure!(!context.json || format == "json", "--json cannot print {format}");
            let print = |bytes: &[u8]| match str::from_utf8(bytes) {
                Ok(text) => output::write(text),
                Err(_) => Err(io::Error::other(format!("{format} is not text: name a file"))),
            };
            return self.convert(context, format, print).map(drop);
        }
        let name = output::path_text(&self.output);
        let suffix = self.output.extension().map(|it| it.to_string_lossy().to_lowercase());
        let Some(format) = self.to.clone().or(suffix) else {
            bail!("{name} has no suffix: give --to FORMAT")
        };
        let is_special = self.output.metadata().is_ok_and(|old| !old.is_file());
        ensure!(!is_special, "{name} is not a file: - stands for standard output");
        let (count, skipped) = files::write_with(&self.output, self.force, |file| {
            self.convert(context, &format, |bytes| file.write_all(bytes))
        })?;
        Ok(match context.json {
            true => output::line(json!({ "games": count, "skipped": skipped.0 })),
            false => output::line(format_args!("Games written to {name}: {count}")),
        }?)
    }

    fn convert(
        &self,
        context: &Context,
        format: &str,
        mut write: impl FnMut(&[u8]) -> io::Result<()>,
    ) -> Result<(usize, Tally)> {
        let exporter = games::exporter(context, format).map_err(|cause| {
            let file = GameFile::open(context, &self.input).ok();
            let of_other_game = file.filter(|it| it.game(0).is_err() && it.other_game().is_some());
            of_other_game.map_or(cause, |file| file.fault())
        })?;
        let (mut count, mut skipped, mut first_fault) = (0, Tally::default(), None);
        for path in games::files_in(std::slice::from_ref(&self.input))? {
            let file = GameFile::of_argument(context, &path)?;
            for record in file.games(&mut skipped) {
                let mut bytes = Vec::new();
                let appended = exporter.export_another(&record, &mut bytes);
                if appended.is_ok() && bytes.is_empty() {
                    output::warn(format_args!("some games have nothing that {format} can hold"));
                }
                if count == 0 {
                    bytes.clear();
                    exporter.export(&record, &mut bytes)?;
                } else {
                    appended?;
                }
                write(&bytes)?;
                count += 1;
            }
            if count == 0 {
                first_fault.get_or_insert_with(|| file.fault());
            }
        }
        if let Some(fault) = first_fault.filter(|_| count == 0) {
            return Err(fault);
        }
        skipped.warn();
        Ok((count, skipped))
    }
}
