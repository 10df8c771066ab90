//! Labelled positions to train a model on, from an archive or from self-play.
//!
//! Games are labelled on every core and added to a journal in their order. The output is made from
//! the journal at the end, so it is the same however often the run was stopped.

mod example;
mod journal;
mod jsonl;
mod label;
mod npz;

use std::collections::HashSet;
use std::ops::RangeInclusive;
use std::path::PathBuf;
use std::str::FromStr;

use othello_core::text::path_text;
use othello_core::{EngineSpec, Game, Limits, Position, Record, Setup, Stop};
use othello_host::files::Target;
use othello_host::game_files::Input;
use othello_host::isolation::messages::Moves;
use othello_host::spec::Overrides;
use othello_host::{Error, ErrorKind, Host, Result, bail, ensure, machine};
use othello_play::work::in_order;
use serde::Serialize;
use serde_json::json;
use sha2::{Digest, Sha256};

use self::example::{Labelled, Take};
use self::journal::{Header, Journal};
use self::label::Labeller;
use crate::arena::{Entrant, Program};
use crate::shard::Shard;

pub const SELF_PLAY_GAMES: RangeInclusive<u64> = 1..=1_000_000_000;

/// The engine that labels when none is given, and its depth if it has no limit.
const ENGINE: &str = "negascout";
const DEPTH: u32 = 6;

/// The table is cleared for each game, so a small one is faster.
const HASH_MIB: usize = 16;

pub enum Source {
    Games(Input),
    /// So many games of the engine against itself.
    SelfPlay(u64),
}

/// Which positions are written only once.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Dedupe {
    Exact,
    /// Mirror images count as the same position.
    Mirrors,
}

impl FromStr for Dedupe {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        match text.trim().to_lowercase().as_str() {
            "exact" => Ok(Self::Exact),
            "mirrors" => Ok(Self::Mirrors),
            _ => bail!("expected exact or mirrors"),
        }
    }
}

/// What the flags of `othello dataset` say.
#[derive(Clone, Debug, Default)]
pub struct Dataset {
    pub out: PathBuf,
    pub engine: Option<String>,
    pub overrides: Overrides,
    pub no_scores: bool,
    pub opening_moves: Option<u32>,
    pub dedupe: Option<Dedupe>,
    pub seed: Option<u64>,
    pub shard: Option<Shard>,
    pub workers: Option<usize>,
    pub resume: bool,
    pub force: bool,
}

#[derive(Clone, Copy, Debug, Default, Serialize)]
pub struct Written {
    pub games: u64,
    pub positions: u64,
    /// The positions that were left out as repeats.
    pub duplicates: u64,
}

impl Dataset {
    /// Writes the dataset. `progress` hears how many games are done, and how many there are.
    pub fn write(
        &self,
        host: &Host,
        source: &Source,
        stop: &Stop,
        mut progress: impl FnMut(u64, u64),
    ) -> Result<Written> {
        let is_npz = self.check(source)?;
        let is_finished = self.resume && self.out.is_file() && !journal::path(&self.out).exists();
        if is_finished && !self.force {
            let message = format!(
                "{} is written already, and no run is left to resume",
                path_text(&self.out)
            );
            return Err(Error::new(ErrorKind::Exists, message));
        }
        let target = Target::claim(&self.out, self.force)?;
        let host = &host.with_hash(HASH_MIB);
        let spec = (!self.no_scores).then(|| self.spec(host)).transpose()?;
        let (games, origin) = survey(source)?;
        let Shard { index, count } = self.shard.unwrap_or(Shard::WHOLE);
        let is_own = |number: u64| (number - 1) % count == index - 1;
        let total = games / count + u64::from(index <= games % count);

        let (seed, size) = (self.seed.unwrap_or(1), host.game().grid().size);
        let opening = self.opening_moves.unwrap_or(size.into());
        let header = Header {
            version: Header::VERSION,
            engine: spec.as_ref().map(|spec| Entrant::of(host, spec, true)).transpose()?,
            settings: json!({
                "program": Program::this(true)?, "game": host.game().name(), "source": origin,
                "seed": seed, "opening_moves": opening, "dedupe": self.dedupe, "shard": self.shard,
            }),
        };
        let workers = (0..self.workers(host, spec.as_ref()).min(total as usize))
            .map(|_| Labeller::new(host, spec.as_ref(), seed, stop))
            .collect::<Result<Vec<_>>>()?;
        let mut journal = Journal::open(&self.out, &header, self.resume, self.force)?;
        let kept = journal.games as usize;
        progress(journal.games, total);
        let add = |game: Result<Labelled>| {
            journal.add(&game?)?;
            progress(journal.games, total);
            Ok(())
        };

        // An archive's repeats are known beforehand, so they cost no search, and every shard leaves
        // out those that another writes. Those of self-play are left out at the end.
        let mut seen = Seen::new(self.dedupe);
        let labelled = match source {
            Source::Games(input) => input.stream(|records| {
                let games = records.zip(1..).map(|(record, number): (Record, u64)| {
                    let mut game = Labelled::of(number, &record);
                    game.keep(record.line(), |position| seen.is_new(position));
                    game
                });
                let jobs = games.filter(|game| is_own(game.number)).skip(kept);
                in_order(workers, jobs, Labeller::label, add)
            }),
            Source::SelfPlay(games) => {
                let jobs = (1..=*games).filter(|&number| is_own(number)).skip(kept);
                in_order(workers, jobs, |it, number| it.self_play(number, opening), add)
            }
        };
        let late = self.dedupe.filter(|_| matches!(source, Source::SelfPlay(_)));
        let each = |take: &mut Take<'_>| each_example(&journal, host.game(), late, stop, take);
        let written = labelled.and_then(|()| {
            target.write_with(|out| match is_npz {
                true => npz::write(out, &self.out, host.game(), each),
                false => each(&mut |example| jsonl::write(out, example)),
            })
        });
        journal.close(written.is_ok())?;
        written.map_err(|cause| match cause.kind() {
            ErrorKind::Interrupted => {
                Error::new(cause.kind(), "interrupted; the same command with --resume goes on")
            }
            _ => cause,
        })
    }

