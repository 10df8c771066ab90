//! `--param KEY[=MIN..MAX][:STEP]`.

use othello_core::text::printable;
use othello_core::{EngineSpec, OptionType, Value};
use othello_host::config::within;
use othello_host::{Context as _, Host, Result, bail, ensure};

use crate::arena::stats::Parameter;

/// The parameter that `text` makes of an option of `engine`, starting from its present value.
pub fn parse(host: &Host, engine: &EngineSpec, text: &str) -> Result<Parameter> {
    read(host, engine, text).with_context(|| format!("--param `{}`", printable(text, 80)))
}

fn read(host: &Host, engine: &EngineSpec, text: &str) -> Result<Parameter> {
    let split =
        |text, mark| str::split_once(text, mark).map_or((text, None), |it| (it.0, Some(it.1)));
    let (text, step) = split(text, ':');
    let (key, range) = split(text, '=');
    let key = key.trim();
    let option = host.option(engine, key)?;
    let (mut min, mut max, is_whole) = match &option.takes {
        OptionType::Int(range) => (*range.start() as f64, *range.end() as f64, true),
        OptionType::Float(range) => (*range.start(), *range.end(), false),
        takes => bail!("only numbers can be tuned, and this is {takes}"),
    };
    if let Some(range) = range {
        let (low, high) = range.split_once("..").context("expected KEY[=MIN..MAX][:STEP]")?;
        (min, max) = (number(&option.parse(low)?)?, number(&option.parse(high)?)?);
    }
    ensure!(min < max && (max - min).is_finite(), "expected a range MIN..MAX, with MIN below MAX");
    // A smaller probe could round to the same whole number on both sides.
    let least_step = if is_whole { 0.5 } else { (max - min) / 1e6 };
    let step = step.map(within(least_step..=max - min)).transpose().context("wrong step")?;
    let step = step.unwrap_or(((max - min) / 20.0).max(least_step));

    let (full_key, value) = present_value(host, engine, key)?;
    let start = number(&value)?.clamp(min, max);
    Ok(Parameter { key: full_key, start, min, max, step, is_whole })
}

/// The key as `plugin.option`, and its value.
fn present_value(host: &Host, engine: &EngineSpec, key: &str) -> Result<(String, Value)> {
    for (kind, choice) in engine.choices() {
        let options = host.registry().find(kind, &choice.name)?.complete(&choice.options)?;
        let prefix = format!("{}.", choice.name);
        let name = key.strip_prefix(&prefix).unwrap_or(key);
        if let Some(value) = options.get(name) {
            return Ok((prefix + name, value.clone()));
        }
    }
    bail!("only the options of plugins can be tuned: see `othello plugins show NAME`")
}

fn number(value: &Value) -> Result<f64> {
    match *value {
        Value::Int(number) => Ok(number as f64),
        Value::Float(number) => Ok(number),
        _ => bail!("expected a number"),
    }
}
