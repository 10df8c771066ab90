//! Engines, thread counts, SIMD levels and a peer, side by side on the same positions.

use std::path::PathBuf;

use othello_core::simd::Level;
use othello_core::{EngineSpec, Limits, Stop, Turn};
use othello_host::spec::{self, Overrides};
use othello_host::{Context as _, Error, Host, Result, ensure, machine, unless_stopped};
use serde::Serialize;

use super::peer;
use super::problems::{self, Problem};
use super::tally::{Figures, Tally};

/// The depth of an engine that has no limit of its own.
const DEFAULT_DEPTH: u32 = 10;

pub struct Plan {
    /// SPECs. The default engine runs if there are none.
    pub engines: Vec<String>,
    /// A file of positions, in place of the built-in ones.
    pub file: Option<PathBuf>,
    /// Whether each engine runs on 1, 2, 4... threads, up to the cores.
    pub scaling: bool,
    /// Whether each engine runs with every SIMD level of this CPU.
    pub simd_levels: bool,
    /// A command to time too.
    pub peer: Option<String>,
    /// How often everything runs. A row is the run with the median time.
    pub repeat: u32,
    pub overrides: Overrides,
}

pub struct Comparison {
    /// The peer's comes first.
    pub rows: Vec<Row>,
    /// The nodes of a lone engine whose search repeats exactly.
    pub signature: Option<u64>,
}

#[derive(Serialize)]
pub struct Row {
    pub engine: String,
    pub threads: Option<usize>,
    pub simd: Option<Level>,
    #[serde(flatten)]
    pub figures: Figures,
}

/// `progress` hears the searches done, their total and the engine's name.
pub fn compare(
    host: &Host,
    plan: &Plan,
    stop: &Stop,
    mut progress: impl FnMut(u64, u64, &str),
) -> Result<Comparison> {
    let mut problems = match &plan.file {
        Some(file) => problems::read(host, file)?,
        None => problems::built_in(host.game())?,
    };
    problems.retain(|problem| problem.line.outcome().is_none());
    ensure!(!problems.is_empty(), "the game is over in every position");
    let specs = plan.specs(host)?;
    let (runs, repeat) = (specs.len() + usize::from(plan.peer.is_some()), plan.repeat.max(1));
    let (mut done, total) = (0, (problems.len() * runs) as u64 * u64::from(repeat));
    progress(done, total, "");

    // Taking turns spreads a drift in the machine's speed over all of them.
    let mut measured: Vec<Vec<Row>> = (0..runs).map(|_| Vec::new()).collect();
    for _ in 0..repeat {
        if let Some(command) = &plan.peer {
            let (engine, figures) = ("peer".to_owned(), peer::measure(command)?);
            measured[0].push(Row { engine, threads: None, simd: None, figures });
            done += problems.len() as u64;
        }
        for (spec, rows) in specs.iter().zip(&mut measured[runs - specs.len()..]) {
            let row = measure(host, spec, &problems, stop, || {
                done += 1;
                progress(done, total, &spec.name);
            });
            rows.push(row.with_context(|| spec::label(&spec.name))?);
        }
    }
    let median = |mut rows: Vec<Row>| {
        rows.sort_by(|a, b| a.figures.seconds.total_cmp(&b.figures.seconds));
        rows.swap_remove(rows.len() / 2)
    };
    let rows: Vec<Row> = measured.into_iter().map(median).collect();
    let EngineSpec { threads, limits, .. } = specs[0];
    let repeats = runs == 1 && threads == 1 && limits.time.is_none() && limits.clock.is_none();
    Ok(Comparison { signature: rows[0].figures.nodes.filter(|_| repeats), rows })
}

fn measure(
    host: &Host,
    spec: &EngineSpec,
    problems: &[Problem],
    stop: &Stop,
    mut count: impl FnMut(),
) -> Result<Row> {
    let (mut engine, mut tally) = (host.engine(spec)?, Tally::default());
    for problem in problems {
        engine.new_game();
        let turn = Turn::new(&problem.line, spec.limits, 0).stopped_by(stop);
        let report = engine.think(&turn, &mut |_| {}).map_err(Error::engine)?;
        othello_play::driver::warn_of_caveat(&report);
        tally.add(problem, &report);
        unless_stopped(stop)?;
        count();
    }
    let (threads, simd) = (Some(spec.threads), spec.simd);
    Ok(Row { engine: spec.name.clone(), threads, simd, figures: tally.figures() })
}

impl Plan {
    fn specs(&self, host: &Host) -> Result<Vec<EngineSpec>> {
        let cores = machine::cores();
        let doubling =
            (0..usize::BITS).map(|it| 1 << it).take_while(|&it| it < cores).chain([cores]);
        let mut texts: Vec<Option<&str>> =
            self.engines.iter().map(|it| Some(it.as_str())).collect();
        if texts.is_empty() {
            texts.push(None);
        }

        let mut specs = Vec::new();
        for text in texts {
            let mut spec = host.spec_or_default(text)?;
            if text.is_none() {
                // The default engine plays by time, but a signature needs a fixed depth.
                spec.limits = Limits::default();
            }
            self.overrides.apply(&mut spec);
            spec.book = None;
            if spec.limits.is_empty() {
                spec.limits = Limits::depth(DEFAULT_DEPTH);
            }
            let threads =
                if self.scaling { doubling.clone().collect() } else { vec![host.threads(&spec)] };
            let levels = if self.simd_levels {
                Level::supported().collect()
            } else {
                vec![spec.simd.unwrap_or_else(Level::best)]
            };
            for threads in threads {
                for &simd in &levels {
                    (spec.threads, spec.simd) = (threads, Some(simd));
                    specs.push(spec.clone());
                }
            }
        }
        Ok(specs)
    }
}
