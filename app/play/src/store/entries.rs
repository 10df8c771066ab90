//! Games and studies, kept until the user deletes them.
//!
//! A change names the revision that it started from. If another process has changed the entry
//! since, both versions are kept, as two entries.

use std::time::{Duration, SystemTime, UNIX_EPOCH};

use othello_core::{Record, Side};
use othello_formats::local_date;
use othello_host::{Context as _, Host, Result};
use rusqlite::{OptionalExtension, Transaction, params};
use serde::{Deserialize, Serialize};

use super::shelved::Base;
use super::{Shelved, Slot, Store, reviews, since_1970};
use crate::live::StoredRecord;
use crate::live::plan::Mode;
use crate::work::lock;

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

impl Conflict {
    pub fn text(self) -> &'static str {
        match self {
            Self::Forked => "Another window changed this too: both versions are in My games",
            Self::Restored => "Another window deleted this: yours is back in My games",
            Self::Gone => "Another window deleted this: it has left My games",
            Self::Spared => "Another window has changed this: its version stays in My games",
        }
    }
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
    #[serde(default)]
    pub result: Option<String>,
    /// The day on which it was played, as far as that is known.
    #[serde(default)]
    pub date: String,
    #[serde(default)]
    pub event: String,
    /// How many moves have a comment or a mark.
    #[serde(default)]
    pub notes: usize,
    /// The opening's name and every comment, for a search to find.
    #[serde(default)]
    pub words: String,
}

impl Summary {
    pub fn of(record: &Record, mode: Mode) -> Self {
        let notes = record.annotations().flat_map(|(_, it)| [&*it.preface, &it.comment]);
        let words = record.opening().into_iter().chain(notes).filter(|it| !it.is_empty());
        Self {
            game: record.line().game().to_string(),
            mode,
            players: record.players.each_ref().map(|player| player.name.clone()),
            transcript: record.line().transcript(),
            moves: record.move_count(),
            variations: record.variations().len(),
            is_over: record.ending().is_some(),
            result: record.brief_result(),
            date: local_date(record).split(' ').next().unwrap_or_default().to_owned(),
            event: record.event.clone(),
            notes: record.annotations().count(),
            words: words.collect::<Vec<_>>().join(" "),
        }
    }

    pub fn is_anonymous(&self) -> bool {
        self.players == Side::BOTH.map(|side| side.to_string())
    }

    /// Whether it is a game or a study that has not come to an end.
    pub fn is_unfinished(&self) -> bool {
        !self.is_over && self.result.is_none()
    }
}

#[derive(Clone)]
pub struct Listing {
    pub id: i64,
    revision: i64,
    pub changed: SystemTime,
    pub summary: Summary,
    /// Whether its whole main line is.
    pub is_reviewed: bool,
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
    /// Whether it is a study of nothing but moves, which is kept once however often it is made.
    is_bare: bool,
}

