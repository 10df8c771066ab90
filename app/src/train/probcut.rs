//! `train probcut`: how far an evaluator's shallow searches stray from its deep ones.

use std::path::PathBuf;
use std::sync::atomic::{AtomicU64, Ordering};

use othello_core::text::path_text;
use othello_core::value::{DISC, MAX_ESTIMATE};
use othello_core::{
    Choice, Engine, EngineSpec, ErrorModel, Limits, Line, PluginKind, Score, Setup, Stop, Turn,
    Unit, Value, random,
};
use othello_host::{Context as _, Host, Result, ensure, files};
use othello_searchers::{Calibration, Deviation};
use rayon::prelude::*;
use serde_json::json;

use super::selfplay::SelfPlay;
use crate::progress::Progress;
use crate::{interrupt, output};

#[derive(clap::Args)]
pub struct Args {
    /// The engine whose evaluator is measured
    #[arg(long, value_name = "SPEC")]
    engine: Option<String>,
    /// The file to write, for negascout's `error_model` option
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    /// Replace FILE if it exists
    #[arg(long)]
    force: bool,
    /// The positions to search, from 10
    #[arg(long, value_name = "N", default_value_t = 500, value_parser = clap::value_parser!(u64).range(10..=1_000_000))]
    positions: u64,
    /// The nodes to search in each, from 10000
    #[arg(long, value_name = "N", default_value_t = 1_000_000, value_parser = clap::value_parser!(u64).range(10_000..))]
    nodes: u64,
    /// The seed of the games that the positions come from
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
}

impl Args {
    pub fn run(self, host: &Host) -> Result<()> {
        let spec = host.spec_or_default(self.engine.as_deref())?;
        let host = &host.of_engine(&spec)?;
        let evaluator = spec.evaluator_for(host.registry(), host.game())?;
        let mut evaluator =
            evaluator.with_context(|| format!("`{}` has no evaluator", spec.name))?;
        let plugin = host.registry().find(PluginKind::Evaluator, &evaluator.name)?;
        evaluator.options = plugin.complete(&evaluator.options)?;
        let mut engine = full_width(evaluator.clone());
        engine.isolate = spec.isolate;
        let survey = Survey { positions: self.positions, nodes: self.nodes, seed: self.seed };
        let stop = interrupt::stop_on_signal()?;
        let file = path_text(&self.out);
        // A file that cannot be written is found out before the searches.
        let model = files::write_with(&self.out, self.force, |out| {
            let model = survey.run(host, &engine, &stop)?;
            let witnesses = survey.witnesses(host, &engine, &stop)?;
            out.write_all(Calibration::text(model, evaluator, &witnesses).as_bytes())?;
            Ok(model)
        })?;

        let deviation = model.deviation(32, 4, 8);
        Ok(if output::is_json() {
            output::line(json!({ "file": self.out.to_string_lossy(), "weights": model.weights }))
        } else {
            output::line(format_args!(
                "Wrote {file}. In the midgame, depth 4 strays from depth 8 by {deviation:.0} points.\n\
                 To use it, add error_model={file} to the engine."
            ))
        }?)
    }
}

/// A run of searches that measures an evaluator.
#[derive(Clone, Copy)]
pub struct Survey {
    pub positions: u64,
    pub nodes: u64,
    pub seed: u64,
}

impl Survey {
    /// Measures the evaluator of a [`full_width`] engine.
    pub fn run(self, host: &Host, spec: &EngineSpec, stop: &Stop) -> Result<ErrorModel> {
        let (progress, done) = (Progress::new(0, self.positions), AtomicU64::new(0));
        let threads = rayon::current_num_threads();
        let share = |first: u64| {
            let (mut engine, mut found) = (host.engine(spec)?, Vec::new());
            for index in (first..self.positions).step_by(threads) {
                let line = self.line(host, &mut *engine, index, stop)?;
                found.push((index, self.deviations(&mut *engine, &line)?));
                let done = done.fetch_add(1, Ordering::Relaxed) + 1;
                progress.update(|| (done, "positions searched for the error model".to_owned()));
            }
            Ok(found)
        };
        let mut found =
            (0..threads as u64).into_par_iter().map(share).collect::<Result<Vec<_>>>()?.concat();
        // Floats add up differently in another order, which would follow the number of threads.
        found.sort_by_key(|(index, _)| *index);
        let deviations: Vec<Deviation> = found.into_iter().flat_map(|(_, it)| it).collect();
        ensure!(!deviations.is_empty(), "no search went deep enough: raise --nodes");
        Ok(Calibration::fit(&deviations))
    }

    /// A few positions with the evaluator's scores, which tell it from any other.
    fn witnesses(self, host: &Host, spec: &EngineSpec, stop: &Stop) -> Result<Vec<(Setup, i32)>> {
        let mut engine = host.engine(spec)?;
        let witness = |index| {
            let line = self.line(host, &mut *engine, index, stop)?;
            let setup = line.position().setup().with_quiet_plies(0);
            let explanation = engine.explain(&host.game().position(&setup)?)?;
            Ok((setup, explanation.context("no evaluator")?.value))
        };
        (0..8).map(witness).collect()
    }

    /// A game cut off at a random move.
    fn line(self, host: &Host, engine: &mut dyn Engine, index: u64, stop: &Stop) -> Result<Line> {
        let selfplay =
            SelfPlay { game: host.game(), depth: 2, exact: 0, abreast: 1, seed: self.seed, stop };
        let mut line = selfplay.play(engine, index..index + 1)?.swap_remove(0).line;
        let seed = random::derive(!self.seed, index);
        let plies = line.moves().len();
        let length = random::pick(&mut random::generator(seed), plies / 15..plies * 7 / 8);
        line.truncate(length.unwrap_or(0));
        Ok(line)
    }

    fn deviations(self, engine: &mut dyn Engine, line: &Line) -> Result<Vec<Deviation>> {
        let estimate = engine.explain(line.position())?.context("no evaluator")?;
        let mut values = vec![(0, estimate.value)];
        engine.new_game();
        engine.think(
            &Turn::new(line, Limits::nodes(self.nodes), self.seed),
            &mut |report| match (report.score, estimate.unit) {
                (Score::Discs(value), Unit::Discs) if value.abs() < 50 * DISC => {
                    values.push((report.depth, value))
                }
                (Score::Points(value), _) if value.abs() < MAX_ESTIMATE / 2 => {
                    values.push((report.depth, value))
                }
                _ => {}
            },
        )?;
        let moves_left = line.position().moves_left().unwrap_or(ErrorModel::TYPICAL_MOVES_LEFT);
        let pairs =
            values.iter().flat_map(|deep| values.iter().map(move |shallow| (shallow, deep)));
        // These are the pairs that ProbCut compares.
        let deviations = pairs.filter_map(|(&(shallow, guess), &(deep, value))| {
            let is_compared = shallow == 0 || (shallow % 2 == deep % 2 && shallow <= deep / 2 + 1);
            let error = (guess - value) as f32;
            (shallow < deep && is_compared).then_some(Deviation {
                moves_left,
                shallow,
                deep,
                error,
            })
        });
        Ok(deviations.collect())
    }
}

pub fn full_width(evaluator: Choice) -> EngineSpec {
    let mut spec = EngineSpec::new("negascout");
    spec.searcher.options.set("probcut", Value::Flag(false));
    (spec.evaluator, spec.hash_mib) = (Some(evaluator), 16);
    spec
}
