//! An engine's limits and reports, with moves in the game's notation and times in seconds.

use std::time::Duration;

use othello_core::value::{DISC, MAX_ESTIMATE};
use othello_core::{
    Candidate, Clock, Error, Limits, Move, Position, Report, Result, Score, ScoreKind,
};
use serde::{Deserialize, Serialize};

/// [`Limits`] as all JSON has them.
#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub struct StoredLimits {
    time: Option<f64>,
    clock: Option<f64>,
    increment: Option<f64>,
    depth: Option<u32>,
    nodes: Option<u64>,
}

impl StoredLimits {
    /// The JSON form of `limits`.
    pub fn of(limits: Limits) -> Self {
        Self {
            time: limits.time.map(|time| time.as_secs_f64()),
            clock: limits.clock.map(|clock| clock.remaining.as_secs_f64()),
            increment: limits.clock.map(|clock| clock.increment.as_secs_f64()),
            depth: limits.depth,
            nodes: limits.nodes,
        }
    }

    pub(super) fn read(&self) -> Result<Limits> {
        let increment = duration(self.increment.unwrap_or_default())?;
        let mut limits = Limits::default();
        limits.time = self.time.map(duration).transpose()?;
        limits.clock = self.clock.map(duration).transpose()?.map(|it| Clock::new(it, increment));
        (limits.depth, limits.nodes) = (self.depth, self.nodes);
        Ok(limits)
    }
}

#[derive(Serialize, Deserialize)]
pub struct StoredReport {
    score: f64,
    unit: String,
    kind: ScoreKind,
    /// -1 for a book move.
    depth: i64,
    nodes: u64,
    seconds: f64,
    pv: Vec<String>,
    #[serde(default)]
    candidates: Vec<StoredCandidate>,
}

#[derive(Serialize, Deserialize)]
struct StoredCandidate {
    score: f64,
    unit: String,
    visits: Option<u64>,
    pv: Vec<String>,
}

impl StoredReport {
    pub fn of(position: &Position, report: &Report<Move>) -> Self {
        let candidate = |candidate: &Candidate<Move>| StoredCandidate {
            score: candidate.score.number(),
            unit: candidate.score.unit_name().to_owned(),
            visits: candidate.visits,
            pv: position.move_texts(&candidate.pv()),
        };
        Self {
            score: report.score.number(),
            unit: report.score.unit_name().to_owned(),
            kind: report.kind,
            depth: report.logged_depth(),
            nodes: report.nodes,
            seconds: report.elapsed.as_secs_f64(),
            pv: position.move_texts(&report.pv()),
            candidates: report
                .candidates
                .iter()
                .map(candidate)
                .filter(|it| !it.pv.is_empty())
                .collect(),
        }
    }

    pub fn read(&self, position: &Position) -> Result<Report<Move>> {
        let (best, continuation) = pv(position, &self.pv)?;
        let mut report = Report::new(best);
        (report.continuation, report.score) = (continuation, score(self.score, &self.unit)?);
        (report.kind, report.nodes) = (self.kind, self.nodes);
        report.depth = self.depth.try_into().unwrap_or(0);
        report.elapsed = duration(self.seconds)?;
        for stored in &self.candidates {
            let (mv, continuation) = pv(position, &stored.pv)?;
            let mut candidate = Candidate::new(mv, score(stored.score, &stored.unit)?);
            (candidate.continuation, candidate.visits) = (continuation, stored.visits);
            report.candidates.push(candidate);
        }
        Ok(report)
    }
}

fn duration(seconds: f64) -> Result<Duration> {
    Duration::try_from_secs_f64(seconds)
        .map_err(|_| Error::new(format!("{seconds:?} is not a number of seconds")))
}

/// The first move of a line, and the rest.
fn pv(start: &Position, texts: &[String]) -> Result<(Move, Vec<Move>)> {
    let (mut position, mut moves) = (*start, Vec::new());
    for text in texts {
        let mv = position.parse_move(text).map_err(|cause| cause.within("`pv`"))?;
        position = position.play(mv).expect("a move that parses is legal");
        moves.push(mv);
    }
    let (&first, rest) = moves.split_first().ok_or_else(|| Error::new("`pv` is empty"))?;
    Ok((first, rest.to_vec()))
}

/// The reverse of [`Score::number`] and [`Score::unit_name`].
pub(super) fn score(number: f64, unit: &str) -> Result<Score> {
    let plies = (Score::WinIn(0).number() - number.abs()) as u32;
    let is_forced =
        (f64::from(MAX_ESTIMATE + 1)..=Score::WinIn(0).number()).contains(&number.abs());
    let forced = if number > 0.0 { Score::WinIn(plies) } else { Score::LossIn(plies) };
    let scores = [
        Score::Unknown,
        if is_forced { forced } else { Score::Points(number as i32) },
        Score::Discs((number * f64::from(DISC)).round() as i32),
        Score::WinRate(number),
        Score::Outcome(number as i8),
    ];
    let found = scores.into_iter().find(|score| score.unit_name() == unit);
    found.ok_or_else(|| Error::unknown("unit", unit, scores.map(Score::unit_name)))
}

#[cfg(test)]
mod tests {
    use othello_board::Othello;
    use othello_core::Game;
    use serde_json::json;

    use super::*;

    #[test]
    fn every_kind_of_score_reads_back() {
        use Score::*;
        for it in [
            Unknown,
            Points(-MAX_ESTIMATE),
            Discs(-29),
            WinRate(0.625),
            WinIn(7),
            LossIn(8),
            Outcome(-1),
        ] {
            assert_eq!(score(it.number(), it.unit_name()).unwrap(), it);
        }
    }

    #[test]
    fn a_book_move_has_the_depth_of_the_logs_and_reads_back() {
        let start = Game::of::<Othello>().start();
        let mut report = Report::new(start.moves()[0]);
        report.kind = ScoreKind::Book;
        let stored = StoredReport::of(&start, &report);
        assert_eq!((stored.depth, stored.read(&start).unwrap().depth), (-1, 0));
    }

    #[test]
    fn a_faulty_report_is_refused_with_its_cause() {
        for (key, value, cause) in [
            ("pv", json!(["f5", "a1"]), "`pv`: "),
            ("pv", json!([]), "`pv` is empty"),
            ("seconds", json!(-1), "-1.0 is not a number of seconds"),
            ("unit", json!("disc"), "did you mean `discs`"),
        ] {
            let mut stored = json!({
                "score": 1, "unit": "discs", "kind": "exact", "depth": 1, "nodes": 1, "seconds": 1, "pv": ["f5"]
            });
            stored[key] = value;
            let stored: StoredReport = serde_json::from_value(stored).unwrap();
            let error = stored.read(&Game::of::<Othello>().start()).unwrap_err().to_string();
            assert!(error.contains(cause), "{error}");
        }
    }
}
