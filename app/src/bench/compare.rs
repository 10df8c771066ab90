//! `bench`: engines, thread counts, SIMD levels and a peer, side by side on the same positions.

use std::path::PathBuf;

use clap::value_parser;
use othello_core::simd::Level;
use othello_core::text::printable;
use othello_core::{EngineSpec, Limits, Stop, Turn};
use othello_host::{Context as _, Host, Result, ensure, machine, spec, unless_stopped};
use serde::Serialize;

use super::problems::{self, Problem};
use super::tally::{Figures, Tally};
use crate::args::OverrideArgs;
use crate::progress::Progress;
use crate::{interrupt, output};

pub const EXAMPLES: &str = "\
Examples:
  othello bench                                       The default engine's speed and signature
  othello bench negascout+classic alphabeta+classic --depth 8
  othello bench --scaling --depth 18                  On 1, 2, 4... threads
  othello bench --simd-levels                         With each SIMD level
  othello bench --file hard.obf --depth 15            Score error and share of best moves
  othello bench --file ffo.obf --depth 60 --peer 'edax -solve ffo.obf'";

/// The depth of an engine that has no limit of its own.
const DEFAULT_DEPTH: u32 = 10;

#[derive(clap::Args)]
pub struct Args {
    /// The engines; the default one if none is given
    #[arg(value_name = "SPEC")]
    engines: Vec<String>,
    /// One more engine; may be repeated
    #[arg(long, value_name = "SPEC")]
    engine: Vec<String>,
    /// Search the positions of an OBF file, not the built-in ones
    #[arg(long, value_name = "FILE")]
    file: Option<PathBuf>,
    /// Run each engine on 1, 2, 4... threads, up to the cores
    #[arg(long, conflicts_with = "threads")]
    scaling: bool,
    /// Run each engine with every SIMD level of this CPU
    #[arg(long, conflicts_with = "simd")]
    simd_levels: bool,
    /// Time this command too
    #[arg(long, value_name = "COMMAND")]
    peer: Option<String>,
    /// Run everything N times in turn, and give each one's median
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = value_parser!(u32).range(1..=1000))]
    repeat: u32,
    #[command(flatten)]
    overrides: OverrideArgs,
}

#[derive(Serialize)]
struct Row {
    engine: String,
    threads: Option<usize>,
    simd: Option<Level>,
    #[serde(flatten)]
    figures: Figures,
}

impl Args {
    pub fn run(self, host: &Host) -> Result<()> {
        let mut problems = match &self.file {
            Some(file) => problems::read(host, file)?,
            None => problems::built_in(host.game())?,
        };
        problems.retain(|problem| problem.line.outcome().is_none());
        ensure!(!problems.is_empty(), "the game is over in every position");
        let specs = self.specs(host)?;
        let runs = specs.len() + usize::from(self.peer.is_some());
        let searches = (problems.len() * runs) as u64 * u64::from(self.repeat);
        let (progress, stop) = (Progress::new(0, searches), interrupt::stop_on_signal()?);
        let mut bench = Bench { host, problems: &problems, progress, done: 0, stop };

        // Taking turns spreads a drift in the machine's speed over all of them.
        let mut measured: Vec<Vec<Row>> = (0..runs).map(|_| Vec::new()).collect();
        for _ in 0..self.repeat {
            if let Some(command) = &self.peer {
                let figures = super::peer::measure(command)?;
                measured[0].push(Row {
                    engine: "peer".to_owned(),
                    threads: None,
                    simd: None,
                    figures,
                });
                bench.done += problems.len() as u64;
            }
            for (spec, rows) in specs.iter().zip(&mut measured[runs - specs.len()..]) {
                rows.push(bench.measure(spec).with_context(|| spec::label(&spec.name))?);
            }
        }
        drop(bench);
        let median = |mut rows: Vec<Row>| {
            rows.sort_by(|a, b| a.figures.seconds.total_cmp(&b.figures.seconds));
            rows.swap_remove(rows.len() / 2)
        };
        let rows: Vec<Row> = measured.into_iter().map(median).collect();
        if output::is_json() {
            return rows.iter().try_for_each(|row| Ok(output::line(serde_json::to_string(row)?)?));
        }
        print(&rows)?;
        if let ([spec], [Row { figures: Figures { nodes: Some(nodes), .. }, .. }]) =
            (&specs[..], &rows[..])
            && spec.threads == 1
            && spec.limits.time.is_none()
            && spec.limits.clock.is_none()
        {
            output::line(format_args!("\nsignature {nodes}"))?;
        }
        Ok(())
    }

