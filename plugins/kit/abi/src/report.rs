//! Reports, to the ABI and back.

use std::time::Duration;

use othello_core::{Candidate, Error, Playable, Report, Result, ScoreKind};

use crate::memory::{Growing, array};
use crate::raw::*;
use crate::storage::Storage;
use crate::values::{Coded, nanoseconds};

impl OthelloReport {
    /// `report`, whose moves are codes, with its arrays in `storage`.
    pub fn of(report: Report<u64>, storage: &mut Storage) -> Self {
        // The ABI has one kind for all scores, so an estimate must not pass for exact.
        let mut kinds = report.candidates.iter().map(|it| report.kind_of(it));
        let kind = kinds.find(|&kind| kind != ScoreKind::Exact).unwrap_or(report.kind);
        let candidates = report.candidates.into_iter().map(|candidate| {
            let raw = OthelloCandidate {
                code: candidate.mv,
                continuation_length: candidate.continuation.len(),
                continuation: storage.array(candidate.continuation),
                score: candidate.score.into(),
                has_visits: candidate.visits.is_some().into(),
                visits: candidate.visits.unwrap_or(0),
                ..OthelloCandidate::empty()
            };
            storage.one(raw)
        });
        let candidates: Vec<_> = candidates.collect();
        Self {
            best: report.best,
            continuation_length: report.continuation.len(),
            continuation: storage.array(report.continuation),
            score: report.score.into(),
            kind: kind.code(),
            depth: report.depth,
            nodes: report.nodes,
            elapsed: nanoseconds(report.elapsed),
            candidate_count: candidates.len(),
            candidates: storage.array(candidates),
            ..Self::empty()
        }
    }

    /// The report of a search on `board`.
    ///
    /// # Errors
    /// Names the first illegal move, wild score or faulty array.
    ///
    /// # Safety
    /// The arrays are as long as the report says.
    pub unsafe fn report<B: Playable>(&self, board: &B) -> Result<Report<B::Move>> {
        let line = |code, first, length| {
            // SAFETY: the caller's promise.
            line(board, code, unsafe { array(first, length, "`continuation`") }?)
        };
        let (best, continuation) = line(self.best, self.continuation, self.continuation_length)?;
        let mut report = Report::new(best);
        report.continuation = continuation;
        report.score = self.score.try_into()?;
        report.kind = ScoreKind::from_code(self.kind)?;
        (report.depth, report.nodes) = (self.depth, self.nodes);
        report.elapsed = Duration::from_nanos(self.elapsed);
        // SAFETY: the caller's promise.
        for &raw in unsafe { array(self.candidates, self.candidate_count, "`candidates`") }? {
            // SAFETY: the same.
            let raw = unsafe { OthelloCandidate::read(raw) }?;
            let (mv, continuation) = line(raw.code, raw.continuation, raw.continuation_length)?;
            let mut candidate = Candidate::new(mv, raw.score.try_into()?);
            candidate.continuation = continuation;
            candidate.visits = (raw.has_visits != 0).then_some(raw.visits);
            report.candidates.push(candidate);
        }
        Ok(report)
    }
}

fn line<B: Playable>(board: &B, code: u64, replies: &[u64]) -> Result<(B::Move, Vec<B::Move>)> {
    let first = legal_move(board, code)?;
    let mut after = board.play(first);
    let replies = replies.iter().map(|&code| {
        let mv = legal_move(&after, code).map_err(|it| it.within("in the line that it expects"))?;
        after = after.play(mv);
        Ok(mv)
    });
    Ok((first, replies.collect::<Result<_>>()?))
}

/// The move numbered `code`.
///
/// # Errors
/// Says that it is not legal on `board`, and what would be.
pub fn legal_move<B: Playable>(board: &B, code: u64) -> Result<B::Move> {
    board.decode(code).ok_or_else(|| {
        // In the games that have a pass, a move is a square.
        let name = match (B::PASS, code) {
            (Some(_), OTHELLO_PASS) => "pass".to_owned(),
            (Some(_), ..OTHELLO_PASS) => B::square_name(code as u8),
            _ => format!("#{code}"),
        };
        let legal: Vec<String> = board.moves().map(|mv| board.move_text(mv)).collect();
        let legal = if legal.is_empty() { "none".to_owned() } else { legal.join(", ") };
        Error::new(format!("illegal move {name} in {} (legal: {legal})", board.position_text()))
    })
}
