//! Parsers of typed values, which flags and the keys of a tournament's file share.

use std::ops::RangeInclusive;
use std::str::FromStr;

use othello_core::simd::Level;

use super::keys::parse_key;
use crate::{Context as _, Error, Result, ensure};

/// A parser of the numbers in `range`.
pub fn within<T>(range: RangeInclusive<T>) -> impl Fn(&str) -> Result<T> + Clone
where
    T: FromStr + PartialOrd + Clone + std::fmt::Display,
{
    move |text| {
        let number = text.trim().parse().ok().filter(|number| range.contains(number));
        number
            .with_context(|| format!("expected a number from {} to {}", range.start(), range.end()))
    }
}

/// A parser for a flag that takes what the engine's key called `name` takes.
pub fn key<T>(name: &'static str) -> impl Fn(&str) -> Result<T> + Clone
where
    T: FromStr<Err: std::fmt::Display>,
{
    move |text| parse_key(name, text)?.to_string().parse().map_err(Error::invalid)
}

/// Reads a level that this CPU runs.
pub fn simd_level(text: &str) -> Result<Level> {
    let level: Level = text.parse()?;
    ensure!(level.is_supported(), "this CPU lacks {level}; its best is {}", Level::best());
    Ok(level)
}
