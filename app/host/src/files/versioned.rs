//! JSON objects with a `version` key.

use serde::Deserialize;
use serde::de::DeserializeOwned;

use crate::{Context as _, Result};

/// Reads `text`, unless it has another format version than the `known` one.
pub fn parse<T: DeserializeOwned>(text: &str, known: u32) -> Result<T> {
    #[derive(Deserialize)]
    struct Versioned {
        version: Option<u64>,
    }
    let Versioned { version } = serde_json::from_str(text)?;
    othello_core::version::check(version.context("the format version is missing")?, known)?;
    Ok(serde_json::from_str(text)?)
}
