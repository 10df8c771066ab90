//! Finds the first difference between stored settings and wanted ones.

use othello_core::text::printable;
use othello_host::{Result, ensure};
use serde_json::Value;

/// Fails unless the values are equal. The error gives the path of the difference, below `place`.
pub fn ensure_same(place: &str, old: &Value, new: &Value) -> Result<()> {
    match (old, new) {
        (Value::Object(old_fields), Value::Object(new_fields)) => {
            let mut keys = old_fields.keys().chain(new_fields.keys());
            keys.try_for_each(|key| ensure_same(&format!("{place}.{key}"), &old[key], &new[key]))
        }
        (Value::Array(old), Value::Array(new)) => {
            let (was, is) = (old.len(), new.len());
            ensure!(was == is, "{} was {was} long, not {is}", &place[1..]);
            let mut items = old.iter().zip(new).enumerate();
            items.try_for_each(|(at, (old, new))| ensure_same(&format!("{place}[{at}]"), old, new))
        }
        _ => {
            let [place, was, is] = [place[1..].to_owned(), old.to_string(), new.to_string()]
                .map(|text| printable(&text, 100));
            ensure!(old == new, "{place} was {was}, not {is}");
            Ok(())
        }
    }
}
