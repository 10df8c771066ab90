//! The figures of a match or tournament, under their JSON keys.

use othello_core::EngineSpec;
use othello_formats::json::StoredLimits;
use serde::Serialize;

use crate::arena::standings::{EngineTally, PairingTally, Standings};
use crate::arena::stats::{self, Estimate, Pairs, Sprt, Verdict};
use crate::arena::store::Manifest;

#[derive(Clone, Copy, Serialize)]
pub struct Results {
    pub games: u64,
    pub wins: u64,
    pub draws: u64,
    pub losses: u64,
    pub forfeits: u64,
    /// The share of the points.
    pub score: Option<f64>,
}

impl Results {
    pub fn new([losses, draws, wins]: [u64; 3], forfeits: u64) -> Self {
        let games = wins + draws + losses;
        let score = (games > 0).then(|| (wins as f64 + draws as f64 / 2.0) / games as f64);
        Self { games, wins, draws, losses, forfeits, score }
    }
}

/// One pairing, from its first engine's side.
#[derive(Serialize)]
pub struct Pairing<'a> {
    #[serde(skip)]
    pub engines: [usize; 2],
    pub first: &'a str,
    pub second: &'a str,
    #[serde(flatten)]
    pub results: Results,
    #[serde(skip)]
    pub second_score: Option<f64>,
    pub pentanomial: Pairs,
    pub repeated_pairs: u64,
    #[serde(flatten, serialize_with = "elo_keys")]
    pub elo: Option<Estimate>,
    #[serde(flatten, serialize_with = "margin_keys")]
    pub margin: Option<Estimate>,
}

#[derive(Serialize)]
pub struct Engine<'a> {
    /// Its place in the manifest.
    #[serde(skip)]
    pub index: usize,
    #[serde(skip)]
    pub settings: &'a EngineSpec,
    #[serde(skip)]
    pub totals: &'a EngineTally,
    pub name: &'a str,
    pub limits: StoredLimits,
    /// How its searches departed from those.
    pub caveat: Option<&'a str>,
    #[serde(flatten)]
    pub results: Results,
    /// Its rating, where the field's mean is 0.
    #[serde(flatten, serialize_with = "elo_keys")]
    pub elo: Option<Estimate>,
    pub moves: u64,
    pub nodes: u64,
    pub seconds: f64,
    pub slowest_seconds: Option<f64>,
    pub overruns: Option<u64>,
    /// Why it did not start.
    pub absence: Option<&'a str>,
}

impl Engine<'_> {
    pub fn mean_seconds(&self) -> Option<f64> {
        (self.moves > 0).then(|| self.seconds / self.moves as f64)
    }
}

#[derive(Serialize)]
pub struct Test {
    pub model: &'static str,
    #[serde(flatten)]
    pub sprt: Sprt,
    pub llr: f64,
    pub bounds: [f64; 2],
    pub accepted: Option<Verdict>,
}

#[derive(Serialize)]
pub struct Summary<'a> {
    pub game: &'a str,
    pub seed: u64,
    pub finished: bool,
    pub games: u64,
    pub distinct_games: u64,
    pub forfeits: u64,
    pub sprt: Option<Test>,
    pub engines: Vec<Engine<'a>>,
    pub pairings: Vec<Pairing<'a>>,
}

impl<'a> Summary<'a> {
    pub fn new(manifest: &'a Manifest, standings: &'a Standings) -> Self {
        let name = |engine: usize| manifest.engines[engine].settings.name.as_str();
        let tallies = standings.schedule.pairings.iter().copied().zip(&standings.tallies);
        let pairing = |(engines, tally): ([usize; 2], &PairingTally)| Pairing {
            engines,
            first: name(engines[0]),
            second: name(engines[1]),
            results: Results::new(tally.results[0], tally.forfeits),
            second_score: Results::new(tally.results[1], 0).score,
            pentanomial: tally.pairs,
            repeated_pairs: tally.repeated_pairs,
            elo: tally.pairs.elo(),
            margin: tally.margin.estimate(),
        };
        let mut pairings: Vec<Pairing<'_>> = tallies.map(pairing).collect();
        pairings.sort_by_key(|pairing| pairing.engines);
        let pairs: Vec<_> = pairings.iter().map(|it| (it.engines, it.pentanomial)).collect();
        let ratings = stats::ratings(manifest.engines.len(), &pairs);
        let engines = standings.engines.iter().enumerate().map(|(index, totals)| Engine {
            index,
            settings: &manifest.engines[index].settings,
            totals,
            name: name(index),
            limits: StoredLimits::of(manifest.engines[index].settings.limits),
            results: Results::new(totals.results, totals.forfeits),
            caveat: totals.caveat.as_deref(),
            elo: ratings[index],
            moves: totals.usage.moves,
            nodes: totals.usage.nodes,
            seconds: totals.usage.time().as_secs_f64(),
            slowest_seconds: totals.usage.slowest.map(|nanoseconds| nanoseconds as f64 / 1e9),
            overruns: totals.usage.slowest.map(|_| totals.usage.overruns),
            absence: totals.absence.as_ref().map(|absence| absence.0.as_str()),
        });
        Self {
            game: &manifest.game,
            seed: manifest.seed,
            finished: standings.is_finished(),
            games: standings.games,
            distinct_games: standings.games.saturating_sub(standings.duplicates.count()),
            forfeits: standings.tallies.iter().map(|tally| tally.forfeits).sum(),
            sprt: manifest.sprt.map(|sprt| Test {
                model: Sprt::MODEL,
                sprt,
                llr: sprt.llr(&standings.tallies[0].pairs),
                bounds: sprt.bounds(),
                accepted: standings.verdict,
            }),
            engines: engines.collect(),
            pairings,
        }
    }

    /// The engines, the strongest first.
    pub fn ranking(&self) -> Vec<&Engine<'a>> {
        let elo = |engine: &Engine<'_>| engine.elo.map_or(f64::MIN, |elo| elo.value);
        let mut ranking = Vec::from_iter(&self.engines);
        ranking.sort_by(|a, b| elo(b).total_cmp(&elo(a)));
        ranking
    }
}

/// The value and the two ends of an estimate that may be missing.
pub fn parts(estimate: Option<Estimate>) -> [Option<f64>; 3] {
    estimate.map_or([None; 3], |it| [Some(it.value), it.low, it.high])
}

pub const ELO_KEYS: [&str; 3] = ["elo", "elo_low", "elo_high"];
pub const MARGIN_KEYS: [&str; 3] = ["mean_margin", "margin_low", "margin_high"];

fn elo_keys<S: serde::Serializer>(elo: &Option<Estimate>, out: S) -> Result<S::Ok, S::Error> {
    out.collect_map(ELO_KEYS.into_iter().zip(parts(*elo)))
}

fn margin_keys<S: serde::Serializer>(margin: &Option<Estimate>, out: S) -> Result<S::Ok, S::Error> {
    out.collect_map(MARGIN_KEYS.into_iter().zip(parts(*margin)))
}
