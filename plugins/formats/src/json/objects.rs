//! Splits JSON into its games without building them, whether they stand in an array or in a row.

use std::collections::BTreeMap;

use othello_core::Skipped;
use othello_core::text::{printable, span_of};
use serde::Deserialize;
use serde::de::IgnoredAny;
use serde_json::Value;

use crate::fault;

/// Whether `text` is JSON with `keys` in one of its first two objects: the first may be damaged.
pub fn have(text: &str, keys: &[&str]) -> bool {
    let has_keys = |object| {
        let found = serde_json::from_str::<BTreeMap<String, IgnoredAny>>(object);
        found.is_ok_and(|found| keys.iter().all(|&key| found.contains_key(key)))
    };
    begins_as_json(text) && split(text).take(2).flatten().any(has_keys)
}

/// Whether `text` is JSON whose first objects cannot be read.
pub fn are_broken(text: &str) -> bool {
    begins_as_json(text) && split(text).take(2).all(|object| object.is_err())
}

/// A brace alone could open a comment of PGN or PDN.
pub fn begins_as_json(text: &str) -> bool {
    let rest = text.trim_start().trim_start_matches('[').trim_start();
    rest.strip_prefix('{').is_some_and(|rest| rest.trim_start().starts_with('"'))
}

/// `value` as the value of a tag.
pub fn text(value: &Value) -> String {
    match value {
        Value::Null => String::new(),
        Value::String(text) => text.clone(),
        _ => value.to_string(),
    }
}

/// The text of each game. After faulty syntax, the next begins at a line that starts with `{`.
pub fn split(text: &str) -> impl Iterator<Item = Result<&str, Skipped>> + Send {
    let mut rest = text;
    std::iter::from_fn(move || {
        rest = rest.trim_start_matches(|c: char| c.is_whitespace() || "[],".contains(c));
        let mut values = serde_json::Deserializer::from_str(rest).into_iter::<IgnoredAny>();
        Some(match values.next()? {
            Ok(_) => {
                let object;
                (object, rest) = rest.split_at(values.byte_offset());
                fault::check_size(span_of(text, object)).map(|()| object)
            }
            Err(cause) => {
                let fault = fault(text, rest, &cause);
                // A game that is cut short may show only at the brace of the next.
                let from = rest.floor_char_boundary(offset(rest, &cause).saturating_sub(1));
                rest = rest[from..].find("\n{").map_or("", |next| &rest[from + next..]);
                Err(fault)
            }
        })
    })
}

/// Reads `object`, a slice of `text`.
pub fn parse<'a, T: Deserialize<'a>>(text: &str, object: &'a str) -> Result<T, Skipped> {
    serde_json::from_str(object).map_err(|cause| fault(text, object, &cause))
}

/// A fault in `part` as one in `text`, of which that is a slice.
fn fault(text: &str, part: &str, cause: &serde_json::Error) -> Skipped {
    let (message, at) = (cause.to_string(), span_of(text, part).start + offset(part, cause));
    let message = message.rsplit_once(" at line ").map_or(&*message, |(message, _)| message);
    let reason = if cause.is_eof() { Skipped::CUT_SHORT } else { Skipped::BAD_SYNTAX };
    fault::at(reason, printable(message, 200), at..at)
}

/// The character of `text` at which the parser stopped.
fn offset(text: &str, cause: &serde_json::Error) -> usize {
    let lines_before = text.split_inclusive('\n').take(cause.line().saturating_sub(1));
    let end = lines_before.map(str::len).sum::<usize>() + cause.column();
    text.floor_char_boundary(end.saturating_sub(1))
}
