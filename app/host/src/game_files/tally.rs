//! The account of all that was read and not used.

use std::collections::BTreeMap;

use othello_core::Skipped;
use serde_json::{Value, json};

use super::GameFile;

/// The most faults and doubts, and the most files, that are named one by one.
const MOST_NAMED: usize = 10;

#[derive(Debug, Default)]
pub struct Tally {
    /// How many games were skipped, for each reason.
    skipped: BTreeMap<&'static str, usize>,
    doubts: usize,
    /// The first faults and the first doubts, each with its place.
    named: Vec<String>,
    /// Why the first game was skipped, with its line quoted.
    pub first_fault: Option<crate::Error>,
    /// The files of a folder that hold no game.
    pub files_left_out: Vec<String>,
    /// The games that another file of the folder holds too.
    pub repeats: usize,
    /// The games that a filter did not admit.
    pub filtered: usize,
}

impl Tally {
    /// Notes a fault or a doubt of `file`.
    pub fn add(&mut self, file: &GameFile, skipped: &Skipped) {
        if skipped.is_doubt() {
            return self.doubt(|| file.placed(skipped));
        }
        if self.skipped() < MOST_NAMED {
            self.named.push(format!("skipped: {}", file.placed(skipped)));
        }
        self.first_fault.get_or_insert_with(|| file.quoted(skipped));
        self.skip(skipped.reason, 1);
    }

    pub fn doubt(&mut self, line: impl FnOnce() -> String) {
        if self.doubts < MOST_NAMED {
            self.named.push(line());
        }
        self.doubts += 1;
    }

    pub fn skip(&mut self, reason: &'static str, games: usize) {
        if games > 0 {
            *self.skipped.entry(reason).or_default() += games;
        }
    }

    /// How many games were skipped.
    pub fn skipped(&self) -> usize {
        self.skipped.values().sum()
    }

    /// Whether all that was read has been used.
    pub fn is_empty(&self) -> bool {
        self.skipped.is_empty() && self.doubts == 0 && self.filtered == 0
    }

    /// The faults and doubts by name, and then the counts.
    pub fn lines(&self) -> Vec<String> {
        let mut lines = self.named.clone();
        if self.doubts > MOST_NAMED {
            lines.push(format!("more doubts like these: {}", self.doubts - MOST_NAMED));
        }
        let files = &self.files_left_out;
        if !files.is_empty() {
            let names = files[..files.len().min(MOST_NAMED)].join(", ");
            let more = if files.len() > MOST_NAMED { ", ..." } else { "" };
            lines.push(format!(
                "files left out, with no game in them: {} ({names}{more})",
                files.len()
            ));
        }
        if self.repeats > 0 {
            lines
                .push(format!("games left out, since another file has them too: {}", self.repeats));
        }
        let counts = self.skipped.iter();
        lines.extend(counts.map(|(reason, count)| format!("games skipped for {reason}: {count}")));
        lines
    }

    /// One line for a front end: the first thing that went wrong, and how much more did.
    pub fn summary(&self) -> Option<String> {
        let first = self.lines().into_iter().next()?;
        let has_files = !self.files_left_out.is_empty();
        Some(match self.skipped() + self.doubts + usize::from(has_files) {
            count @ 2.. => format!("{first} (and {} more, which `convert` names)", count - 1),
            _ => first,
        })
    }

    pub fn warn(&self) {
        self.lines().into_iter().for_each(crate::warn);
    }

    /// The counts as JSON, after the number of `games` that were used.
    pub fn json(&self, games: usize) -> Value {
        let mut json = json!({ "games": games, "skipped": self.skipped });
        let others = [
            ("doubts", self.doubts),
            ("files_left_out", self.files_left_out.len()),
            ("repeats", self.repeats),
        ];
        for (key, count) in others.into_iter().filter(|it| it.1 > 0) {
            json[key] = count.into();
        }
        json
    }
}
