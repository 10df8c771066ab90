//! Writing the third field of a book file, which `max_loss` reads.

use std::collections::HashMap;
use std::collections::hash_map::Entry;

use othello_core::{Move, Position, Result};

use crate::opening::{GREATEST_LOSS, Opening, is_comment};

/// The book file `text` with fresh losses on every line, and all else as it was. `measure` says
/// how many discs a move is worse than the best one. It is asked once for each move, however many
/// lines share the move or a mirror image of it.
///
/// # Errors
/// Names the first line that is faulty or on which `measure` fails.
pub fn with_losses(
    text: &str,
    mut measure: impl FnMut(&Position, Move) -> Result<f64>,
) -> Result<String> {
    let mut known = HashMap::new();
    let mut rewrite = |line: &str| -> Result<String> {
        if is_comment(line) {
            return Ok(format!("{line}\n"));
        }
        let mut losses = Vec::new();
        for step in Opening::parse(line)?.steps {
            let loss = match known.entry(step.canonical()) {
                Entry::Occupied(entry) => *entry.get(),
                Entry::Vacant(entry) => *entry.insert(measure(&step.position(), step.mv())?),
            };
            let tenths = (10.0 * loss.min(GREATEST_LOSS)).round() as u32;
            losses.push((f64::from(tenths) / 10.0).to_string());
        }
        let (name, rest) = line.split_once('|').unwrap_or_default();
        let moves = rest.split(['|', '#']).next().unwrap_or_default().trim_end();
        let comment = rest.find('#').map(|at| format!(" {}", &rest[at..])).unwrap_or_default();
        Ok(format!("{name}|{moves}|{}{comment}\n", losses.join(" ")))
    };
    let lines = (1..).zip(text.lines());
    lines
        .map(|(number, line)| rewrite(line).map_err(|it| it.within(format!("line {number}"))))
        .collect()
}