impl Columns {
    /// Refuses a record that could not be read back, lest it replace one that can.
    pub fn of(host: &Host, game: &Shelved, changed: SystemTime) -> Result<Self> {
        let Shelved { plan, record, times, .. } = game;
        let stored = StoredRecord::of(host, record, usize::MAX)?;
        stored.read(host).context("its record could not be read back")?;
        let summary = Summary::of(record, plan.mode);
        Ok(Self {
            changed: since_1970(changed).as_millis().try_into()?,
            summary: serde_json::to_string(&summary)?,
            plan: serde_json::to_string(plan)?,
            times: serde_json::to_string(times)?,
            record: serde_json::to_string(&stored)?,
            is_bare: plan.mode == Mode::Study && !record.was_played() && summary.notes == 0,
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

    /// Writes these in place of `base` if nobody else has changed that. It gives the entry's id and
    /// revision.
    fn replace(
        &self,
        db: &Transaction<'_>,
        base: Option<Base>,
    ) -> rusqlite::Result<((i64, i64), Option<Conflict>)> {
        let Some(Base { id, revision, record }) = base else {
            return Ok(((self.insert(db)?, 0), None));
        };
        // Merely opening a game, or running its clock, is no change that another must mind.
        let has_changed = record.as_ref() != Some(&self.record);
        let sql = "SELECT revision, record = ? FROM entries WHERE id = ?";
        let stored =
            db.query_one(sql, params![self.record, id], |row| row.try_into()).optional()?;
        Ok(match (stored, has_changed) {
            (Some((stored, _)), _) if stored == revision => {
                let revision = revision + i64::from(has_changed);
                self.update(db, id, revision)?;
                ((id, revision), None)
            }
            (Some((stored, true)), _) => ((id, stored), None),
            (Some(_), true) => ((self.insert(db)?, 0), Some(Conflict::Forked)),
            (Some(_), false) => ((id, revision), None),
            (None, _) if self.is_bare => ((self.insert(db)?, 0), None),
            (None, true) => ((self.insert(db)?, 0), Some(Conflict::Restored)),
            (None, false) => ((id, revision), Some(Conflict::Gone)),
        })
    }

    /// Removes the other entries that hold exactly this, and have no review.
    fn remove_twins(&self, db: &Transaction<'_>, id: i64) -> rusqlite::Result<()> {
        let sql = "DELETE FROM entries WHERE id != ? AND summary = ? AND record = ?
                   AND NOT EXISTS (SELECT 1 FROM reviews WHERE entry = id)";
        db.execute(sql, params![id, self.summary, self.record]).map(drop)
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
    /// How many entries there are, and how many of those are [unfinished](Summary::is_unfinished).
    pub fn count_entries(&self) -> Result<(u32, u32)> {
        let sql = "SELECT count(*), count(*) FILTER (
                       WHERE NOT summary ->> 'is_over' AND summary ->> 'result' IS NULL
                   ) FROM entries";
        self.read(|db| Ok(db.query_one(sql, [], |row| row.try_into())?))
    }

    /// At most `most` entries, with the one last stored first.
    pub fn list(&self, most: u32) -> Result<Vec<Listing>> {
        self.read(|db| {
            let mut query = db.prepare(
                "SELECT id, revision, changed, summary,
                        EXISTS (SELECT 1 FROM reviews WHERE entry = id AND moves = summary ->> 'transcript')
                 FROM entries ORDER BY changed DESC, id DESC LIMIT ?",
            )?;
            let listings = query.query_and_then([most], |row| {
                let (id, revision, changed, summary, is_reviewed): (_, _, i64, String, _) =
                    row.try_into()?;
                let summary = serde_json::from_str(&summary).with_context(|| place(id))?;
                let changed = UNIX_EPOCH + Duration::from_millis(changed.unsigned_abs());
                Ok(Listing { id, revision, changed, summary, is_reviewed })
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
                    row.context("it has been deleted in another window")?;
                let record = serde_json::from_str::<StoredRecord>(&record)?.read(host)?;
                // As this release writes it, so that only a real change differs.
                let text = serde_json::to_string(&StoredRecord::of(host, &record, usize::MAX)?)?;
                Ok(Shelved {
                    slot: Slot::of(Base { id, revision, record: Some(text) }),
                    plan: serde_json::from_str(&plan)?,
                    times: serde_json::from_str(&times)?,
                    reviews: reviews::read(db, id, &record)?,
                    record,
                })
            };
            Ok(read().with_context(|| place(id))?)
        })
    }

    /// A study of `record`: the entry that holds it already, with the notes and reviews that it has
    /// gained since, or else a new one.
    pub fn find(&self, host: &Host, record: Record) -> Shelved {
        let known = self.with_moves_of(host, &record).find(|entry| entry.covers(&record));
        known.unwrap_or_else(|| Shelved::study(record))
    }

    /// What to tell a user whose `game` is about to be stored beside another version of itself.
    pub fn other_version(&self, host: &Host, game: &Shelved) -> Option<&'static str> {
        let is_new = game.slot.id().is_none() && game.record.was_played();
        let is_same = |other: Shelved| other.record.players == game.record.players;
        (is_new && self.with_moves_of(host, &game.record).any(is_same))
            .then_some("My games has this game with other notes: both versions are kept")
    }

    /// The entries with the main line of `record`, the last changed first.
    fn with_moves_of<'a>(
        &'a self,
        host: &'a Host,
        record: &Record,
    ) -> impl Iterator<Item = Shelved> + use<'a> {
        let sql = "SELECT id FROM entries WHERE summary ->> 'transcript' = ? ORDER BY changed DESC";
        let ids: Result<Vec<i64>> = self.read(|db| {
            let mut query = db.prepare(sql)?;
            let ids = query.query_map([record.line().transcript()], |row| row.get(0))?;
            Ok(ids.collect::<rusqlite::Result<_>>()?)
        });
        // A store that cannot be read is reported when the game is saved.
        ids.into_iter().flatten().filter_map(|id| self.get(host, id).ok())
    }

    /// Stores a game in place of its earlier self, but never in place of another process's work.
    pub(crate) fn put(&self, host: &Host, game: &Shelved) -> Result<Option<Conflict>> {
        let new = Columns::of(host, game, SystemTime::now())?;
        let base = lock(&game.slot.0).clone();
        let ((id, revision), conflict) = self.write(|db| {
            let (entry, conflict) = new.replace(db, base)?;
            if new.is_bare {
                new.remove_twins(db, entry.0)?;
            }
            if conflict != Some(Conflict::Gone) {
                game.reviews.iter().try_for_each(|judged| reviews::write(db, entry.0, judged))?;
            }
            Ok((entry, conflict))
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
