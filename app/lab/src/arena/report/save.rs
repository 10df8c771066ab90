//! Writing the reports of a run to its folder.

use std::path::PathBuf;

use othello_core::text::printable_json;
use othello_host::Result;

use super::page::Page;
use super::{csv, html};
use crate::arena::store::{Folder, Manifest, Replay};

/// The results of a run. They can be shown even if they could not be saved.
pub struct Report {
    pub page: Page,
    /// The web page, if every report was written.
    pub html: Option<PathBuf>,
    /// An error if a report is missing from the run's folder, or is there under another name.
    pub saved: Result<()>,
}

impl Report {
    /// Saves `page`, if the run has a `folder`.
    pub(in crate::arena) fn new(page: Page, folder: Option<Folder>, run: &Manifest) -> Self {
        let mut html = None;
        let saved = folder.map_or(Ok(()), |mut folder| {
            save(&page, &mut folder, run)?;
            html = Some(folder.reports.file("report.html").to_owned());
            folder.reports.ensure_in_place()
        });
        Self { page, html, saved }
    }
}

fn save(page: &Page, folder: &mut Folder, run: &Manifest) -> Result<()> {
    let (closed, reports) = (folder.close_journal(), &mut folder.reports);
    reports.write("results.json", printable_json(&format!("{:#}\n", page.json)).as_bytes())?;
    reports.write_with("results.csv", |out| csv::write_rows(out, &page.csv))?;
    match &page.standings {
        Some(rows) => reports.write_with("standings.csv", |out| csv::write_rows(out, rows))?,
        None => reports.remove("standings.csv")?,
    }
    reports.write_with("report.html", |out| html::write(out, page, run))?;
    closed?;
    let replay = Replay::open(&folder.path, run.schedule())?;
    reports.write_with("games.csv", |out| csv::write_games(out, replay, page.games))
}
