//! The format versions of stored files.

use std::fmt::Display;

use crate::text::printable;
use crate::{Error, Result};

/// Refuses a file whose format version is not the `known` one. Call it before reading the rest,
/// which a newer format may lay out otherwise.
///
/// # Errors
/// Names both versions.
pub fn check(found: impl Display, known: u32) -> Result<()> {
    match printable(&found.to_string(), 20) {
        found if found == known.to_string() => Ok(()),
        found => Err(Error::new(format!(
            "it has format version {found}, but this othello reads only version {known}"
        ))),
    }
}

/// The same for a format of which every version from 1 to the `newest` is read.
///
/// # Errors
/// Names the version found, and those that are read.
pub fn check_up_to(found: impl Into<u64>, newest: u32) -> Result<()> {
    let found = found.into();
    match newest {
        1 => check(found, newest),
        _ if (1..=newest.into()).contains(&found) => Ok(()),
        _ => Err(Error::new(format!(
            "it has format version {found}, but this othello reads only versions 1 to {newest}"
        ))),
    }
}
