//! The course of a tuning run: each step plays two perturbed engines against each other.

use std::path::Path;
use std::sync::Arc;

use othello_core::{EngineSpec, Side, Stop, random};
use othello_formats::json::Played;
use othello_host::{Host, Result, ensure, warn};

use super::{parameter, table};
use crate::arena::event::MatchEvent;
use crate::arena::options::MatchOptions;
use crate::arena::report::{self, Page, Report, Tuned};
use crate::arena::run::Run;
use crate::arena::runner::{self, Experiment};
use crate::arena::startup;
use crate::arena::stats::{History, Parameter, Spsa, Tuning};
use crate::arena::store::{Kind, Manifest, Replay};

/// What to tune, and how.
pub struct Tune {
    /// The SPEC, with the values to start from.
    pub engine: String,
    /// Each is `KEY[=MIN..MAX][:STEP]`.
    pub parameters: Vec<String>,
    /// The pairs of games of each step.
    pub pairs: u64,
    /// The share of a step by which a net win moves a value at the end of the run.
    pub rate: f64,
    pub options: MatchOptions,
}

impl Tune {
    pub fn play(
        &self,
        host: &Host,
        stop: &Stop,
        on_event: &mut dyn FnMut(MatchEvent),
    ) -> Result<Report> {
        let mut base = [self.options.engine(host, &self.engine)?];
        let own = &host.of_engine(&base[0])?;
        let mut parameters: Vec<Parameter> = Vec::new();
        for text in &self.parameters {
            let new = parameter::parse(own, &base[0], text)?;
            ensure!(parameters.iter().all(|it| it.key != new.key), "`{}` is given twice", new.key);
            parameters.push(new);
        }
        // This checks that the search's error model fits the engine. The probes skip that check.
        host.engine(&base[0]).map_err(|cause| startup::failure(&base[0], cause))?;
        let tuning = Tuning { parameters, batch: self.pairs * 2, rate: self.rate };
        let mut run = Run::new(host, &self.options, Kind::Tune(tuning.clone()), &mut base)?;

        let [base] = base;
        let mut tuner = Tuner::new(host, true, base, tuning, &run.manifest)?;
        runner::play(&mut run, &mut tuner, stop, on_event)?;
        let page = report::of_tuning(&run.manifest, &tuner.result());
        Ok(Report::new(page, run.folder, &run.manifest))
    }
}

/// The results of the saved run in `folder`.
pub fn replay(host: &Host, folder: &Path, run: &Manifest, tuning: &Tuning) -> Result<Page> {
    let mut tuner = Tuner::new(host, false, run.engines[0].settings.clone(), tuning.clone(), run)?;
    let mut games = Replay::open(folder, run.schedule())?;
    while let Some(game) = games.next()? {
        tuner.count(&game)?;
    }
    let tuned = tuner.result();
    if tuned.config.contains("\"sha256:") {
        warn("a saved run knows its files only by their hashes: put the paths back");
    }
    Ok(report::of_tuning(run, &tuned))
}

struct Tuner<'a> {
    /// False while a saved run is only counted, which needs none of its plugins.
    plays: bool,
    host: &'a Host,
    base: EngineSpec,
    spsa: Spsa,
    /// The engines of this step.
    probes: Vec<Arc<EngineSpec>>,
    /// The first one's wins less its losses in this step.
    lead: i64,
    played: u64,
    games: u64,
    forfeits: u64,
    /// The games played, and the values after them.
    history: History<(u64, Vec<f64>)>,
}

impl<'a> Tuner<'a> {
    fn new(
        host: &'a Host,
        plays: bool,
        base: EngineSpec,
        tuning: Tuning,
        run: &Manifest,
    ) -> Result<Self> {
        let (games, steps) = (run.games, run.games.div_ceil(tuning.batch));
        // Games draw on the streams from 1, and openings on stream 0.
        let spsa = Spsa::new(tuning, steps, random::derive(run.seed, u64::MAX));
        let (probes, history) = (Vec::new(), History::default());
        let mut tuner = Self {
            host,
            plays,
            base,
            spsa,
            probes,
            lead: 0,
            played: 0,
            games,
            forfeits: 0,
            history,
        };
        tuner.begin_step()?;
        Ok(tuner)
    }

    fn begin_step(&mut self) -> Result<()> {
        if self.plays {
            let named = ["plus", "minus"].into_iter().zip(self.spsa.probes());
            let probes = named.map(|(name, values)| self.probe(name, &values));
            self.probes = probes.collect::<Result<_>>()?;
        }
        self.history.add((self.played, self.spsa.values.clone()));
        Ok(())
    }

    fn probe(&self, name: &str, values: &[f64]) -> Result<Arc<EngineSpec>> {
        let mut engine = self.base.clone();
        (engine.name, engine.is_nudged) = (name.to_owned(), true);
        for (parameter, value) in self.spsa.tuning.parameters.iter().zip(values) {
            self.host.set(&mut engine, &parameter.key, &value.to_string())?;
        }
        Ok(Arc::new(engine))
    }

    /// The values so far, without the digits that are far below a step.
    fn rounded(&self) -> Vec<f64> {
        let round = |(parameter, value): (&Parameter, &f64)| {
            let scale = 10_f64.powi((2 - parameter.step.log10().floor() as i32).max(0));
            parameter.settle((value * scale).round() / scale)
        };
        self.spsa.tuning.parameters.iter().zip(&self.spsa.values).map(round).collect()
    }

    fn result(&self) -> Tuned<'_> {
        let values = self.rounded();
        Tuned {
            parameters: &self.spsa.tuning.parameters,
            config: table::text(self.host, &self.base, &self.spsa.tuning.parameters, &values),
            values,
            games: self.played,
            forfeits: self.forfeits,
            history: &self.history,
        }
    }
}

impl Experiment for Tuner<'_> {
    fn engines(&self, number: u64) -> Option<&[Arc<EngineSpec>]> {
        ((number - 1) / self.spsa.tuning.batch == self.spsa.step).then_some(&self.probes)
    }

    fn count(&mut self, game: &Played) -> Result<()> {
        let side = if game.number.is_multiple_of(2) { Side::White } else { Side::Black };
        self.lead += game.half_points(side) as i64 - 1;
        self.played += 1;
        self.forfeits += u64::from(game.forfeit.is_some());
        if self.played.is_multiple_of(self.spsa.tuning.batch) || self.played == self.games {
            self.spsa.advance(std::mem::take(&mut self.lead));
            self.begin_step()?;
        }
        Ok(())
    }

    fn is_decided(&self) -> bool {
        false
    }

    fn status(&self) -> String {
        let values = self.spsa.tuning.parameters.iter().zip(self.rounded());
        values.map(|(it, value)| format!("{}={value}", it.key)).collect::<Vec<_>>().join(" ")
    }
}
