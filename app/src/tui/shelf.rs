//! Unfinished games, kept until they are resumed.

use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::time::{SystemTime, UNIX_EPOCH};

use anyhow::{Context as _, Result, ensure};
use etcetera::BaseStrategy;
use othello_core::{Line, Move, Record, Registry, Report, Setup, text};
use serde::{Deserialize, Serialize};

use super::plan::Plan;

const VERSION: u64 = 1;
const MOST_GAMES: usize = 9;
const LARGEST_FILE: u64 = 16 << 20;

#[derive(Serialize, Deserialize)]
struct Stored {
    version: u64,
    game: String,
    plan: Plan,
    started: SystemTime,
    start: Setup,
    plies: Vec<(Move, Option<Report<Move>>)>,
}

/// An unfinished game.
#[derive(Clone)]
pub struct Shelved {
    pub plan: Plan,
    pub record: Record,
}

/// A folder of unfinished games, one a file.
pub struct Shelf {
    folder: Option<PathBuf>,
}

impl Shelf {
    /// The shelf is the user's own and never the working folder's, because a stored engine can
    /// name a command to run.
    pub fn of_user() -> Self {
        let base = etcetera::choose_base_strategy().ok();
        let state = base.map(|base| base.state_dir().unwrap_or_else(|| base.data_dir()));
        Self { folder: state.map(|state| state.join("othello").join("unfinished")) }
    }

    #[cfg(test)]
    pub fn at(folder: &Path) -> Self {
        Self { folder: Some(folder.to_owned()) }
    }

    /// Stores a game in place of its earlier self, and drops the oldest games beyond the limit.
    pub fn put(&self, plan: &Plan, record: &Record) -> Result<()> {
        let folder = self.folder.as_ref().context("there is no home folder")?;
        let stored = Stored {
            version: VERSION,
            game: record.line().game().name().to_owned(),
            plan: plan.clone(),
            started: record.started,
            start: *record.line().start().setup(),
            plies: record.plies().map(|ply| (ply.mv, ply.report.cloned())).collect(),
        };
        let write = || -> Result<()> {
            fs::create_dir_all(folder)?;
            let mut file = tempfile::NamedTempFile::new_in(folder)?;
            file.write_all(&serde_json::to_vec(&stored)?)?;
            file.persist(folder.join(file_name(record)))?;
            Ok(())
        };
        write().with_context(|| format!("cannot write to {}", folder.display()))?;
        for old in self.files().iter().skip(MOST_GAMES) {
            let _ = fs::remove_file(old);
        }
        Ok(())
    }

    /// Forgets a game, if it is here.
    pub fn remove(&self, record: &Record) {
        if let Some(folder) = &self.folder {
            let _ = fs::remove_file(folder.join(file_name(record)));
        }
    }

    /// Each game, or why it cannot be read, with the one last stored first.
    pub fn games(&self, registry: &Registry) -> Vec<Result<Shelved>> {
        let named = |path: &PathBuf| read(path, registry).context(path.display().to_string());
        self.files().iter().map(named).collect()
    }

    fn files(&self) -> Vec<PathBuf> {
        let entries = self.folder.iter().flat_map(fs::read_dir).flatten().flatten();
        let mut files: Vec<_> = entries
            .filter(|entry| entry.path().extension().is_some_and(|it| it == "json"))
            .map(|entry| (entry.metadata().and_then(|it| it.modified()).ok(), entry.path()))
            .collect();
        files.sort();
        files.into_iter().rev().map(|(_, path)| path).collect()
    }
}

fn file_name(record: &Record) -> String {
    format!("{}.json", record.started.duration_since(UNIX_EPOCH).unwrap_or_default().as_nanos())
}

fn read(path: &Path, registry: &Registry) -> Result<Shelved> {
    let json: serde_json::Value = serde_json::from_str(&text::read_file(path, LARGEST_FILE)?)?;
    let version = json["version"].as_u64().context("the format version is missing")?;
    ensure!(version <= VERSION, "format version {version} needs a newer othello");
    let Stored { game, plan, started, start, plies, .. } = serde_json::from_value(json)?;
    let line = Line::new(registry.game(&game)?.position(&start)?);
    let mut record = Record::new(line, plan.players(), plan.mode.name());
    record.started = started;
    for (mv, report) in plies {
        record.play(mv, report)?;
    }
    Ok(Shelved { plan, record })
}

/// The command that opens `line` with no help from the shelf.
pub fn command_for(line: &Line) -> String {
    let (start, moves) = (format!("--position={}", line.start()), line.transcript());
    let mut words = vec!["othello", "--game", line.game().name()];
    if !line.has_standard_start() {
        words.push(&start);
    }
    shell_words::join(words.into_iter().chain(["--moves", &moves]))
}
