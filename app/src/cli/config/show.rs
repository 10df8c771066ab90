//! `othello config show`.

use othello_core::text::printable;
use othello_core::{EngineSpec, Value};
use othello_host::config::{Setting, toml_text};
use othello_host::{Host, Result, spec};
use serde_json::json;

use crate::args::SetupArgs;
use crate::output;

/// One setting in force.
struct Row {
    /// The name of the table that holds it, which is empty at the top level.
    table: Vec<String>,
    key: String,
    value: serde_json::Value,
    toml: String,
    source: String,
}

impl Row {
    fn new(table: &[&str], key: &str, value: &Value, source: String) -> Self {
        let table = table.iter().map(|&part| part.to_owned()).collect();
        Self { table, key: key.to_owned(), value: json!(value), toml: toml_text(value), source }
    }

    fn of(setting: &Setting) -> Self {
        let mut table: Vec<String> = setting.key().into_iter().map(str::to_owned).collect();
        let key = table.pop().unwrap_or_default();
        Self {
            table,
            key,
            value: json!(setting),
            toml: setting.to_string(),
            source: setting.place(),
        }
    }
}

pub fn run(host: &Host, setup: &SetupArgs) -> Result<()> {
    let mut rows = general_rows(host, setup);
    for name in host.config().engine_names() {
        // An engine for another game is not in force.
        if let Some(spec) = host.named_engine(name) {
            rows.extend(engine_rows(host, name, &spec));
        }
    }
    if output::is_json() {
        for Row { table, key, value, source, .. } in rows {
            let key = [table, vec![key]].concat().join(".");
            output::line(json!({ "key": key, "value": value, "source": source }))?;
        }
        return Ok(());
    }
    for rows in rows.chunk_by(|a, b| a.table == b.table) {
        if !rows[0].table.is_empty() {
            let parts: Vec<String> = rows[0].table.iter().map(|part| key_text(part)).collect();
            output::line(format_args!("\n[{}]", parts.join(".")))?;
        }
        for Row { key, toml, source, .. } in rows {
            let setting = printable(&format!("{key} = {toml}"), usize::MAX);
            output::line(format_args!("{setting:<44} # {source}"))?;
        }
    }
    Ok(())
}

/// Everything but the engines.
fn general_rows(host: &Host, setup: &SetupArgs) -> Vec<Row> {
    let config = &host.config();
    let is_in_force =
        |it: &&Setting| config.get(&it.key()).is_some_and(|top| std::ptr::eq(top, *it));
    let is_plain = |it: &&Setting| !["engines", "libraries", "log_folder"].contains(&it.key()[0]);
    let mut rows: Vec<Row> =
        config.settings().iter().filter(is_plain).filter(is_in_force).map(Row::of).collect();
    if let Some(name) = &setup.game {
        rows.retain(|row| !(row.table.is_empty() && row.key == "game"));
        rows.push(Row::new(&[], "game", &Value::Text(name.clone()), "--game".to_owned()));
    }

    let source = |key| config.get(&[key]).map_or_else(|| "built-in".to_owned(), Setting::place);
    let folder = Value::Text(config.log_folder.to_string_lossy().into_owned());
    rows.push(Row::new(&[], "log_folder", &folder, source("log_folder")));
    let libraries: Vec<_> = host.libraries().paths().map(|path| path.to_string_lossy()).collect();
    let source = match libraries[..] {
        [] => source("libraries"),
        _ => "--plugin, trusted files and the plugin folder together".to_owned(),
    };
    let (key, value) = ("libraries".to_owned(), json!(libraries));
    rows.push(Row { table: Vec::new(), key, toml: value.to_string(), value, source });
    rows.sort_by(|a, b| a.table.cmp(&b.table));
    rows
}

/// An engine as its layers leave it for this game.
fn engine_rows(host: &Host, name: &str, spec: &EngineSpec) -> Vec<Row> {
    let (config, table) = (host.config(), ["engines", name]);
    let own = config.engine_layers(name).concat();
    let source = |key: &str| {
        let (plugin, option) = key.split_once('.').unwrap_or(("", key));
        let gives = |it: &&Setting| it.key()[2..] == [option] || it.key()[2..] == [plugin, option];
        let setting = own.iter().copied().rfind(gives);
        let setting = setting.or_else(|| config.get(&["options", plugin, option]));
        setting.map_or_else(|| "automatic".to_owned(), Setting::place)
    };
    let mut settled = spec.clone();
    settled.threads = host.threads(spec);
    let settings = spec::settings(&settled).into_iter();
    settings.map(|(key, value)| Row::new(&table, &key, &value, source(&key))).collect()
}

/// One part of a key, in quotes if TOML needs them.
fn key_text(part: &str) -> String {
    if part.chars().all(|c| c.is_ascii_alphanumeric() || matches!(c, '-' | '_')) {
        part.to_owned()
    } else {
        toml_text(&Value::Text(part.to_owned()))
    }
}
