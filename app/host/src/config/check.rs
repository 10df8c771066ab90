//! The mistakes in a config file that show before its plugins are loaded.

use othello_core::{Error, Value, version};

use super::Setting;
use super::keys::{LIBRARY, engine_keys};
use crate::Result;

const VERSION: u32 = 1;

const KEYS: [&str; 10] = [
    "version",
    "game",
    "default_engine",
    "default_engines",
    "exporters",
    "log_folder",
    "libraries",
    "engines",
    "options",
    "tui",
];

/// Refuses a file of a newer format, before anything else in it can be misread.
pub fn version(settings: &[Setting]) -> Result<()> {
    let Some(setting) = settings.iter().find(|it| it.key() == ["version"]) else { return Ok(()) };
    match *setting.value()? {
        Value::Int(found) => version::check(found, VERSION).map_err(|cause| setting.error(cause)),
        _ => Err(setting.refusal(&format!("{VERSION}, with no quotes"))),
    }
}

/// Checks all that can be known of a setting before the plugins are loaded.
pub fn shape(setting: &Setting) -> Result<()> {
    let is_name_mark = |c: char| c.is_alphanumeric() || matches!(c, '-' | '_' | '.' | ' ');
    let misplaced = |form: &str| Err(setting.key_error(usize::MAX, format!("expected {form}")));
    match setting.key()[..] {
        ["game" | "default_engine" | "log_folder"] | ["default_engines", _] => {
            setting.text().map(drop)
        }
        ["exporters" | "libraries"] => {
            setting.list()?.iter().try_for_each(|item| item.text().map(drop))
        }
        ["engines", name, _, ..] if name.trim().is_empty() || !name.chars().all(is_name_mark) => {
            Err(setting.key_error(1, "an engine's name is made of letters, digits, - and _"))
        }
        ["engines", _, LIBRARY] => setting.text().map(drop),
        ["version"] | ["tui", _] | ["engines", _, _, ..] | ["options", _, _] => Ok(()),
        ["engines", ..] => misplaced("an [engines.NAME] table of keys"),
        ["options", ..] => misplaced("an [options.PLUGIN] table of keys"),
        ["default_engines", ..] => misplaced("default_engines.GAME = \"NAME\""),
        ["tui", ..] => misplaced("a [tui] table of keys"),
        [name, ..] if KEYS.contains(&name) => misplaced(&format!("`{name} = ...`, not a table")),
        _ => Err(setting.key_error(0, unknown_key(setting.key()[0]))),
    }
}

/// An engine's key may have strayed to the top of the file, misspelt or not.
fn unknown_key(name: &str) -> String {
    let engine_keys = engine_keys().iter().map(|option| option.name.as_str());
    let is_near = |key: &&str| strsim::damerau_levenshtein(key, name) <= key.len() / 4;
    match engine_keys.into_iter().find(is_near) {
        Some(key) if key == name => format!("`{key}` belongs under [engines.default]"),
        Some(key) => {
            format!("unknown key `{name}`; did you mean `{key}`, under [engines.default]?")
        }
        None => Error::unknown("key", name, KEYS).to_string(),
    }
}
