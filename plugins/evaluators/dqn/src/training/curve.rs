//! The learning curve: a point for each round.

use std::fmt;

use serde::{Deserialize, Serialize};

/// What a round learned from.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Stage {
    Labels,
    Dqn,
}

#[derive(Serialize, Deserialize)]
pub struct Point {
    /// The games so far, labelled ones included.
    pub games: u64,
    stage: Stage,
    /// The root mean squared error of the round's minibatches, in discs.
    error: f64,
    /// The results of the test games against the teacher.
    score: f64,
    mean_margin: f64,
}

impl Point {
    pub fn new(games: u64, stage: Stage, errors: &[f32], margins: &[i32]) -> Self {
        let squared = f64::from(errors.iter().sum::<f32>()) / errors.len() as f64;
        let mean = |term: fn(i32) -> i32, unit: usize| {
            f64::from(margins.iter().copied().map(term).sum::<i32>())
                / (unit * margins.len()) as f64
        };
        Self {
            games,
            stage,
            error: (100.0 * squared.sqrt()).round() / 100.0,
            score: mean(|margin| margin.signum() + 1, 2),
            mean_margin: mean(|margin| margin, 1),
        }
    }
}

impl fmt::Display for Point {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { games, error, score, mean_margin, .. } = self;
        let stage = if self.stage == Stage::Labels { "labels" } else { "DQN" };
        write!(f, "{games:>9} games  {stage:<6}  error {error:5.2} discs  ")?;
        let margin = format!("{mean_margin:+.1}");
        let margin = if margin[1..] == *"0.0" { "0.0" } else { &margin };
        write!(f, "against the teacher {:5.1}%, {margin:>5} discs", 100.0 * score)
    }
}

/// Whether `file` begins as [`csv`] writes.
pub fn is_csv(file: &[u8]) -> bool {
    file.starts_with(b"games,stage,error,score,mean_margin")
}

pub fn csv(curve: &[Point]) -> Vec<u8> {
    let mut writer = csv::Writer::from_writer(Vec::new());
    curve.iter().try_for_each(|point| writer.serialize(point)).expect("a point is a row");
    writer.into_inner().expect("memory takes every write")
}
