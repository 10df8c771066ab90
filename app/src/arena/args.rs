//! The options that matches, tournaments and tuning share.

use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};

use othello_core::EngineSpec;
use othello_core::text::path_text;
use othello_host::{Context as _, Host, Result, ensure, machine, warn};
use othello_lab::shard::Shard;

use super::openings::Openings;
use super::referee::Patience;
use super::runner::Run;
use super::stats::Sprt;
use super::store::{Entrant, Folder, JOURNAL, Kind, Manifest, Program};
use super::{limits, roll_call};
use crate::args::{OverrideArgs, PositionArgs, within};

pub const GAMES: RangeInclusive<u64> = 0..=Manifest::MOST_GAMES;
pub const WORKERS: RangeInclusive<usize> = 1..=1_000_000;
pub const OPENING_MOVES: RangeInclusive<u32> = 0..=100;
pub const OPENING_COUNT: RangeInclusive<u64> = 1..=1_000_000;
pub const SECONDS: RangeInclusive<f64> = 0.0..=1e6;

#[derive(clap::Args, Default)]
#[command(next_help_heading = "Games")]
pub struct RunArgs {
    /// Games for each pairing [default: 100; to tune, 10000; with --sprt, up to 100000]
    #[arg(long, value_name = "N", value_parser = within(GAMES))]
    pub games: Option<u64>,
    /// The seed of the openings and of every random choice [default: 1]
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,
    /// Games to play at once [default: as many as the cores hold]
    #[arg(long, visible_alias = "concurrency", value_name = "N", value_parser = within(WORKERS))]
    pub workers: Option<usize>,
    /// Save the games and the reports in this folder
    #[arg(long, value_name = "DIR")]
    pub out: Option<PathBuf>,
    /// Go on with the run in the output folder, if there is one. A tournament may gain engines
    #[arg(long)]
    pub resume: bool,
    /// Replace files that are in the way in the output folder. Without --resume, start afresh
    #[arg(long)]
    pub force: bool,
    /// Seconds beyond its time for a move until an engine forfeits [default: 10; with no time, 600]
    #[arg(long, value_name = "SECONDS", value_parser = within(SECONDS))]
    pub timeout: Option<f64>,
    /// Seconds by which an engine may overrun its game clock [default: 0.1]
    #[arg(long, value_name = "SECONDS", value_parser = within(SECONDS))]
    pub clock_margin: Option<f64>,
    /// Take the openings from the games or positions of this file or folder
    #[arg(long, value_name = "FILE", help_heading = "Openings")]
    #[arg(conflicts_with_all = ["opening_count", "position", "moves", "player"])]
    pub openings: Option<PathBuf>,
    /// The length of the openings; 0 plays from the start [default: 10 on 8x8]
    #[arg(long, value_name = "N", help_heading = "Openings", value_parser = within(OPENING_MOVES))]
    #[arg(conflicts_with_all = ["position", "moves", "player"])]
    pub opening_moves: Option<u32>,
    /// Openings to generate before they repeat [default: 10000; with --sprt, 50000]
    #[arg(long, value_name = "N", help_heading = "Openings", value_parser = within(OPENING_COUNT))]
    pub opening_count: Option<u64>,
    #[command(flatten)]
    pub position: PositionArgs,
    #[command(flatten)]
    pub overrides: OverrideArgs,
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
    #[arg(long, value_name = "ELO0,ELO1", allow_hyphen_values = true, value_parser = hypotheses)]
    sprt: Option<[f64; 2]>,
    /// The chance of accepting ELO1 when ELO0 is true
    #[arg(long, requires = "sprt", default_value = "0.05", value_parser = within(0.0001..=0.4))]
    alpha: f64,
    /// The chance of accepting ELO0 when ELO1 is true
    #[arg(long, requires = "sprt", default_value = "0.05", value_parser = within(0.0001..=0.4))]
    beta: f64,
}

fn hypotheses(text: &str) -> Result<[f64; 2]> {
    let (low, high) = text.split_once([',', ':']).context("expected ELO0,ELO1, such as 0,10")?;
    let elo = within(-1000.0..=1000.0);
    let (low, high) = (elo(low)?, elo(high)?);
    ensure!(low < high, "ELO0 must be less than ELO1");
    Ok([low, high])
}

impl SprtArgs {
    pub fn sprt(&self) -> Option<Sprt> {
        self.sprt.map(|[elo0, elo1]| Sprt { elo0, elo1, alpha: self.alpha, beta: self.beta })
    }
}

