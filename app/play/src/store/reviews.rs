//! The reviews of each entry. A line keeps its deepest.

use othello_core::Record;
use othello_host::{Error, Result};
use rusqlite::{Transaction, params};

use super::{Fault, Store};
use crate::live::{Judged, StoredReview};

impl Store {
    /// Adds a review to entry `id`, unless that has been deleted.
    pub(crate) fn add_review(&self, id: i64, judged: &Judged) -> Result<()> {
        self.write(|db| write(db, id, judged))
    }
}

pub(super) fn write(db: &Transaction<'_>, id: i64, judged: &Judged) -> Result<(), Fault> {
    let json = serde_json::to_string(&StoredReview::of(judged)).map_err(Error::from)?;
    db.execute(
        "INSERT INTO reviews SELECT id, ?2, ?3, ?4 FROM entries WHERE id = ?1
         ON CONFLICT DO UPDATE SET level = ?3, review = ?4 WHERE level <= ?3 AND review != ?4",
        params![id, judged.line.transcript(), judged.level, json],
    )?;
    Ok(())
}

/// The reviews of entry `id` whose lines its `record` still has.
pub(super) fn read(db: &Transaction<'_>, id: i64, record: &Record) -> Result<Vec<Judged>, Fault> {
    let mut query = db.prepare("SELECT review FROM reviews WHERE entry = ? ORDER BY rowid")?;
    let mut reviews = Vec::new();
    for json in query.query_map([id], |row| row.get::<_, String>(0))? {
        let stored: StoredReview = serde_json::from_str(&json?).map_err(Error::from)?;
        let judged = stored.read(*record.line().start());
        reviews.extend(judged.ok().filter(|it| record.holds(it.line.moves())));
    }
    Ok(reviews)
}
