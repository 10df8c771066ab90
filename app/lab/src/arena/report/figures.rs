//! How figures and names are written.

use othello_core::text::printable;
use othello_play::words::signed;

use super::summary::{Results, parts};
use crate::arena::stats::Estimate;
use crate::arena::store::Manifest;

pub const MISSING: &str = "-";

pub fn record(Results { wins, draws, losses, .. }: Results) -> String {
    format!("+{wins} ={draws} -{losses}")
}

pub fn score_in_words(Results { wins, draws, losses, score, .. }: Results) -> String {
    format!("{}: {wins} won, {draws} drawn, {losses} lost", percent(score))
}

pub fn percent(score: Option<f64>) -> String {
    score.map_or(MISSING.to_owned(), |score| format!("{:.1}%", score * 100.0))
}

pub fn interval(estimate: Option<Estimate>, digits: usize) -> String {
    match parts(estimate).map(|part| part.map(|number| signed(number, digits))) {
        [Some(value), Some(low), Some(high)] => format!("{value} ({low} to {high})"),
        [Some(value), Some(low), None] => format!("{value} ({low} or more)"),
        [Some(value), None, Some(high)] => format!("{value} ({high} or less)"),
        [value, ..] => value.unwrap_or_else(|| MISSING.to_owned()),
    }
}

/// A time with three digits or more, in the unit that suits it.
pub fn duration(seconds: Option<f64>) -> String {
    match seconds {
        None => MISSING.to_owned(),
        Some(seconds @ 1.0..) => format!("{seconds:.2} s"),
        Some(seconds @ 0.01..) => format!("{:.1} ms", seconds * 1e3),
        Some(seconds) => format!("{:.3} ms", seconds * 1e3),
    }
}

/// The name of an engine as it can safely be shown.
pub fn label(name: &str) -> String {
    printable(name, 100)
}

/// The [`label`] of the engine with this index.
pub fn name(manifest: &Manifest, engine: usize) -> String {
    label(&manifest.engines[engine].settings.name)
}

/// The fact that names a run's openings and its seed.
pub fn conditions(manifest: &Manifest) -> (&'static str, String) {
    let Manifest { openings, seed, .. } = manifest;
    ("Openings", printable(&format!("{openings}; seed {seed}"), 1000))
}
