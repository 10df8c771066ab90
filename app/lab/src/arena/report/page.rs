//! What the terminal, the JSON, the CSV files and the web page say of a run.

use super::entrants::Profile;
use super::table::Table;

/// The results of a run, ready for each form.
#[derive(Default)]
pub struct Page {
    pub title: String,
    /// A label and its text.
    pub facts: Vec<(&'static str, String)>,
    pub tables: Vec<Table>,
    /// Lines for a config file.
    pub snippet: Option<String>,
    pub warnings: Vec<String>,
    /// Whether no game is left to play.
    pub is_finished: bool,
    /// How many games were counted.
    pub(super) games: u64,
    pub json: serde_json::Value,
    /// The header and the rows of results.csv.
    pub(super) csv: Vec<Vec<String>>,
    /// The same of standings.csv, which tuning lacks.
    pub(super) standings: Option<Vec<Vec<String>>>,
    /// Only the web page has these. The charts are HTML.
    pub(super) charts: Vec<String>,
    pub(super) profiles: Vec<Profile>,
}
