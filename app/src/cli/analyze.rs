//! `analyze`: what each move of a game lost.

use std::path::PathBuf;
use std::sync::atomic::{AtomicU64, Ordering};

use othello_core::Record;
use othello_host::{Host, Result, ensure};
use othello_play::review::{self, Review, Reviewers, Verdict};

use crate::args::{self, OverrideArgs};
use crate::output::review::{print_json, print_table};
use crate::progress::Progress;
use crate::{interrupt, output};

const EXAMPLES: &str = "\
Examples:
  othello analyze f5d6c3d3c4f4f6g5
  othello analyze games.ggf --depth 12 --json";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// A file or a folder of games, a transcript, or - for standard input
    #[arg(value_name = "GAME")]
    games: PathBuf,
    /// The engine that judges
    #[arg(long, value_name = "SPEC", default_value = review::ENGINE)]
    engine: String,
    #[command(flatten)]
    overrides: OverrideArgs,
}

impl Args {
    pub fn run(self, host: &Host) -> Result<()> {
        let (input, mut total, mut longest) = (args::games(host, &self.games)?, 0, 0);
        let (count, _) = input.each(|record| {
            let moves = record.plies().filter(|it| !it.is_pass()).count();
            (total, longest) = (total + moves as u64, longest.max(moves));
            Ok(())
        })?;
        ensure!(total > 0, "{} has no move to analyze: `search` takes a position", input.name());

        let spec = review::spec_of(host, &self.engine, &self.overrides.get())?;
        let reviewers = Reviewers::start(host, &spec, count, longest)?;
        let reviewers =
            if self.overrides.no_book { reviewers } else { reviewers.with_book(host)? };

        let (progress, judged) = (Progress::new(0, total), AtomicU64::new(0));
        let tick = |_: &Verdict| {
            let judged = judged.fetch_add(1, Ordering::Relaxed) + 1;
            progress.update(|| (judged, "moves".to_owned()));
        };
        let stop = interrupt::stop_on_signal()?;
        let print = |number, record: &Record, review: &Review| {
            let print = if output::is_json() { print_json } else { print_table };
            progress.above(|| print(number, record, review))
        };
        input.stream(|games| reviewers.review(games, &stop, tick, print))
    }
}
