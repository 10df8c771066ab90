//! The options that matches, tournaments and tuning share.

use std::fmt::Display;
use std::ops::RangeInclusive;
use std::path::PathBuf;
use std::str::FromStr;

use othello_core::{EngineSpec, Limits, Line};
use othello_host::config::within;
use othello_host::spec::Overrides;
use othello_host::{Context as _, Host, Result, ensure, machine, warn};

use super::limits;
use super::openings::Openings;
use super::stats::Sprt;
use super::store::Manifest;
use crate::shard::Shard;

pub const GAMES: RangeInclusive<u64> = 0..=Manifest::MOST_GAMES;
pub const WORKERS: RangeInclusive<usize> = 1..=1_000_000;
pub const OPENING_MOVES: RangeInclusive<u32> = 0..=100;
pub const OPENING_COUNT: RangeInclusive<u64> = 1..=1_000_000;
pub const SECONDS: RangeInclusive<f64> = 0.0..=1e6;

/// How a match is played. The default is what `othello match` does when it is given no flags.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct MatchOptions {
    /// The number of games; 100 by default. Each opening is played twice, with the colours swapped.
    pub games: Option<u64>,
    /// The limits of both engines, in the ranges that a SPEC takes. They override those of a SPEC.
    pub limits: Limits,
    /// The seed of the openings and of every random choice; 1 by default.
    pub seed: Option<u64>,
    /// The games to play at once. The default, and the most, is as many as the cores hold.
    pub workers: Option<usize>,
    /// A file or folder whose games or positions are the openings, or `book` for the book's balanced
    /// ones. By default, balanced ones are generated from the seed.
    pub openings: Option<PathBuf>,
    /// The length of the openings; 10 by default on 8x8. With 0, games begin at the start.
    pub opening_moves: Option<u32>,

    // The commands set the rest, as their flags of the same names say.
    #[doc(hidden)]
    pub opening_count: Option<u64>,
    /// The one opening of every game.
    #[doc(hidden)]
    pub start: Option<Line>,
    /// What else overrides a SPEC. The limits come from `limits` alone.
    #[doc(hidden)]
    pub overrides: Overrides,
    #[doc(hidden)]
    pub timeout: Option<f64>,
    #[doc(hidden)]
    pub clock_margin: Option<f64>,
    #[doc(hidden)]
    pub sprt: Option<Sprt>,
    #[doc(hidden)]
    pub shard: Option<Shard>,
    #[doc(hidden)]
    pub out: Option<PathBuf>,
    #[doc(hidden)]
    pub resume: bool,
    #[doc(hidden)]
    pub force: bool,
}

impl MatchOptions {
    pub(super) fn check(&self) -> Result<()> {
        check_range("games", self.games, GAMES)?;
        check_range("workers", self.workers, WORKERS)?;
        check_range("opening_moves", self.opening_moves, OPENING_MOVES)?;
        check_range("timeout", self.timeout, SECONDS)?;
        check_range("clock_margin", self.clock_margin, SECONDS)?;
        let is_saved = self.out.is_some();
        ensure!(is_saved || !self.resume, "--resume needs --out DIR");
        ensure!(is_saved || !self.force, "--force needs --out DIR");
        ensure!(is_saved || self.shard.is_none(), "--shard needs --out DIR");
        Ok(())
    }

    /// The engine of a SPEC under these options. It has one thread unless it is given more.
    pub(super) fn engine(&self, host: &Host, text: &str) -> Result<EngineSpec> {
        let mut spec = host.public().spec(text)?;
        let limits = limits::settle(host, &spec, text, self.limits)?;
        self.overrides.apply(&mut spec);
        (spec.limits, spec.threads) = (limits, spec.threads.max(1));
        Ok(spec)
    }

    pub(super) fn openings(&self, host: &Host, count: u64, seed: u64) -> Result<Openings> {
        if let Some(line) = &self.start {
            Openings::single(line)
        } else if self.opening_moves == Some(0) && self.openings.is_none() {
            Openings::single(&Line::new(host.game().start()))
        } else if let Some(path) = &self.openings {
            Openings::listed(host, path, self.opening_moves, seed)
        } else {
            Openings::generated(host, self.opening_moves, count, seed)
        }
    }

    /// Only one engine of a game thinks at a time, so a worker needs as many cores as the engine
    /// with the most threads.
    pub(super) fn workers(&self, host: &Host, engines: &[EngineSpec]) -> usize {
        let cores = machine::cores();
        let most = cores / engines.iter().map(|it| host.threads(it)).max().unwrap_or(1);
        let is_scripted = engines.iter().any(|it| host.is_scripted(it));
        let asked = self.workers.unwrap_or(if is_scripted { 1 } else { most });
        if asked > most {
            warn(format_args!("workers lowered from {asked} to {most}, which fill the cores"));
        }
        asked.min(most)
    }
}

/// Refuses a value that its flag would refuse, in the same words.
fn check_range<T>(name: &str, value: Option<T>, range: RangeInclusive<T>) -> Result<()>
where
    T: Clone + Display + FromStr + PartialOrd,
{
    value.map_or(Ok(()), |value| within(range)(&value.to_string()).map(drop).context(name))
}
