//! Unfinished games and studies, kept until they are resumed.

use std::ffi::{OsStr, OsString};
use std::fs;
use std::path::{Path, PathBuf};
use std::time::{SystemTime, UNIX_EPOCH};

use anyhow::{Context as _, Result};
use othello_core::Record;
use serde::{Deserialize, Serialize};

use super::store::{self, Store};
use crate::context::Context;
use crate::live::plan::Plan;
use crate::live::{StoredRecord, Times};

const MOST_GAMES: usize = 30;

#[derive(Serialize, Deserialize)]
struct Stored {
    plan: Plan,
    times: Times,
    record: StoredRecord,
}

/// A game or a study that can be gone on with.
#[derive(Clone)]
pub struct Shelved {
    /// The name of its file.
    pub name: OsString,
    pub plan: Plan,
    pub record: Record,
    pub times: Times,
}

impl Shelved {
    pub fn new(plan: Plan, record: Record) -> Self {
        let now = SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default().as_nanos();
        Self { name: format!("{now}.json").into(), plan, record, times: Times::default() }
    }
}

/// A folder of games, one a file. A file that cannot be read may be a later release's, so it is
/// never replaced or removed.
pub struct Shelf(pub Store);

impl Shelf {
    /// Stores a game in place of its earlier self, and drops the oldest games beyond the limit.
    pub fn put(&self, context: &Context, game: Shelved) -> Result<()> {
        let Shelved { name, plan, record, times } = game;
        let path = self.folder()?.join(name);
        if path.exists() {
            read(&path, context)?;
        }
        let record = StoredRecord::of(context, &record, usize::MAX)?;
        store::write(&path, &Stored { plan, times, record })?;
        self.files().iter().skip(MOST_GAMES).for_each(|old| remove(old, context));
        Ok(())
    }

    /// Forgets a game, if it is here.
    pub fn remove(&self, context: &Context, name: &OsStr) {
        if let Ok(folder) = self.folder() {
            remove(&folder.join(name), context);
        }
    }

    /// Each game, or why it cannot be read, with the one last stored first.
    pub fn games(&self, context: &Context) -> Vec<Result<Shelved>> {
        self.files().iter().map(|path| read(path, context)).collect()
    }

    fn folder(&self) -> Result<PathBuf> {
        self.0.path("unfinished")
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
    let read = || -> Result<Shelved> {
        let Stored { plan, times, record } = store::read(path)?;
        let name = path.file_name().unwrap_or_default().to_owned();
        Ok(Shelved { name, plan, record: record.read(context)?, times })
    };
    read().with_context(|| path.display().to_string())
}

fn remove(path: &Path, context: &Context) {
    if read(path, context).is_ok() {
        let _ = fs::remove_file(path);
    }
}
