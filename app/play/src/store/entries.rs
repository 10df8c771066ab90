//! Games and studies, kept until they are safe elsewhere or the user deletes them.
//!
//! A change names the revision that it started from. If another process has changed the entry
//! since, both versions are kept, as two entries.

use std::sync::{Arc, Mutex};
use std::time::{Duration, SystemTime, UNIX_EPOCH};

use othello_core::Record;
use othello_host::{Context as _, Host, Result};
use rusqlite::{OptionalExtension, Transaction, params};
use serde::{Deserialize, Serialize};

use super::{Store, since_1970};
use crate::driver::Times;
use crate::live::StoredRecord;
use crate::live::plan::{Mode, Plan};
use crate::work::lock;

/// A game or a study that can be gone on with.
#[derive(Clone)]
pub struct Shelved {
    pub slot: Slot,
    pub plan: Plan,
    pub record: Record,
    pub times: Times,
}

impl Shelved {
    pub fn new(plan: Plan, record: Record) -> Self {
        Self { slot: Slot::default(), plan, record, times: Times::default() }
    }
}

/// Which entry a game is stored as, if any. Clones share it, so each save follows on the last.
#[derive(Clone, Default)]
pub struct Slot(Arc<Mutex<Option<Base>>>);

/// An entry as this process last read or wrote it.
#[derive(Clone)]
struct Base {
    id: i64,
    revision: i64,
    /// Unknown if the entry was only listed.
    record: Option<String>,
}

impl Slot {
    fn of(base: Base) -> Self {
        Self(Arc::new(Mutex::new(Some(base))))
    }

    pub fn is_filled(&self) -> bool {
        lock(&self.0).is_some()
    }

    pub(super) fn is(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

/// What came of a change to an entry that another process had got to first.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Conflict {
    /// Both had changed it, so ours is now an entry of its own.
    Forked,
    /// It had been removed, and is back with our change.
    Restored,
    /// It had been removed, and stays so, since we had not changed it.
    Gone,
    /// It had been changed, so we did not remove it.
    Spared,
}

/// What tells an entry from the others. It can be read without the game's plugin.
#[derive(Clone, Serialize, Deserialize)]
pub struct Summary {
    pub game: String,
    pub mode: Mode,
    pub players: [String; 2],
    /// The main line.
    pub transcript: String,
    /// The number of its last move.
    pub moves: usize,
    pub variations: usize,
    pub is_over: bool,
}

#[derive(Clone)]
pub struct Listing {
    pub id: i64,
    revision: i64,
    pub changed: SystemTime,
    pub summary: Summary,
}

impl Listing {
    /// The entry as it was when it was listed.
    pub fn slot(&self) -> Slot {
        Slot::of(Base { id: self.id, revision: self.revision, record: None })
    }
}

/// An entry as it is written.
pub(super) struct Columns {
    changed: i64,
    summary: String,
    plan: String,
    times: String,
    record: String,
}

impl Columns {
    /// Refuses a record that could not be read back, lest it replace one that can.
    pub fn of(host: &Host, game: &Shelved, changed: SystemTime) -> Result<Self> {
        let Shelved { plan, record, times, .. } = game;
        let stored = StoredRecord::of(host, record, usize::MAX)?;
        stored.read(host).context("its record could not be read back")?;
        let summary = Summary {
            game: record.line().game().to_string(),
            mode: plan.mode,
            players: record.players.each_ref().map(|player| player.name.clone()),
            transcript: record.line().transcript(),
            moves: record.plies().filter(|ply| !ply.is_pass()).count(),
            variations: record.variations().len(),
            is_over: record.ending().is_some(),
        };
        Ok(Self {
            changed: since_1970(changed).as_millis().try_into()?,
            summary: serde_json::to_string(&summary)?,
            plan: serde_json::to_string(plan)?,
            times: serde_json::to_string(times)?,
            record: serde_json::to_string(&stored)?,
        })
    }

    pub fn insert(&self, db: &Transaction<'_>) -> rusqlite::Result<i64> {
        db.execute(
            "INSERT INTO entries (revision, changed, summary, plan, times, record)
             VALUES (0, ?, ?, ?, ?, ?)",
            params![self.changed, self.summary, self.plan, self.times, self.record],
        )?;
        Ok(db.last_insert_rowid())
    }

