//! JSON objects with a `version` key.

use serde::Deserialize;
use serde::de::DeserializeOwned;

use crate::{Context as _, Result};

/// Reads `text`, unless its format version is not one from 1 to the `newest`.
pub fn parse<T: DeserializeOwned>(text: &str, newest: u32) -> Result<T> {
    #[derive(Deserialize)]
    struct Versioned {
        version: Option<u64>,
    }
    let Versioned { version } = serde_json::from_str(text)?;
    let version = version.context("the format version is missing")?;
    othello_core::version::check_up_to(version, newest)?;
    Ok(serde_json::from_str(text)?)
}
