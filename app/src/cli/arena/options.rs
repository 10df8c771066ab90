//! The flags that matches, tournaments and tuning share.

use std::path::PathBuf;

use othello_core::Line;
use othello_host::config::within;
use othello_host::{Host, Result};
use othello_lab::MatchOptions;
use othello_lab::arena::Sprt;
use othello_lab::arena::options::{GAMES, OPENING_COUNT, OPENING_MOVES, SECONDS, WORKERS};
use othello_lab::shard::Shard;

use crate::args::{OverrideArgs, PositionArgs};

#[derive(clap::Args)]
#[command(next_help_heading = "Games")]
pub struct RunArgs {
    /// Games for each pairing [default: 100; to tune, 10000; with --sprt, up to 100000]
    #[arg(long, value_name = "N", value_parser = within(GAMES))]
    games: Option<u64>,
    /// The seed of the openings and of every random choice [default: 1]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Games to play at once [default: as many as the cores hold]
    #[arg(long, visible_alias = "concurrency", value_name = "N", value_parser = within(WORKERS))]
    workers: Option<usize>,
    /// Save the games and the reports in this folder
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// Go on with the run in the output folder, if there is one. A tournament may gain engines
    #[arg(long)]
    resume: bool,
    /// Replace files that are in the way in the output folder. Without --resume, start afresh
    #[arg(long)]
    force: bool,
    /// Seconds beyond its time for a move until an engine forfeits [default: 10; with no time, 600]
    #[arg(long, value_name = "SECONDS", value_parser = within(SECONDS))]
    timeout: Option<f64>,
    /// Seconds by which an engine may overrun its game clock [default: 0.1]
    #[arg(long, value_name = "SECONDS", value_parser = within(SECONDS))]
    clock_margin: Option<f64>,
    /// Take the openings from the games or positions of this file or folder, or from the `book`
    #[arg(long, value_name = "FILE", help_heading = "Openings")]
    #[arg(conflicts_with_all = ["opening_count", "position", "moves", "player"])]
    openings: Option<PathBuf>,
    /// The length of the openings; 0 plays from the start [default: 10 on 8x8]
    #[arg(long, value_name = "N", help_heading = "Openings", value_parser = within(OPENING_MOVES))]
    #[arg(conflicts_with_all = ["position", "moves", "player"])]
    opening_moves: Option<u32>,
    /// Openings to generate before they repeat [default: 10000; with --sprt, 50000]
    #[arg(long, value_name = "N", help_heading = "Openings", value_parser = within(OPENING_COUNT))]
    opening_count: Option<u64>,
    #[command(flatten)]
    position: PositionArgs,
    #[command(flatten)]
    overrides: OverrideArgs,
}

impl RunArgs {
    /// All but the [`start`](Self::start), which depends on the game.
    pub fn options(&self) -> MatchOptions {
        let mut options = MatchOptions::default();
        options.games = self.games;
        options.seed = self.seed;
        options.workers = self.workers;
        options.out = self.out.clone();
        options.resume = self.resume;
        options.force = self.force;
        options.timeout = self.timeout;
        options.clock_margin = self.clock_margin;
        options.openings = self.openings.clone();
        options.opening_moves = self.opening_moves;
        options.opening_count = self.opening_count;
        options.limits = self.overrides.limits();
        options.overrides = self.overrides.get();
        options
    }

    /// Where every game begins, if a flag says.
    pub fn start(&self, host: &Host) -> Result<Option<Line>> {
        let PositionArgs { position, moves, player } = &self.position;
        let is_given = position.is_some() || moves.is_some() || player.is_some();
        is_given.then(|| self.position.line(host)).transpose()
    }
}

#[derive(clap::Args)]
#[command(next_help_heading = "Games")]
pub struct ShardArgs {
    /// Play only part K of N, for `othello merge` to join
    #[arg(long, value_name = "K/N")]
    pub shard: Option<Shard>,
}

#[derive(clap::Args)]
#[command(next_help_heading = "Test")]
pub struct SprtArgs {
    /// Stop once the games show whether A leads by ELO0 or by ELO1
    #[arg(long, value_name = "ELO0,ELO1", allow_hyphen_values = true, value_parser = Sprt::hypotheses)]
    sprt: Option<[f64; 2]>,
    /// The chance of accepting ELO1 when ELO0 is true
    #[arg(long, requires = "sprt", default_value = "0.05", value_parser = within(Sprt::RISKS))]
    alpha: f64,
    /// The chance of accepting ELO0 when ELO1 is true
    #[arg(long, requires = "sprt", default_value = "0.05", value_parser = within(Sprt::RISKS))]
    beta: f64,
}

impl SprtArgs {
    pub fn sprt(&self) -> Option<Sprt> {
        self.sprt.map(|[elo0, elo1]| Sprt { elo0, elo1, alpha: self.alpha, beta: self.beta })
    }
}
