//! The sums of one engine's run over a set of positions.

use othello_core::{Move, Report, Score};
use serde::Serialize;

use super::problems::Problem;

#[derive(Clone, Default)]
pub struct Tally {
    pub nodes: u64,
    pub seconds: f64,
    depth: Mean,
    error: Mean,
    best: Mean,
}

#[derive(Clone, Default)]
struct Mean {
    sum: f64,
    count: u32,
}

impl Mean {
    fn add(&mut self, value: Option<impl Into<f64>>) {
        if let Some(value) = value {
            (self.sum, self.count) = (self.sum + value.into(), self.count + 1);
        }
    }

    fn get(&self) -> Option<f64> {
        (self.count > 0).then(|| self.sum / f64::from(self.count))
    }
}

/// The results of a run. For a peer, only the time may be known.
#[derive(Default, Serialize)]
pub struct Figures {
    pub seconds: f64,
    pub nodes: Option<u64>,
    pub nodes_per_second: Option<f64>,
    pub mean_depth: Option<f64>,
    /// In discs, against the file's answers.
    pub mean_error: Option<f64>,
    /// The share of positions in which a best move was found.
    pub best_share: Option<f64>,
}

impl Tally {
    pub fn add(&mut self, problem: &Problem, report: &Report<Move>) {
        self.nodes += report.nodes;
        self.seconds += report.elapsed.as_secs_f64();
        self.depth.add(Some(report.depth));
        let result = problem.result.filter(|_| matches!(report.score, Score::Discs(_)));
        self.error.add(result.map(|result| (report.score.number() - f64::from(result)).abs()));
        self.best.add(problem.is_best(report.best));
    }

    pub fn figures(&self) -> Figures {
        Figures {
            seconds: self.seconds,
            nodes: Some(self.nodes),
            nodes_per_second: (self.seconds > 0.0).then(|| self.nodes as f64 / self.seconds),
            mean_depth: self.depth.get(),
            mean_error: self.error.get(),
            best_share: self.best.get(),
        }
    }
}
