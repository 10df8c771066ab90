//! The text that a tab keeps, so that its game outlasts a reload and the server.
//!
//! It comes back from a visitor, so it holds only what a request could say.

use anyhow::Result;
use othello_core::Record;
use serde::{Deserialize, Serialize};

use super::catalog::{Catalog, Offer};
use super::connection::LONGEST_MESSAGE;
use super::request::Seats;
use crate::games::{self, GameFile};
use crate::versioned;

const VERSION: u32 = 1;

/// A longer record is kept without its engines' reports, so that it always fits in a message.
const LONGEST_WITH_REPORTS: usize = LONGEST_MESSAGE / 3;

pub struct Saved<'a> {
    pub offer: &'a Offer,
    pub seats: Seats,
    pub record: Record,
    pub is_paused: bool,
}

#[derive(Serialize, Deserialize)]
struct Stored {
    version: u32,
    game: String,
    seats: Seats,
    /// As the `json` exporter writes it.
    record: serde_json::Value,
    is_paused: bool,
}

impl<'a> Saved<'a> {
    pub fn text(self) -> Result<String> {
        let Self { offer: Offer { context, .. }, seats, record, is_paused } = self;
        let json = games::export(context, "json", &record)?;
        let mut record: serde_json::Value = serde_json::from_str(&json)?;
        if json.len() > LONGEST_WITH_REPORTS {
            record["reports"] = serde_json::json!([]);
        }
        let game = context.game.name().to_owned();
        Ok(serde_json::to_string(&Stored { version: VERSION, game, seats, record, is_paused })?)
    }

    pub fn read(catalog: &'a Catalog, text: &str) -> Result<Self> {
        let Stored { game, seats, record, is_paused, .. } = versioned::parse(text, VERSION)?;
        let offer = catalog.game(&game)?;
        let file = GameFile::of_text(&offer.context, "the record", &record.to_string())?;
        Ok(Self { offer, seats, record: file.plain_errors().game(0)?, is_paused })
    }
}
