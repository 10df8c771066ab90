//! Another program, timed beside the engines.

use std::process::{Command, Stdio};
use std::time::Instant;

use othello_core::text::printable;
use othello_host::{Context as _, Error, Result, ensure};

use super::tally::Figures;

/// Runs `command` to its end. If it prints its nodes and their rate, as Edax does, its time is
/// taken from those, so that its start-up does not count against it.
pub fn measure(command: &str) -> Result<Figures> {
    let name = printable(command, 200);
    let words = othello_system::words::split(command)
        .map_err(Error::invalid)
        .with_context(|| format!("--peer `{name}`"))?;
    let (program, arguments) = words.split_first().context("--peer needs a command")?;
    let started = Instant::now();
    let output = Command::new(program).args(arguments).stdin(Stdio::null()).output();
    let output = output.with_context(|| format!("cannot run `{name}`"))?;
    let elapsed = started.elapsed().as_secs_f64();
    let complaint = printable(String::from_utf8_lossy(&output.stderr).trim(), 300);
    ensure!(output.status.success(), "`{name}` failed with {}: {complaint}", output.status);

    let text = String::from_utf8_lossy(&output.stdout);
    let (nodes, rate) = (last_number_before(&text, "nodes"), last_number_before(&text, "nodes/s"));
    let seconds = nodes.zip(rate).map_or(elapsed, |(nodes, rate)| nodes as f64 / rate as f64);
    let nodes_per_second =
        nodes.map(|nodes| nodes as f64 / seconds).or(rate.map(|rate| rate as f64));
    Ok(Figures { seconds, nodes, nodes_per_second, ..Figures::default() })
}

fn last_number_before(text: &str, unit: &str) -> Option<u64> {
    let words = text.split(|c: char| c.is_whitespace() || "(),".contains(c));
    let words: Vec<&str> = words.filter(|word| !word.is_empty()).collect();
    let pairs = words.windows(2).rev().filter(|pair| pair[1].trim_end_matches('.') == unit);
    pairs.filter_map(|pair| pair[0].parse().ok()).find(|&number| number > 0)
}