impl RunArgs {
    /// The engine of a SPEC under these flags. It has one thread unless it is given more.
    pub fn engine(&self, host: &Host, text: &str) -> Result<EngineSpec> {
        let mut spec = host.spec(text)?;
        let limits = limits::settle(host, &spec, text, self.overrides.limits())?;
        self.overrides.apply(&mut spec);
        (spec.limits, spec.threads) = (limits, spec.threads.max(1));
        Ok(spec)
    }

    /// The run of `engines`. It makes their names unique, and puts newcomers to a tournament last.
    pub fn prepare<'a>(
        &self,
        host: &'a Host,
        kind: Kind,
        engines: &mut [EngineSpec],
        sprt: Option<Sprt>,
        shard: Option<Shard>,
    ) -> Result<Run<'a>> {
        let is_saved = self.out.is_some();
        ensure!(is_saved || !self.resume, "--resume needs --out DIR");
        ensure!(is_saved || !self.force, "--force needs --out DIR");
        ensure!(is_saved || shard.is_none(), "--shard needs --out DIR");
        let folder = self.out.as_deref().map(|path| self.folder(path)).transpose()?;
        // Like `search`, a run warns of faults in the user's book, whichever engines play.
        host.warn_of_book(host.book_choice().ok().flatten().as_ref());
        number_namesakes(engines);
        let resumed = folder.as_ref().filter(|it| it.goes_on && kind.is_tournament());
        let stored = resumed.map(|folder| Manifest::read(&folder.path)).transpose()?;
        stored.iter().for_each(|stored| stored.keep_places(engines));
        let (games, opening_count) = match kind {
            _ if sprt.is_some() => (100_000, 50_000),
            Kind::Tune(_) => (10_000, 10_000),
            _ => (100, 10_000),
        };
        let seed = self.seed.unwrap_or(1);
        let openings = self.openings(host, self.opening_count.unwrap_or(opening_count), seed)?;
        let entrants = engines.iter().map(|spec| match roll_call::unloadable(spec) {
            Some(_) => Ok(Entrant::unloadable(&spec.name)),
            None => Entrant::of(host, spec, is_saved),
        });
        let mut manifest = Manifest {
            version: Manifest::VERSION,
            program: Program::this(is_saved)?,
            kind,
            game: host.game().name().to_owned(),
            games: self.games.unwrap_or(games),
            seed,
            openings: openings.description.clone(),
            shard: shard.unwrap_or(Shard::WHOLE),
            sprt,
            patience: Patience {
                timeout: self.timeout,
                clock_margin: self.clock_margin.unwrap_or(Patience::DEFAULT_CLOCK_MARGIN),
            },
            engines: entrants.collect::<Result<_>>()?,
            stages: Vec::new(),
        };
        if let Some(stored) = stored {
            manifest.stages = stored.grown_to(&manifest).stages;
        }
        Ok(Run { host, manifest, openings, workers: self.workers(host, engines), folder })
    }

    fn folder(&self, path: &Path) -> Result<Folder> {
        ensure!(
            self.resume || self.force || !Folder::holds_run(path),
            "{} holds a run already, in {} and {JOURNAL}: add --resume, or name a new folder; \
             --force replaces it",
            path_text(path),
            Manifest::FILE
        );
        Folder::claim(path, self.resume, self.force)
    }

    fn openings(&self, host: &Host, count: u64, seed: u64) -> Result<Openings> {
        let PositionArgs { position, moves, player } = &self.position;
        let has_start = position.is_some() || moves.is_some() || player.is_some();
        if has_start || self.opening_moves == Some(0) && self.openings.is_none() {
            Openings::single(&self.position.line(host)?)
        } else if let Some(path) = &self.openings {
            Openings::from_file(host, path, self.opening_moves, seed)
        } else {
            Openings::generated(host, self.opening_moves, count, seed)
        }
    }

    /// Only one engine of a game thinks at a time, so a worker needs the cores of the widest.
    fn workers(&self, host: &Host, engines: &[EngineSpec]) -> usize {
        let cores = machine::cores();
        let most = cores / engines.iter().map(|it| host.threads(it)).max().unwrap_or(1);
        let asked = self.workers.unwrap_or(most);
        if asked > most {
            warn(format_args!("workers lowered from {asked} to {most}, which fill the cores"));
        }
        asked.min(most)
    }
}

fn number_namesakes(engines: &mut [EngineSpec]) {
    for index in 1..engines.len() {
        let name = engines[index].name.clone();
        for number in 2.. {
            if engines[..index].iter().all(|earlier| earlier.name != engines[index].name) {
                break;
            }
            engines[index].name = format!("{name} #{number}");
        }
    }
}
