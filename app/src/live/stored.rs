//! A game's record inside what a front end stores.

use anyhow::{Context as _, Result};
use othello_core::Record;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::context::Context;
use crate::games::{self, GameFile};

/// As the `json` exporter writes it.
#[derive(Serialize, Deserialize)]
pub struct StoredRecord(Value);

impl StoredRecord {
    /// A record of over `most_bytes` loses its engines' reports.
    pub fn of(context: &Context, record: &Record, most_bytes: usize) -> Result<Self> {
        let text = games::export(context, "json", record)?;
        let mut json: Value = serde_json::from_str(&text)?;
        if text.len() > most_bytes {
            json["reports"] = Value::Array(Vec::new());
        }
        Ok(Self(json))
    }

    /// The record, whichever of the context's games it is of.
    pub fn read(&self, context: &Context) -> Result<Record> {
        let game = self.0["game"].as_str().context("the record names no game")?;
        let context = context.with_game(context.registry.game(game)?);
        GameFile::of_text(&context, "the record", &self.0.to_string())?.plain_errors().first()
    }
}
