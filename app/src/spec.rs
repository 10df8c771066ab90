//! SPEC: a named engine or `SEARCHER[+EVALUATOR]`, then any `,key=value`.

use anyhow::{Context as _, Result};
use othello_core::{Choice, EngineSpec, OptionSpec, PluginKind};

use crate::context::Context;

pub fn parse(context: &Context, text: &str) -> Result<EngineSpec> {
    let mut parts = text.split(',');
    let mut plugins = parts.next().unwrap_or_default().split('+');
    let mut spec = EngineSpec::new(plugins.next().unwrap_or_default());
    spec.evaluator = plugins.next().map(Choice::new);
    spec.name = text.to_owned();
    for setting in parts {
        let (key, value) = setting.split_once('=').context("expected key=value")?;
        set(context, &mut spec, key, value)?;
    }
    Ok(spec)
}

/// The declaration behind a key of a SPEC.
pub fn option(context: &Context, spec: &EngineSpec, key: &str) -> Result<OptionSpec> {
    let searcher = context.registry.find(PluginKind::Searcher, &spec.searcher.name)?;
    Ok(searcher.find_option(key)?.clone())
}

/// Applies one `key=value` of a SPEC.
pub fn set(context: &Context, spec: &mut EngineSpec, key: &str, value: &str) -> Result<()> {
    match key {
        "depth" => spec.limits.depth = Some(value.parse()?),
        "nodes" => spec.limits.nodes = Some(value.parse()?),
        "threads" => spec.threads = value.parse()?,
        "hash" => spec.hash_mib = value.parse()?,
        _ => {
            let value = option(context, spec, key)?.parse(value)?;
            spec.searcher.options.set(key, value);
        }
    }
    Ok(())
}

/// The `[engines.NAME]` table that gives `spec` in a config file.
pub fn config_snippet(spec: &EngineSpec) -> String {
    format!("[engines.{}]\nsearcher = \"{}\"\n", spec.name, spec.searcher.name)
}
