//! Pages of tables and charts: a player's summary, a repertoire, and the user's progress.
//!
//! Each is made on another thread as a [`Sheet`], which every front end can draw.

mod progress;
mod repertoire;
mod sheet;
pub mod summary;

use othello_core::{Line, Side};
use othello_host::{Context as _, Result, ensure};
use serde::{Deserialize, Serialize};

pub use self::sheet::{Body, Part, Point, Row, Sheet};
use crate::study::Kit;
use crate::work::{News, Task};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Subject {
    /// The games of the player that the archives' filter names.
    Player,
    Repertoire(Side),
    /// With the name that the user has in games from elsewhere.
    Progress(String),
}

pub struct Overview {
    pub subject: Subject,
    /// It fills in while games are reviewed.
    pub sheet: Sheet,
    pub fault: Option<String>,
    task: Option<Task<Sheet>>,
}

impl Overview {
    pub fn start(kit: &Kit, subject: Subject) -> Result<Self> {
        if subject == Subject::Player {
            ensure!(!kit.archives.paths().is_empty(), "there are no files of games to sum up");
            ensure!(!kit.archives.filter().player.is_empty(), "name the player to sum up");
        }
        let title = match &subject {
            Subject::Player => format!("Summary of {}", kit.archives.filter()),
            Subject::Repertoire(side) => format!("My repertoire as {side}"),
            Subject::Progress(_) => "Progress".to_owned(),
        };
        let sheet = Sheet { title, note: "Reading the games".to_owned(), parts: Vec::new() };
        let (own, wanted, blank) = (kit.clone(), subject.clone(), sheet.clone());
        let task = kit.crew.spawn(move |job| {
            let titled = |sheet| Sheet { title: blank.title.clone(), ..sheet };
            let show = &|sheet| job.report(titled(sheet));
            match wanted {
                Subject::Player => summary::of_archives(&own, &job.stop, show),
                Subject::Repertoire(side) => repertoire::sheet(&own, side, &job.stop),
                Subject::Progress(name) => progress::sheet(&own, &name, &job.stop, show),
            }
            .map(titled)
        });
        Ok(Self { subject, sheet, fault: None, task: Some(task) })
    }

    pub fn is_busy(&self) -> bool {
        self.task.is_some()
    }

    pub fn hear(&mut self) {
        while let Some(news) = Task::hear(&mut self.task) {
            match news {
                News::Progress(sheet) | News::Done(sheet) => self.sheet = sheet,
                News::Failed(cause) => (self.fault, self.sheet.note) = (Some(cause), String::new()),
            }
        }
    }

    /// The line of the row with this `index` among those that have one.
    pub fn line(&self, index: usize) -> Result<&Line> {
        self.sheet.lines().nth(index).context("there is no line to open")
    }
}
