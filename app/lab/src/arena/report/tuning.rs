//! The page of a tuning run.

use serde_json::{Map, Value, json};

use super::chart;
use super::figures::{conditions, name};
use super::page::Page;
use super::table::Table;
use crate::arena::stats::{Estimate, History, Parameter};
use crate::arena::store::Manifest;

/// Where a tuning run has got to.
pub struct Tuned<'a> {
    pub parameters: &'a [Parameter],
    pub values: Vec<f64>,
    /// The engine with those values, for a config file.
    pub config: String,
    pub games: u64,
    pub forfeits: u64,
    pub history: &'a History<(u64, Vec<f64>)>,
}

pub fn of_tuning(manifest: &Manifest, tuned: &Tuned<'_>) -> Page {
    let Tuned { parameters, config, games, forfeits, history, .. } = tuned;
    let mut table = Table::new("Values", &["Option", "Start", "Tuned", "Min", "Max", "Step"], 0);
    let (mut values, mut charts) = (Map::new(), Vec::new());
    for (index, (it, &value)) in parameters.iter().zip(&tuned.values).enumerate() {
        let step = format!("{:.3e}", it.step).parse().unwrap_or(it.step);
        let numbers = [it.start, value, it.min, it.max, step].map(|number| number.to_string());
        table.rows.push([it.key.clone()].into_iter().chain(numbers).collect());
        values.insert(
            it.key.clone(),
            if it.is_whole { Value::from(value as i64) } else { value.into() },
        );
        let points = history.iter().map(|(games, values)| (*games, Estimate::exact(values[index])));
        charts.extend(chart::course(&it.key, &Vec::from_iter(points), it.start));
    }
    let mut csv = table.rows.clone();
    csv[0].iter_mut().for_each(|title| title.make_ascii_lowercase());
    let finished = *games == manifest.games;
    Page {
        title: format!("Tuning {} ({})", name(manifest, 0), manifest.game),
        facts: vec![
            ("Games", format!("{games} of {}, {forfeits} forfeited", manifest.games)),
            conditions(manifest),
        ],
        tables: vec![table],
        snippet: Some(config.clone()),
        is_finished: finished,
        games: *games,
        json: json!({
            "finished": finished, "games": games, "forfeits": forfeits, "values": values, "config": config,
        }),
        csv,
        charts,
        ..Page::default()
    }
}