    fn update(&self, db: &Transaction<'_>, id: i64, revision: i64) -> rusqlite::Result<()> {
        db.execute(
            "UPDATE entries SET (revision, changed, summary, plan, times, record)
             = (?, ?, ?, ?, ?, ?) WHERE id = ?",
            params![revision, self.changed, self.summary, self.plan, self.times, self.record, id],
        )?;
        Ok(())
    }
}

impl Store {
    pub fn count_entries(&self) -> Result<u32> {
        self.read(|db| Ok(db.query_one("SELECT count(*) FROM entries", [], |row| row.get(0))?))
    }

    /// At most `most` entries, with the one last stored first.
    pub fn list(&self, most: u32) -> Result<Vec<Listing>> {
        self.read(|db| {
            let mut query = db.prepare(
                "SELECT id, revision, changed, summary FROM entries
                 ORDER BY changed DESC, id DESC LIMIT ?",
            )?;
            let listings = query.query_and_then([most], |row| {
                let (id, revision, changed, summary): (_, _, i64, String) = row.try_into()?;
                let summary = serde_json::from_str(&summary).with_context(|| place(id))?;
                let changed = UNIX_EPOCH + Duration::from_millis(changed.unsigned_abs());
                Ok(Listing { id, revision, changed, summary })
            });
            listings?.collect()
        })
    }

    pub fn get(&self, host: &Host, id: i64) -> Result<Shelved> {
        self.read(|db| {
            let sql = "SELECT revision, plan, times, record FROM entries WHERE id = ?";
            let row = db.query_one(sql, [id], |row| row.try_into()).optional()?;
            let read = || -> Result<Shelved> {
                let (revision, plan, times, record): (_, String, String, String) =
                    row.context("another terminal has finished or deleted it")?;
                let record = serde_json::from_str::<StoredRecord>(&record)?.read(host)?;
                // As this release writes it, so that only a real change differs.
                let text = serde_json::to_string(&StoredRecord::of(host, &record, usize::MAX)?)?;
                Ok(Shelved {
                    slot: Slot::of(Base { id, revision, record: Some(text) }),
                    plan: serde_json::from_str(&plan)?,
                    times: serde_json::from_str(&times)?,
                    record,
                })
            };
            Ok(read().with_context(|| place(id))?)
        })
    }

    /// Stores a game in place of its earlier self, but never in place of another process's work.
    pub(super) fn put(&self, host: &Host, game: &Shelved) -> Result<Option<Conflict>> {
        let new = Columns::of(host, game, SystemTime::now())?;
        let base = lock(&game.slot.0).clone();
        let ((id, revision), conflict) = self.write(|db| {
            let Some(Base { id, revision, record }) = base else {
                return Ok(((new.insert(db)?, 0), None));
            };
            // Merely opening a game, or running its clock, is no change that another must mind.
            let has_changed = record.as_ref() != Some(&new.record);
            Ok(match (revision_of(db, id)?, has_changed) {
                (Some(stored), _) if stored == revision => {
                    let revision = revision + i64::from(has_changed);
                    new.update(db, id, revision)?;
                    ((id, revision), None)
                }
                (Some(_), true) => ((new.insert(db)?, 0), Some(Conflict::Forked)),
                (Some(_), false) => ((id, revision), None),
                (None, true) => ((new.insert(db)?, 0), Some(Conflict::Restored)),
                (None, false) => ((id, revision), Some(Conflict::Gone)),
            })
        })?;
        *lock(&game.slot.0) = Some(Base { id, revision, record: Some(new.record) });
        Ok(conflict)
    }

    /// Removes an entry, unless another process has changed it.
    pub(super) fn remove(&self, slot: &Slot) -> Result<Option<Conflict>> {
        let Some(Base { id, revision, .. }) = lock(&slot.0).clone() else { return Ok(None) };
        let conflict = self.write(|db| {
            db.execute("DELETE FROM entries WHERE id = ? AND revision = ?", [id, revision])?;
            Ok(revision_of(db, id)?.map(|_| Conflict::Spared))
        })?;
        *lock(&slot.0) = None;
        Ok(conflict)
    }
}

fn revision_of(db: &Transaction<'_>, id: i64) -> rusqlite::Result<Option<i64>> {
    db.query_one("SELECT revision FROM entries WHERE id = ?", [id], |row| row.get(0)).optional()
}

fn place(id: i64) -> String {
    format!("entry {id}")
}
