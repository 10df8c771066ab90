//! The result of checking one plugin on one game.

use othello_conformance::Verdict;
use othello_core::{Game, Plugin};
use othello_host::Result;
use othello_host::isolation::messages::Moves;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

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

impl Finding {
    /// One line, and then each fault with the command that meets it `again`.
    pub fn text(&self, subject: &Subject, game: Game, again: &str) -> Result<String> {
        let passed = self.passed.len();
        let (mark, summary) = match (&self.skipped, &self.speed) {
            _ if !self.faults.is_empty() => ("FAILED", String::new()),
            (Some(reason), _) => ("skipped", format!(": {reason}")),
            (_, Some((speed, _))) => ("ok", format!(": {passed} checks, {speed}")),
            _ => ("ok", format!(": {passed} checks")),
        };
        let mut text = format!("{mark:8}{} `{}` on {game}{summary}", subject.kind, subject.name);
        for Fault { check, problem, rule, line } in &self.faults {
            let line = line.line(game)?;
            text += &format!("\n  {check}: {problem}");
            text.extend(rule.iter().map(|rule| format!("\n    rule:      {rule}")));
            text += &format!("\n    position:  {}", line.position());
            if line.has_standard_start() && !line.moves().is_empty() {
                text += &format!("\n    moves:     {}", line.transcript());
            }
            text += &format!("\n    reproduce: {again}");
        }
        text.extend(self.notes.iter().map(|note| format!("\n  note: {note}")));
        Ok(text)
    }

    pub fn json(&self, subject: &Subject, game: Game, again: &str) -> Result<Value> {
        let failures = self.faults.iter().map(|Fault { check, problem, rule, line }| {
            let line = line.line(game)?;
            Ok(json!({
                "check": check,
                "problem": problem,
                "rule": rule,
                "position": line.position().to_string(),
                "moves": line.transcript(),
                "reproduce": again,
            }))
        });
        Ok(json!({
            "kind": subject.kind,
            "name": subject.name,
            "game": subject.game,
            "passed": self.passed,
            "failures": failures.collect::<Result<Vec<Value>>>()?,
            "skipped": self.skipped,
            "notes": self.notes,
            "per_second": self.speed.as_ref().map(|(_, count)| count),
        }))
    }
}
