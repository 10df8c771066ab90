//! `book build`: growing a book of values.

use std::path::PathBuf;
use std::time::Duration;

use othello_core::text::path_text;
use othello_host::config::within;
use othello_host::{Host, Result};
use othello_lab::arena::options::WORKERS;
use othello_lab::book::{Build, Built, Deepen};
use othello_lab::shard::Shard;
use othello_play::words::counted;
use serde_json::json;

use crate::args::{self, OverrideArgs, PositionArgs};
use crate::progress::Progress;
use crate::{interrupt, output};

#[derive(clap::Args)]
pub struct Args {
    /// The book to write. If it exists, it is extended, so the same command resumes a run
    out: PathBuf,
    /// Start with the positions of this book, or of `built-in`
    #[arg(long, value_name = "BOOK")]
    from: Option<PathBuf>,
    /// Add the positions of the games in this file or folder; may be repeated
    #[arg(long, value_name = "PATH")]
    games: Vec<PathBuf>,
    /// The first moves of each game to take
    #[arg(long, value_name = "N", default_value = "24", requires = "games")]
    #[arg(value_parser = within(1..=1000u32))]
    game_moves: u32,
    /// Take only the positions that so many games reach
    #[arg(long, value_name = "N", default_value = "1", requires = "games")]
    #[arg(value_parser = within(1..=u32::MAX))]
    min_games: u32,
    /// Expand the book until it has N positions [default, with nothing else to do: the next 1000]
    #[arg(long, value_name = "N", value_parser = within(0..=u64::from(u32::MAX)))]
    positions: Option<u64>,
    /// Expand the book for so many seconds
    #[arg(long, value_name = "SECONDS", value_parser = within(0.0..=1e9))]
    duration: Option<f64>,
    /// What each move adds to a line's cost; more gives a wider book [default: 0.25]
    #[arg(long, value_name = "DISCS", value_parser = within(0.0..=128.0))]
    move_cost: Option<f64>,
    /// Search leaves again that have less than the depth: those that end the best lines, or all
    #[arg(long, value_name = "best|all")]
    deepen: Option<Deepen>,
    /// Do only part K of N, for `othello book merge` to join
    #[arg(long, value_name = "K/N")]
    shard: Option<Shard>,
    /// Positions to search at once [default: as many as the cores hold]
    #[arg(long, value_name = "N", value_parser = within(WORKERS))]
    workers: Option<usize>,
    #[command(flatten)]
    position: PositionArgs,
    /// The engine that searches [default: negascout; with no limit, to depth 20, or 10 in points]
    #[arg(long, value_name = "SPEC", help_heading = "Engine")]
    engine: Option<String>,
    #[command(flatten)]
    overrides: OverrideArgs,
}

impl Args {
    pub fn run(self, host: &Host) -> Result<()> {
        let build = Build {
            games: self.games.iter().map(|it| args::games(host, it)).collect::<Result<_>>()?,
            duration: self.duration.map(Duration::from_secs_f64),
            overrides: self.overrides.get(),
            out: self.out,
            from: self.from,
            game_moves: self.game_moves,
            min_games: self.min_games,
            positions: self.positions,
            move_cost: self.move_cost,
            deepen: self.deepen,
            shard: self.shard,
            workers: self.workers,
            engine: self.engine,
        };
        let (mut bar, started) = (None, std::time::Instant::now());
        let show = |Built { positions, searches, .. }, goal: Option<u64>| {
            // With no size to reach, the bar shows the seconds.
            let (done, total, status) = match goal {
                Some(goal) => (positions, goal, format!("positions, {searches} searches")),
                None => {
                    let total = build.duration.unwrap_or_default().as_secs();
                    (
                        started.elapsed().as_secs(),
                        total,
                        format!("seconds, {positions} positions, {searches} searches"),
                    )
                }
            };
            bar.get_or_insert_with(|| Progress::new(done, total)).update(|| (done, status));
        };
        let (line, stop) = (self.position.line(host)?, interrupt::stop_on_signal()?);
        let built = build.run(host, &line, &stop, show);
        drop(bar);
        let Built { positions, added, searches } = built?;
        let (file, name) = (build.out.to_string_lossy(), path_text(&build.out));
        let json =
            json!({ "file": file, "positions": positions, "added": added, "searches": searches });
        if added == 0 && build.positions.is_some_and(|size| (1..positions).contains(&size)) {
            output::notice("The book is larger already: --positions counts all that it holds.");
        }
        let (positions, searches) = (counted(positions, "position"), counted(searches, "search"));
        let text = format!("Saved {name}: {positions}, {added} of them new, after {searches}");
        Ok(output::result(json, text)?)
    }
}
