//! `othello bench`: engines, thread counts, SIMD levels and a peer, side by side on the same positions.

use std::path::PathBuf;

use clap::value_parser;
use othello_core::text::printable;
use othello_host::{Host, Result};
use othello_lab::bench::{self, Comparison, Figures, Plan, Row};

use crate::args::OverrideArgs;
use crate::progress::Progress;
use crate::{interrupt, output};

const EXAMPLES: &str = "\
Examples:
  othello bench                                       The default engine's speed and signature
  othello bench negascout+classic alphabeta+classic --depth 8
  othello bench --scaling --depth 18                  On 1, 2, 4... threads
  othello bench --simd-levels                         With each SIMD level
  othello bench --file hard.obf --depth 15            Score error and share of best moves
  othello bench --file ffo.obf --depth 60 --peer 'edax -solve ffo.obf'";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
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

impl Args {
    pub fn run(self, host: &Host) -> Result<()> {
        let Self { engines, engine, file, scaling, simd_levels, peer, repeat, overrides } = self;
        let (engines, overrides) = ([engines, engine].concat(), overrides.get());
        let plan = Plan { engines, file, scaling, simd_levels, peer, repeat, overrides };
        let (stop, mut bar) = (interrupt::stop_on_signal()?, None);
        let Comparison { rows, signature } =
            bench::compare(host, &plan, &stop, |done, total, name| {
                let bar = bar.get_or_insert_with(|| Progress::new(done, total));
                bar.update(|| (done, printable(name, 60)));
            })?;
        drop(bar);
        if output::is_json() {
            return rows.iter().try_for_each(|row| Ok(output::line(serde_json::to_string(row)?)?));
        }
        print(&rows)?;
        Ok(signature.map_or(Ok(()), |nodes| output::line(format_args!("\nsignature {nodes}")))?)
    }
}

/// Prints the table, without its empty columns. Ratios are to the first row.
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
