use std::ops::Range;

use crate::text::printable;

/// A result whose error is this crate's [`Error`].
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Why something could not be done, in words for the user.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A position, move or transcript could not be read.
    #[error(transparent)]
    Parse(#[from] ParseError),
    /// Reading or writing failed.
    #[error(transparent)]
    Io(#[from] std::io::Error),
    /// Anything else.
    #[error("{0}")]
    Other(String),
}

impl Error {
    /// An error that says `message`.
    pub fn new(message: impl Into<String>) -> Self {
        Self::Other(message.into())
    }

    /// The error for a `name` that is no known `noun`. It suggests the nearest of the `valid`
    /// names and lists them all.
    pub fn unknown<'a>(noun: &str, name: &str, valid: impl IntoIterator<Item = &'a str>) -> Self {
        const LEAST_SIMILARITY: f64 = 0.75;
        let valid: Vec<&str> = valid.into_iter().collect();
        let name = printable(name, 60);
        let nearest = valid
            .iter()
            .map(|candidate| (strsim::jaro_winkler(&name.to_lowercase(), candidate), candidate))
            .filter(|(similarity, _)| *similarity > LEAST_SIMILARITY)
            .max_by(|a, b| a.0.total_cmp(&b.0));
        let hint = nearest.map_or(String::new(), |(_, it)| format!("; did you mean `{it}`?"));
        let list = match valid.as_slice() {
            [] => "there are none".to_owned(),
            names => format!("valid: {}", names.join(", ")),
        };
        Self::new(format!("unknown {noun} `{name}`{hint} ({list})"))
    }

    /// This error, led by the thing that it concerns.
    #[must_use]
    pub fn within(self, subject: impl std::fmt::Display) -> Self {
        let message = format!("{subject}: {self}");
        match self {
            Self::Io(cause) => std::io::Error::new(cause.kind(), message).into(),
            _ => Self::new(message),
        }
    }
}

/// A fault at a known place in a text.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{message}")]
#[non_exhaustive]
pub struct ParseError {
    /// What is wrong, and what was expected.
    pub message: String,
    /// The bytes at fault. It is empty where something is missing.
    pub span: Range<usize>,
}

impl ParseError {
    /// A fault at `span`.
    pub fn new(message: impl Into<String>, span: Range<usize>) -> Self {
        Self { message: message.into(), span }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_unknown_name_gets_the_nearest_valid_one() {
        let error = Error::unknown("key", "threds", ["time", "threads"]);
        assert_eq!(
            error.to_string(),
            "unknown key `threds`; did you mean `threads`? (valid: time, threads)"
        );
    }

    #[test]
    fn a_far_name_gets_no_suggestion() {
        let error = Error::unknown("key", "zzz", ["time"]);
        assert_eq!(error.to_string(), "unknown key `zzz` (valid: time)");
    }
}