    fn specs(&self, host: &Host) -> Result<Vec<EngineSpec>> {
        let cores = machine::cores();
        let doubling =
            (0..usize::BITS).map(|it| 1 << it).take_while(|&it| it < cores).chain([cores]);
        let mut texts: Vec<Option<&str>> =
            self.engines.iter().chain(&self.engine).map(|it| Some(it.as_str())).collect();
        texts.resize(texts.len().max(1), None);

        let mut specs = Vec::new();
        for text in texts {
            let mut spec = host.spec_or_default(text)?;
            if text.is_none() {
                // The default engine's limits are for play. Its signature needs a depth.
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
            for (&threads, &simd) in
                threads.iter().flat_map(|it| levels.iter().map(move |level| (it, level)))
            {
                (spec.threads, spec.simd) = (threads, Some(simd));
                specs.push(spec.clone());
            }
        }
        Ok(specs)
    }
}

struct Bench<'a> {
    host: &'a Host,
    problems: &'a [Problem],
    progress: Progress,
    done: u64,
    stop: Stop,
}

impl Bench<'_> {
    fn measure(&mut self, spec: &EngineSpec) -> Result<Row> {
        let mut engine = self.host.engine(spec)?;
        let (mut tally, name) = (Tally::default(), printable(&spec.name, 60));
        for problem in self.problems {
            engine.new_game();
            let turn = Turn::new(&problem.line, spec.limits, 0).stopped_by(&self.stop);
            let report = engine.think(&turn, &mut |_| {})?;
            othello_play::driver::warn_of_caveat(&report);
            tally.add(problem, &report);
            unless_stopped(&self.stop)?;
            self.done += 1;
            self.progress.update(|| (self.done, name.clone()));
        }
        let (threads, simd) = (Some(spec.threads), spec.simd);
        Ok(Row { engine: spec.name.clone(), threads, simd, figures: tally.figures() })
    }
}

/// The table, less the columns that nothing fills. Ratios are to the first row.
fn print(rows: &[Row]) -> Result<()> {
    type Cell = fn(&Row, &Figures) -> Option<String>;
    let columns: [(&str, Cell); 11] = [
        ("engine", |row, _| Some(printable(&row.engine, 60))),
        ("threads", |row, _| Some(row.threads?.to_string())),
        ("simd", |row, _| Some(row.simd?.to_string())),
        ("depth", |row, _| Some(format!("{:.1}", row.figures.mean_depth?))),
        ("nodes", |row, _| Some(row.figures.nodes?.to_string())),
        ("seconds", |row, _| Some(format!("{:.3}", row.figures.seconds))),
        ("Mnodes/s", |row, _| Some(format!("{:.2}", row.figures.nodes_per_second? / 1e6))),
        ("error", |row, _| Some(format!("{:.2}", row.figures.mean_error?))),
        ("best", |row, _| Some(format!("{:.1}%", 100.0 * row.figures.best_share?))),
        ("time", |row, first| Some(format!("{:.2}x", row.figures.seconds / first.seconds))),
        ("nodes/s", |row, first| {
            Some(format!("{:.2}x", row.figures.nodes_per_second? / first.nodes_per_second?))
        }),
    ];
    let shown = columns.len() - if rows.len() == 1 { 2 } else { 0 };
    let first = &rows[0].figures;
    let mut columns = columns[..shown].to_vec();
    columns.retain(|(_, cell)| rows.iter().any(|row| cell(row, first).is_some()));
    let cells = |row| columns.iter().map(move |(_, cell)| cell(row, first).unwrap_or("-".into()));
    let mut table = vec![columns.iter().map(|(title, _)| (*title).to_owned()).collect::<Vec<_>>()];
    table.extend(rows.iter().map(|row| cells(row).collect()));
    Ok(output::aligned(&table, |column| column == 0).try_for_each(output::line)?)
}
