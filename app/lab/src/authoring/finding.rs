//! The result of checking one plugin on one game.

use othello_conformance::Verdict;
use othello_core::{Game, Plugin};
use othello_host::isolation::messages::Moves;
use serde::{Deserialize, Serialize};

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Subject {
    pub kind: String,
    pub name: String,
    pub game: String,
    /// The names of the plugin's options.
    pub options: Vec<String>,
}

impl Subject {
    pub fn new(plugin: &Plugin, game: Game) -> Self {
        let kind = plugin.kind().map(|kind| kind.to_string()).unwrap_or_default();
        let options = plugin.options.iter().map(|option| option.name.clone()).collect();
        Self { kind, name: plugin.name.clone(), game: game.name().to_owned(), options }
    }
}

#[derive(Default, Serialize, Deserialize)]
pub struct Finding {
    pub passed: Vec<String>,
    pub faults: Vec<Fault>,
    pub skipped: Option<String>,
    /// What is no fault, but worth knowing.
    pub notes: Vec<String>,
    /// In words, and as a count for each second.
    pub speed: Option<(String, f64)>,
}

#[derive(Serialize, Deserialize)]
pub struct Fault {
    pub check: String,
    pub problem: String,
    /// What the program has to do, where the problem does not say.
    pub rule: Option<String>,
    pub line: Moves,
}

impl From<Verdict> for Finding {
    fn from(verdict: Verdict) -> Self {
        let faults = verdict.failures.into_iter().map(|failure| Fault {
            check: failure.check.to_owned(),
            problem: failure.problem,
            rule: None,
            line: Moves::of(&failure.line),
        });
        Self {
            passed: verdict.passed.into_iter().map(str::to_owned).collect(),
            faults: faults.collect(),
            skipped: verdict.skipped,
            notes: Vec::new(),
            speed: verdict.speed.map(|speed| (speed.to_string(), speed.per_second)),
        }
    }
}
