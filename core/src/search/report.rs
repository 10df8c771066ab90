use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::{Score, ScoreKind};

/// What a search has found.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Report<M> {
    /// The move to play.
    pub best: M,
    /// The replies that the search expects after it.
    pub continuation: Vec<M>,
    /// The score for the side to move.
    pub score: Score,
    /// How far the score can be trusted.
    pub kind: ScoreKind,
    /// The last depth completed. The move itself is depth 1, and passes do not count.
    pub depth: u32,
    /// The positions visited, on all threads.
    pub nodes: u64,
    /// The time taken. The engine fills it in.
    pub elapsed: Duration,
    /// The moves that have a score of their own: the one played, then the best first.
    pub candidates: Vec<Candidate<M>>,
    /// How the search departed from the limits that it was given, as another program's may.
    pub caveat: Option<String>,
}

/// One move with a score of its own.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Candidate<M> {
    /// The move.
    pub mv: M,
    /// The replies that the search expects after it.
    pub continuation: Vec<M>,
    /// Its score for the side that plays it.
    pub score: Score,
    /// How far its score can be trusted, where that differs from the report's. See [`Report::kind_of`].
    #[serde(default)]
    pub kind: Option<ScoreKind>,
    /// The depth behind its score, where that is a book's and not the report's.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub depth: Option<u32>,
    /// The simulations that began with it, in a search that simulates.
    pub visits: Option<u64>,
}

impl<M: Copy> Candidate<M> {
    /// A move and its score.
    pub fn new(mv: M, score: Score) -> Self {
        Self { mv, continuation: Vec::new(), score, kind: None, depth: None, visits: None }
    }

    /// The move, then its continuation.
    pub fn pv(&self) -> Vec<M> {
        [&[self.mv], &self.continuation[..]].concat()
    }
}

impl<M: Copy> Report<M> {
    /// A report of `best` alone, for the searcher to fill in.
    pub fn new(best: M) -> Self {
        Self {
            best,
            continuation: Vec::new(),
            score: Score::Unknown,
            kind: ScoreKind::Heuristic,
            depth: 0,
            nodes: 0,
            elapsed: Duration::ZERO,
            candidates: Vec::new(),
            caveat: None,
        }
    }

    /// The principal variation: the move, then its continuation.
    pub fn pv(&self) -> Vec<M> {
        [&[self.best], &self.continuation[..]].concat()
    }

    /// How far the score of one of its candidates can be trusted.
    pub fn kind_of(&self, candidate: &Candidate<M>) -> ScoreKind {
        candidate.kind.unwrap_or(self.kind)
    }

    /// Whether its score and that of every candidate are exact.
    pub fn is_solved(&self) -> bool {
        self.kind == ScoreKind::Exact
            && self.candidates.iter().all(|it| self.kind_of(it) == ScoreKind::Exact)
    }

    /// The depth as logs give it, where -1 marks a book move.
    pub fn logged_depth(&self) -> i64 {
        if self.kind == ScoreKind::Book { -1 } else { self.depth.into() }
    }

    /// The same report with its moves in another form.
    pub fn map<N>(&self, convert: impl Fn(M) -> N) -> Report<N> {
        let all = |moves: &[M]| moves.iter().map(|&mv| convert(mv)).collect();
        let candidates = self.candidates.iter().map(|candidate| Candidate {
            mv: convert(candidate.mv),
            continuation: all(&candidate.continuation),
            score: candidate.score,
            kind: candidate.kind,
            depth: candidate.depth,
            visits: candidate.visits,
        });
        Report {
            best: convert(self.best),
            continuation: all(&self.continuation),
            score: self.score,
            kind: self.kind,
            depth: self.depth,
            nodes: self.nodes,
            elapsed: self.elapsed,
            candidates: candidates.collect(),
            caveat: self.caveat.clone(),
        }
    }
}
