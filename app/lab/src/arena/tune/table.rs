//! The result of tuning, as a table for a config file.

use othello_core::{EngineSpec, PluginKind, Role, Value};
use othello_host::Host;
use othello_host::config::{self, toml_text};

use crate::arena::stats::Parameter;

/// The engine's plugins with the tuned `values`. Its limits and other settings were those of the
/// tuning, so they are left out; the options that were held fixed follow as comments.
pub fn text(host: &Host, engine: &EngineSpec, parameters: &[Parameter], values: &[f64]) -> String {
    let line = |key: &str, value: &Value| format!("{key} = {}\n", toml_text(value));
    let limit = host.key_for(engine, Role::Limit);
    let (mut table, mut fixed) = ("[engines.tuned]\n".to_owned(), String::new());
    for (kind, choice) in engine.choices() {
        let prefix = format!("{}.", choice.name);
        if kind == PluginKind::Book && !parameters.iter().any(|it| it.key.starts_with(&prefix)) {
            continue;
        }
        table += &line(&kind.to_string(), &Value::Text(choice.name.clone()));
        for (name, value) in
            choice.options.iter().filter(|(name, _)| Some(*name) != limit.as_deref())
        {
            let key = format!("{prefix}{name}");
            if parameters.iter().all(|it| it.key != key) {
                fixed.extend(line(&key, value).lines().map(|line| format!("# {line}\n")));
            }
        }
    }
    if let Some(library) = &engine.library {
        // The config file may be in any folder. A saved run has only the library's hash.
        let library = std::path::absolute(library)
            .ok()
            .filter(|it| it.exists())
            .unwrap_or_else(|| library.clone());
        table += &line(config::LIBRARY, &Value::Text(library.to_string_lossy().into_owned()));
    }
    for (parameter, &value) in parameters.iter().zip(values) {
        let value = if parameter.is_whole { Value::Int(value as i64) } else { Value::Float(value) };
        table += &line(&parameter.key, &value);
    }
    if fixed.is_empty() { table } else { format!("{table}# Held fixed:\n{fixed}") }
}
