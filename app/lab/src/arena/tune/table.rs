//! The result of tuning, as a table for a config file.

use othello_core::{Choice, EngineSpec, Role, Value};
use othello_host::config::{self, toml_text};
use othello_host::{Host, spec};

use crate::arena::stats::Parameter;

/// The engine's plugins with the tuned `values`. Its limits and other settings were those of the
/// tuning, so they are left out; the options that were held fixed follow as comments.
pub fn text(host: &Host, engine: &EngineSpec, parameters: &[Parameter], values: &[f64]) -> String {
    let line = |key: &str, value: &Value| format!("{key} = {}\n", toml_text(value));
    let limit = host.key_for(engine, Role::Limit);
    let (mut table, mut fixed) = ("[engines.tuned]\n".to_owned(), String::new());
    let is_tuned = |it: &Choice| {
        parameters.iter().any(|tuned| tuned.key.starts_with(&format!("{}.", it.name)))
    };
    let mut engine = engine.clone();
    if !engine.books().any(is_tuned) {
        engine.book = None;
    }
    for (part, choice) in spec::parts(&engine) {
        let prefix = format!("{}.", choice.name);
        table += &line(&part, &Value::Text(choice.name.clone()));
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
