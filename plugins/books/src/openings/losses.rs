//! Writing the third field of a book file, which `max_loss` reads.

use std::collections::hash_map::Entry;
use std::collections::{HashMap, HashSet};

use othello_board::Othello;
use othello_core::{Move, Position, Result, text};

use super::opening::{GREATEST_LOSS, Opening, Step, is_comment};
use super::verbatim::edit_lines;

/// A move, and all its mirror images.
type Key = (Othello, u8);

/// How many discs each move of a book is worse than the best one.
#[derive(Default)]
pub struct Losses {
    measured: HashMap<Key, f64>,
    /// The lines that were measured, with the losses that they had before.
    outdated: HashSet<Vec<(Key, Option<u64>)>>,
}

impl Losses {
    /// Asks `measure` once for each move of the book `text`, however many lines share the move or a
    /// mirror image of it.
    ///
    /// # Errors
    /// Names the first line that is faulty or on which `measure` fails.
    pub fn measure(
        text: &str,
        mut measure: impl FnMut(&Position, Move) -> Result<f64>,
    ) -> Result<Self> {
        let mut losses = Self::default();
        let mut add = |line| -> Result<()> {
            let steps = Opening::parse(line)?.steps;
            for step in &steps {
                if let Entry::Vacant(entry) = losses.measured.entry(step.canonical()) {
                    entry.insert(measure(&step.position(), step.mv())?);
                }
            }
            losses.outdated.insert(as_written(&steps));
            Ok(())
        };
        for (number, line) in (1..).zip(text.lines()).filter(|(_, line)| !is_comment(line)) {
            add(line).map_err(|it| it.within(format!("line {number}")))?;
        }
        Ok(losses)
    }

    /// The book `file` with these losses, and every other byte as it was. It may have been edited
    /// since it was measured: a line with a fault, a new move or new losses is left alone, and its
    /// number is given.
    ///
    /// # Errors
    /// If the file has bytes that its encoding would not write back.
    pub fn write_into(&self, file: &[u8]) -> Result<(Vec<u8>, Vec<usize>)> {
        let mut left = Vec::new();
        let file = edit_lines(file, |number, line| {
            let tidied = text::tidy(line.into());
            match self.field(&tidied) {
                _ if is_comment(&tidied) => {}
                Some(losses) => return with_third_field(line, &losses),
                None => left.push(number),
            }
            line.to_owned()
        })?;
        Ok((file, left))
    }

    fn field(&self, line: &str) -> Option<String> {
        let steps = Opening::parse(line).ok()?.steps;
        if steps[0].loss.is_some() && !self.outdated.contains(&as_written(&steps)) {
            return None;
        }
        let text = |step: &Step| {
            let loss = self.measured.get(&step.canonical())?;
            let tenths = (10.0 * loss.min(GREATEST_LOSS)).round() as u32;
            Some((f64::from(tenths) / 10.0).to_string())
        };
        Some(steps.iter().map(text).collect::<Option<Vec<_>>>()?.join(" "))
    }
}

fn as_written(steps: &[Step]) -> Vec<(Key, Option<u64>)> {
    steps.iter().map(|step| (step.canonical(), step.loss.map(f64::to_bits))).collect()
}

/// A valid `line`, with `losses` in place of any that it had.
fn with_third_field(line: &str, losses: &str) -> String {
    let (name, rest) = line.split_once('|').unwrap_or_default();
    let fields = rest.split('#').next().unwrap_or_default();
    let (moves, old) = fields.split_once('|').unwrap_or((fields.trim_end(), ""));
    let old = old.split('|').next().unwrap_or_default().trim_end();
    let after = &rest[moves.len()..];
    let after = &after.strip_prefix('|').unwrap_or(after)[old.len()..];
    let indent = &old[..old.len() - old.trim_start().len()];
    format!("{name}|{moves}|{indent}{losses}{after}")
}
