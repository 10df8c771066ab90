//! `analyze`: what each move of a game lost, alone, in total or as a page to hand over.

use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicU64, Ordering};

use othello_core::text::path_text;
use othello_core::{EngineSpec, Record, Stop};
use othello_formats::imposed;
use othello_host::files::Target;
use othello_host::{Host, Result, ensure};
use othello_play::handout::{self, Scorer};
use othello_play::overview::summary;
use othello_play::review::{self, Review, Reviewers, Summary, Verdict};
use serde_json::json;

use crate::args::{self, FilterArgs, OverrideArgs};
use crate::output::review::{print_json, print_sheet, print_table};
use crate::progress::Progress;
use crate::{interrupt, output};

const EXAMPLES: &str = "\
Examples:
  othello analyze f5d6c3d3c4f4f6g5
  othello analyze games.ggf --depth 12 --json
  othello analyze wthor/ --by tastet --years 2019 --summary
  othello analyze lost.pgn --report lost.html";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// A file or a folder of games, a transcript, or - for standard input
    #[arg(value_name = "GAME")]
    games: PathBuf,
    /// The engine that judges
    #[arg(long, value_name = "SPEC", default_value = review::ENGINE)]
    engine: String,
    /// Print totals across the games: discs lost by phase and by opening, and frequent mistakes
    #[arg(long)]
    summary: bool,
    /// Write one game's graph, turning points and notes as a page that stands alone
    #[arg(long, value_name = "OUT.html", conflicts_with = "summary")]
    report: Option<PathBuf>,
    /// Replace that page if it exists
    #[arg(long, requires = "report")]
    force: bool,
    /// Take only this one of the games
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    game_number: Option<u32>,
    /// Do not grade the first N moves [default: as each game says, such as 8 for XOT]
    #[arg(long, value_name = "N")]
    imposed: Option<usize>,
    #[command(flatten)]
    filter: FilterArgs,
    #[command(flatten)]
    overrides: OverrideArgs,
}

impl Args {
    pub fn run(self, host: &Host) -> Result<()> {
        let (filter, wanted) = (self.filter.get(), self.game_number.map(|it| it as usize));
        let input = args::games(host, &self.games)?.only(filter.clone());
        let is_wanted = |number: usize| wanted.is_none_or(|it| it == number);
        let prepared = |mut record: Record| {
            self.imposed.into_iter().for_each(|moves| imposed::set(&mut record, moves));
            record
        };
        let (mut seen, mut count, mut graded, mut longest) = (0, 0, 0, 0);
        input.each(|record| {
            seen += 1;
            if is_wanted(seen) {
                let moves = record.move_count();
                graded += moves.saturating_sub(imposed::count(&prepared(record))) as u64;
                (count, longest) = (count + 1, longest.max(moves));
            }
            Ok(())
        })?;
        let name = input.name();
        ensure!(count > 0, "{name} has no game {}: it holds {seen}", wanted.unwrap_or_default());
        ensure!(longest > 0, "{name} has no move to analyze: `search` takes a position");
        ensure!(graded > 0, "every move of {name} was imposed: --imposed 0 grades them");
        let page = self.report.as_deref().map(|path| self.claim(path, name, count)).transpose()?;

        let spec = review::spec_of(host, &self.engine, &self.overrides.get())?;
        let reviewers = Reviewers::start(host, &spec, count, longest)?;
        let reviewers =
            if self.overrides.no_book { reviewers } else { reviewers.with_book(host)? };
        // A name is not worth the review.
        let names = (self.summary || page.is_some()).then(|| host.book().ok()).flatten();

        let (progress, judged) = (Progress::new(0, graded), AtomicU64::new(0));
        let tick = |_: &Verdict| {
            let judged = judged.fetch_add(1, Ordering::Relaxed) + 1;
            progress.update(|| (judged, "moves".to_owned()));
        };
        let (stop, mut totals, mut last) = (interrupt::stop_on_signal()?, Summary::default(), None);
        let take = |number, record: &Record, review: &Review| {
            if !self.summary && page.is_none() {
                let print = if output::is_json() { print_json } else { print_table };
                return progress.above(|| print(wanted.unwrap_or(number), record, review));
            }
            let mut record = record.clone();
            names.iter().for_each(|book| record.name_openings(&**book));
            totals.add(&record, review, &filter.sides(&record));
            last = Some((record, review.clone()));
            Ok(())
        };
        let reviewed = input.stream(|games| {
            let games = games.zip(1..).filter(|it| is_wanted(it.1)).map(|it| prepared(it.0));
            reviewers.review(games, &stop, tick, take)
        });
        drop(progress);
        // A long summary that is stopped still tells what it has found.
        if self.summary && totals.games > 0 {
            match output::is_json() {
                true => output::line(summary::json(&totals))?,
                false => print_sheet(&summary::sheet(&totals))?,
            }
        }
        reviewed?;
        match page.zip(last) {
            Some((page, (record, review))) => {
                self.write(host, &spec, &page, &record, &review, &stop)
            }
            None => Ok(()),
        }
    }

    /// The page's file, for the one game of `input`.
    fn claim(&self, path: &Path, input: &str, games: usize) -> Result<Target> {
        let suffix = path.extension().unwrap_or_default().to_ascii_lowercase();
        ensure!(suffix == "html" || suffix == "htm", "{} must end in .html", path_text(path));
        ensure!(
            games == 1,
            "the page is for one game, but {input} has {games}: give --game-number"
        );
        let target = Target::claim(path, self.force)?;
        target.ensure_writable().map(|()| target)
    }

    fn write(
        &self,
        host: &Host,
        spec: &EngineSpec,
        target: &Target,
        record: &Record,
        review: &Review,
        stop: &Stop,
    ) -> Result<()> {
        let (engine, book) = (&mut *host.engine(spec)?, host.book().ok());
        let scorer =
            Scorer { engine, limits: spec.limits, book: book.as_deref(), patience: None, stop };
        let points = scorer.turning_points(record.line(), review)?;
        target.write(handout::page(record, review, &points, book.as_deref())?.as_bytes())?;
        let text = format!("Saved {}", path_text(target.path()));
        Ok(output::result(json!({ "file": target.path().to_string_lossy() }), text)?)
    }
}
