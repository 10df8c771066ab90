//! The text that a tab keeps, so that its game outlasts a reload and the server.
//!
//! It comes back from a visitor, so it holds only what a request could say.

use othello_core::Record;
use othello_host::Result;
use othello_host::files::versioned;
use othello_play::live::StoredRecord;
use serde::{Deserialize, Serialize};

use super::catalog::{Catalog, Offer};
use super::request::{LONGEST_MESSAGE, Seats};

const VERSION: u32 = 1;

/// A longer record is kept without its engines' reports, so that it always fits in a message.
const LONGEST_WITH_REPORTS: usize = LONGEST_MESSAGE / 12;

pub struct Saved<'a> {
    pub offer: &'a Offer,
    pub seats: Seats,
    pub record: Record,
    pub original: Option<Record>,
    pub is_paused: bool,
}

#[derive(Serialize, Deserialize)]
struct Stored {
    version: u32,
    seats: Seats,
    record: StoredRecord,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    original: Option<StoredRecord>,
    is_paused: bool,
}

impl<'a> Saved<'a> {
    pub fn text(self) -> Result<String> {
        let Self { offer, seats, record, original, is_paused } = self;
        let stored = |record| StoredRecord::of(&offer.host, record, LONGEST_WITH_REPORTS);
        let (record, original) = (stored(&record)?, original.as_ref().map(stored).transpose()?);
        Ok(serde_json::to_string(&Stored { version: VERSION, seats, record, original, is_paused })?)
    }

    pub fn read(catalog: &'a Catalog, text: &str) -> Result<Self> {
        let Stored { seats, record, original, is_paused, .. } = versioned::parse(text, VERSION)?;
        let read = |record: StoredRecord| record.read(&catalog.first().host);
        let (record, original) = (read(record)?, original.map(read).transpose()?);
        let offer = catalog.game(record.line().game().name())?;
        Ok(Self { offer, seats, record, original, is_paused })
    }
}
