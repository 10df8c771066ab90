//! Results as a table, JSON, CSV and a web page.

mod board;
mod chart;
mod contest;
mod csv;
mod duel;
mod entrants;
mod field;
mod figures;
mod html;
mod summary;
mod table;
mod tuning;

use othello_core::text::{path_text, printable, printable_json};
use othello_host::{Result, warn};

use self::chart::Chart;
pub use self::contest::{of_contest, status};
use self::entrants::Profile;
use self::table::Table;
pub use self::tuning::{Tuned, of_tuning};
use super::store::{Folder, Manifest, Replay};
use crate::output;

/// The results of a run, ready for each form.
pub struct Page {
    title: String,
    /// A label and its text.
    facts: Vec<(&'static str, String)>,
    tables: Vec<Table>,
    /// Lines for a config file.
    snippet: Option<String>,
    warnings: Vec<String>,
    /// How many games were counted.
    games: u64,
    json: serde_json::Value,
    /// The header and the rows of results.csv.
    csv: Vec<Vec<String>>,
    /// The same of standings.csv, which tuning lacks.
    standings: Option<Vec<Vec<String>>>,
    /// Only the web page has these.
    charts: Vec<Chart>,
    profiles: Vec<Profile>,
}

impl Page {
    /// Prints the results and saves them. Either goes ahead if the other fails.
    pub fn publish(&self, json: bool, folder: Option<&mut Folder>, run: &Manifest) -> Result<()> {
        let printed = if json { output::line(&self.json) } else { output::line(self.text()) };
        self.warnings.iter().for_each(warn);
        if let Some(folder) = folder {
            self.save(folder, run)?;
            let report = path_text(folder.reports.file("report.html"));
            output::notice(format_args!("report: {report}"));
            folder.reports.ensure_in_place()?;
        }
        Ok(printed?)
    }

    fn save(&self, folder: &mut Folder, run: &Manifest) -> Result<()> {
        let (closed, reports) = (folder.close_journal(), &mut folder.reports);
        reports.write("results.json", printable_json(&format!("{:#}\n", self.json)).as_bytes())?;
        reports.write_with("results.csv", |out| csv::write_rows(out, &self.csv))?;
        match &self.standings {
            Some(rows) => reports.write_with("standings.csv", |out| csv::write_rows(out, rows))?,
            None => reports.remove("standings.csv")?,
        }
        reports.write_with("report.html", |out| html::write(out, self, run))?;
        closed?;
        let replay = Replay::open(&folder.path, run.schedule())?;
        reports.write_with("games.csv", |out| csv::write_games(out, replay, self.games))
    }

    fn text(&self) -> String {
        let facts = self.facts.iter().map(|(label, text)| format!("{label:<9}{text}"));
        let mut parts = vec![self.title.clone(), facts.collect::<Vec<_>>().join("\n")];
        parts.extend(self.tables.iter().map(Table::text));
        parts.extend(self.snippet.iter().map(|it| it.trim_end().to_owned()));
        parts.join("\n\n")
    }
}

/// The name of an engine as it can safely be shown.
fn name(manifest: &Manifest, engine: usize) -> String {
    printable(&manifest.engines[engine].settings.name, 100)
}

/// What a run's games were, whoever played them.
fn conditions(manifest: &Manifest) -> (&'static str, String) {
    let Manifest { openings, seed, .. } = manifest;
    ("Openings", printable(&format!("{openings}; seed {seed}"), 1000))
}