    /// Refuses options that do not fit, and says whether the output is `.npz`.
    fn check(&self, source: &Source) -> Result<bool> {
        let is_self_play = matches!(source, Source::SelfPlay(_));
        ensure!(is_self_play || self.opening_moves.is_none(), "--opening-moves needs --selfplay");
        let wants_engine =
            is_self_play || self.engine.is_some() || !self.overrides.limits.is_empty();
        ensure!(
            !(self.no_scores && wants_engine),
            "--no-scores runs no engine, so it goes with no --selfplay, --engine or limit"
        );
        match self.out.extension().unwrap_or_default().to_ascii_lowercase().to_str() {
            Some(suffix @ ("npz" | "jsonl")) => Ok(suffix == "npz"),
            _ => bail!("{} must end in .npz or .jsonl", path_text(&self.out)),
        }
    }

    /// The engine, made to search every position, on one thread unless it is given more.
    fn spec(&self, host: &Host) -> Result<EngineSpec> {
        let mut spec = host.public().spec(self.engine.as_deref().unwrap_or(ENGINE))?;
        self.overrides.apply(&mut spec);
        ensure!(
            spec.limits.clock.is_none(),
            "a dataset takes no clock: give a limit for each move"
        );
        ensure!(
            spec.random_moves == 0,
            "a dataset takes --opening-moves in place of `random_moves`"
        );
        if spec.limits.is_empty() && !host.is_repeatable(&spec) {
            spec.limits = Limits::depth(DEPTH);
        }
        (spec.book, spec.threads) = (None, spec.threads.max(1));
        Ok(spec)
    }

    fn workers(&self, host: &Host, spec: Option<&EngineSpec>) -> usize {
        let usual = match spec {
            Some(spec) if !host.is_scripted(spec) => machine::cores() / host.threads(spec),
            _ => 1,
        };
        self.workers.map_or(usual, machine::within_cores)
    }
}

/// Gives `take` each position of the journal's games that `dedupe` leaves, and counts them.
fn each_example(
    journal: &Journal,
    game: Game,
    dedupe: Option<Dedupe>,
    stop: &Stop,
    take: &mut Take<'_>,
) -> Result<Written> {
    let (mut seen, mut written) = (Seen::new(dedupe), Written::default());
    journal.each(stop, |mut labelled| {
        let line = labelled.moves.line(game)?;
        labelled.keep(&line, |position| seen.is_new(position));
        written.games += 1;
        written.positions += labelled.labels.len() as u64;
        written.duplicates += labelled.duplicates;
        labelled.examples(&line).try_for_each(|example| take(&example?))
    })?;
    Ok(written)
}

/// How many games `source` has, and what tells it from any other.
fn survey(source: &Source) -> Result<(u64, String)> {
    let input = match source {
        Source::SelfPlay(games) => return Ok((*games, format!("{games} games of self-play"))),
        Source::Games(input) => input,
    };
    let mut digest = Sha256::new();
    let (games, _) = input.each(|record| {
        Ok(serde_json::to_writer(&mut digest, &(Moves::of(record.line()), record.margin()))?)
    })?;
    Ok((games as u64, format!("{games} games, sha256:{:x}", digest.finalize())))
}

/// The positions that have been met.
struct Seen(Option<Dedupe>, HashSet<Setup>);

impl Seen {
    fn new(dedupe: Option<Dedupe>) -> Self {
        Self(dedupe, HashSet::new())
    }

    fn is_new(&mut self, position: &Position) -> bool {
        match self.0 {
            None => true,
            Some(Dedupe::Exact) => self.1.insert(*position.setup()),
            Some(Dedupe::Mirrors) => self.1.insert(*position.canonical().setup()),
        }
    }
}
