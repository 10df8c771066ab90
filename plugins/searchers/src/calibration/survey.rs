//! Measures how far an evaluator's shallow searches stray from its deep ones.

use std::sync::atomic::{AtomicU64, Ordering};

use othello_core::value::{DISC, MAX_ESTIMATE};
use othello_core::{
    Choice, Engine, EngineSpec, Error, ErrorModel, Explanation, Lab, Limits, Line, Position,
    Result, Score, SelfPlay, Setup, Turn, Unit, Value, random,
};
use rayon::prelude::*;

use super::fit::{Deviation, fit};

/// A run of searches that measures an evaluator.
#[derive(Clone, Copy)]
pub struct Survey {
    /// The positions to search.
    pub positions: u64,
    /// The nodes to search in each.
    pub nodes: u64,
    /// The seed of the games that the positions come from.
    pub seed: u64,
}

impl Survey {
    /// Measures the evaluator of a [`full_width`] engine.
    pub fn run(self, lab: &dyn Lab, spec: &EngineSpec) -> Result<ErrorModel> {
        let progress =
            |done| lab.progress(done, self.positions, "positions searched for the error model");
        let done = AtomicU64::new(0);
        progress(0);
        let threads = rayon::current_num_threads();
        let share = |first: u64| {
            let (mut engine, mut found) = (lab.engine(spec)?, Vec::new());
            for index in (first..self.positions).step_by(threads) {
                let line = self.line(lab, &mut *engine, index)?;
                found.push((index, self.deviations(&mut *engine, &line)?));
                progress(done.fetch_add(1, Ordering::Relaxed) + 1);
            }
            Ok(found)
        };
        let mut found =
            (0..threads as u64).into_par_iter().map(share).collect::<Result<Vec<_>>>()?.concat();
        // The order of a sum of floats must not depend on the number of threads.
        found.sort_by_key(|(index, _)| *index);
        let deviations: Vec<Deviation> = found.into_iter().flat_map(|(_, it)| it).collect();
        if deviations.is_empty() {
            return Err(Error::new("no search went deep enough: raise --nodes"));
        }
        Ok(fit(&deviations))
    }

    /// A few positions with the evaluator's scores, which tell it from any other.
    pub(super) fn witnesses(self, lab: &dyn Lab, spec: &EngineSpec) -> Result<Vec<(Setup, i32)>> {
        let mut engine = lab.engine(spec)?;
        let witness = |index| {
            let line = self.line(lab, &mut *engine, index)?;
            let setup = line.position().setup().with_quiet_plies(0);
            Ok((setup, evaluate(&mut *engine, &lab.game().position(&setup)?)?.value))
        };
        (0..8).map(witness).collect()
    }

    /// A game cut off at a random move.
    fn line(self, lab: &dyn Lab, engine: &mut dyn Engine, index: u64) -> Result<Line> {
        let plan = SelfPlay::new(2, self.seed);
        let mut line = lab.self_play(engine, plan, index..index + 1)?.swap_remove(0).line;
        let seed = random::derive(!self.seed, index);
        let plies = line.moves().len();
        let length = random::pick(&mut random::generator(seed), plies / 15..plies * 7 / 8);
        line.truncate(length.unwrap_or(0));
        Ok(line)
    }

    fn deviations(self, engine: &mut dyn Engine, line: &Line) -> Result<Vec<Deviation>> {
        let estimate = evaluate(engine, line.position())?;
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

fn evaluate(engine: &mut dyn Engine, position: &Position) -> Result<Explanation> {
    engine.explain(position)?.ok_or_else(|| Error::new("no evaluator"))
}

/// An engine that searches with `evaluator`, and without ProbCut.
pub fn full_width(evaluator: Choice) -> EngineSpec {
    let mut spec = EngineSpec::new("negascout");
    spec.searcher.options.set("probcut", Value::Flag(false));
    (spec.evaluator, spec.hash_mib) = (Some(evaluator), 16);
    spec
}
