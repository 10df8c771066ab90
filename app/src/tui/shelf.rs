//! Unfinished games and studies, kept until they are resumed.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::{SystemTime, UNIX_EPOCH};

use anyhow::{Context as _, Result};
use othello_core::{Line, Record};
use serde::{Deserialize, Serialize};

use super::store::{self, Store};
use crate::context::Context;
use crate::games::{self, GameFile};
use crate::live::Times;
use crate::live::plan::Plan;

const MOST_GAMES: usize = 30;

#[derive(Serialize, Deserialize)]
struct Stored {
    name: u64,
    plan: Plan,
    times: Times,
    game: String,
    /// As the `json` exporter writes it.
    record: serde_json::Value,
}

/// A game or a study that can be gone on with.
#[derive(Clone)]
pub struct Shelved {
    /// Names its file.
    pub name: u64,
    pub plan: Plan,
    pub record: Record,
    pub times: Times,
}

impl Shelved {
    pub fn new(plan: Plan, record: Record) -> Self {
        let name = SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default().as_nanos();
        Self { name: name as u64, plan, record, times: Times::default() }
    }
}

/// A folder of games, one a file.
pub struct Shelf(pub Store);

impl Shelf {
    /// Stores a game in place of its earlier self, and drops the oldest games beyond the limit.
    pub fn put(&self, context: &Context, game: Shelved) -> Result<()> {
        let Shelved { name, plan, record, times } = game;
        let game = record.line().game().name().to_owned();
        let record = serde_json::from_str(&games::export(context, "json", &record)?)?;
        let stored = Stored { name, plan, times, game, record };
        store::write(&self.path(name)?, &stored)?;
        for old in self.files().iter().skip(MOST_GAMES) {
            let _ = fs::remove_file(old);
        }
        Ok(())
    }

    /// Forgets a game, if it is here.
    pub fn remove(&self, name: u64) {
        let _ = self.path(name).map(fs::remove_file);
    }

    /// Each game, or why it cannot be read, with the one last stored first.
    pub fn games(&self, context: &Context) -> Vec<Result<Shelved>> {
        let named = |path: &PathBuf| read(path, context).context(path.display().to_string());
        self.files().iter().map(named).collect()
    }

    fn folder(&self) -> Result<PathBuf> {
        self.0.path("unfinished")
    }

    fn path(&self, name: u64) -> Result<PathBuf> {
        Ok(self.folder()?.join(format!("{name}.json")))
    }

    fn files(&self) -> Vec<PathBuf> {
        let entries = self.folder().into_iter().flat_map(fs::read_dir).flatten().flatten();
        let mut files: Vec<_> = entries
            .filter(|entry| entry.path().extension().is_some_and(|it| it == "json"))
            .map(|entry| (entry.metadata().and_then(|it| it.modified()).ok(), entry.path()))
            .collect();
        files.sort();
        files.into_iter().rev().map(|(_, path)| path).collect()
    }
}

fn read(path: &Path, context: &Context) -> Result<Shelved> {
    let Stored { name, plan, times, game, record } = store::read(path)?;
    let context = context.with_game(context.registry.game(&game)?);
    let file = GameFile::of_text(&context, "the record", &record.to_string())?;
    let record = file.plain_errors().game(0)?;
    Ok(Shelved { name, plan, record, times })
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
