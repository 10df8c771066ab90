//! A game's record inside what a front end stores.

use othello_core::Record;
use othello_host::game_files::{self, GameFile};
use othello_host::{Context as _, Host, Result};
use serde::{Deserialize, Serialize};
use serde_json::Value;

/// As the `json` exporter writes it.
#[derive(Serialize, Deserialize)]
pub struct StoredRecord(Value);

impl StoredRecord {
    /// A record of over `most_bytes` loses its engines' reports.
    pub fn of(host: &Host, record: &Record, most_bytes: usize) -> Result<Self> {
        let text = game_files::export(host, "json", record)?;
        let mut json: Value = serde_json::from_str(&text)?;
        if text.len() > most_bytes {
            json["reports"] = Value::Array(Vec::new());
        }
        Ok(Self(json))
    }

    /// The record, whichever of the host's games it is of.
    pub fn read(&self, host: &Host) -> Result<Record> {
        let game = self.0["game"].as_str().context("the record names no game")?;
        let host = host.with_game(host.registry().game(game)?);
        GameFile::of_text(&host, "the record", &self.0.to_string())?.plain_errors().first()
    }
}
