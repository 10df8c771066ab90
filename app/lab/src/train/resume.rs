//! A run goes on only with the flags and the engines that it was started with.

use othello_core::text::printable;
use othello_host::{Result, bail};
use serde_json::Value;

use crate::arena::Entrant;

/// Names the first field of `stored` that differs in `given`, as the flag of that name.
pub fn ensure_same_flags(stored: &str, given: &str) -> Result<()> {
    let (stored, given): (Value, Value) = (stored.parse()?, given.parse()?);
    let mut flags = stored.as_object().into_iter().flatten();
    let Some((flag, value)) = flags.find(|(flag, value)| given[flag] != **value) else {
        return Ok(());
    };
    match (text(value), text(&given[flag])) {
        (Some(was), Some(is)) => bail!("it was started with --{flag} {was}, not {is}"),
        (Some(was), None) => bail!("it was started with --{flag} {was}, not without"),
        (None, is) => bail!("it was started without --{flag}, not with {}", is.unwrap_or_default()),
    }
}

fn text(value: &Value) -> Option<String> {
    Some(match value {
        Value::Null => return None,
        Value::String(text) => printable(text, 200),
        Value::Number(number) if number.is_f64() => (number.as_f64()? as f32).to_string(),
        other => other.to_string(),
    })
}

pub fn ensure_same_engine(stored: &str, given: &str) -> Result<()> {
    serde_json::from_str::<Entrant>(stored)?.ensure_same(&serde_json::from_str(given)?)
}
