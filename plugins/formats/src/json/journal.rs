//! The arena's `games.jsonl`, so that the games of a match can be studied like any others.

use std::borrow::Cow;
use std::num::NonZero;
use std::time::Duration;

use othello_core::{
    Error, Game, Games, Importer, Line, Move, Plugin, Record, Report, Result, Score, ScoreKind,
    Skipped, Source, register,
};
use serde::{Deserialize, Serialize};

use super::played::{Forfeit, Played};
use super::{engines, objects};
use crate::{moves_made, notes, players};

register!(vec![
    Plugin::new("journal", "Reads the games of a match or a tournament")
        .rank(51)
        .importer(None, |_| Ok(Journal)),
]);

#[derive(Deserialize)]
#[serde(expecting = "a game")]
struct Numbered {
    number: u64,
}

/// What the journal keeps of a move's report. It leaves out what is unknown, zero or usual, since a
/// run may have millions of moves.
#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub struct BriefReport {
    #[serde(skip_serializing_if = "Option::is_none")]
    score: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    unit: Option<Cow<'static, str>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    kind: Option<ScoreKind>,
    #[serde(skip_serializing_if = "Option::is_none")]
    depth: Option<NonZero<u32>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    nodes: Option<NonZero<u64>>,
    micros: u64,
}

impl BriefReport {
    /// The brief form of `report`.
    pub fn of(report: &Report<Move>) -> Self {
        let score = Some(report.score).filter(|&score| score != Score::Unknown);
        Self {
            score: score.map(Score::number),
            unit: score.map(|score| score.unit_name().into()),
            kind: Some(report.kind).filter(|&kind| kind != ScoreKind::Heuristic),
            depth: NonZero::new(report.depth),
            nodes: NonZero::new(report.nodes),
            micros: report.elapsed.as_micros() as u64,
        }
    }

    fn read(&self, mv: Move) -> Result<Report<Move>> {
        let mut report = Report::new(mv);
        if let (Some(number), Some(unit)) = (self.score, &self.unit) {
            report.score = engines::score(number, unit)?;
        }
        report.kind = self.kind.unwrap_or(ScoreKind::Heuristic);
        report.depth = self.depth.map_or(0, NonZero::get);
        report.nodes = self.nodes.map_or(0, NonZero::get);
        report.elapsed = Duration::from_micros(self.micros);
        Ok(report)
    }
}

struct Journal;

impl Importer for Journal {
    fn recognises(&self, source: &Source) -> bool {
        let text = source.text();
        objects::have(text, &["number", "black", "white", "moves"])
            && !objects::have(text, &["version"])
    }

    /// Games are saved as they end, and read in the order of their numbers.
    fn import<'a>(&self, game: Game, source: &'a Source) -> Games<'a> {
        let text = source.text();
        let mut objects = objects::split(text);
        let mut numbered = Vec::new();
        let mut in_order = None;
        Box::new(std::iter::from_fn(move || {
            for object in &mut objects {
                match object.and_then(|it| Ok((objects::parse(text, it)?, it))) {
                    Ok((Numbered { number }, object)) => numbered.push((number, object)),
                    Err(fault) => return Some(Err(fault)),
                }
            }
            let in_order = in_order.get_or_insert_with(|| {
                numbered.sort_by_key(|&(number, _)| number);
                std::mem::take(&mut numbered).into_iter()
            });
            let (_, object) = in_order.next()?;
            Some(objects::parse(text, object).and_then(|played| record(game, played)))
        }))
    }
}

fn record(game: Game, played: Played<Vec<BriefReport>>) -> Result<Record, Skipped> {
    let Played { number, black, white, start, moves, forfeit, reports, .. } = played;
    let reports = reports.unwrap_or_default();
    let fault = |reason, cause: Error| Skipped::new(reason, cause.within(format!("game {number}")));
    let mut line = Line::new(super::start(game, start.as_deref())?);
    line.play_transcript(&moves).map_err(|it| fault(Skipped::ILLEGAL_MOVE, it.into()))?;
    let mut record = with_reports(&line, &reports).map_err(|it| fault(Skipped::BAD_SYNTAX, it))?;
    record.players = players([Some(&black), Some(&white)]);
    record.event = format!("Game {number}");
    if let Some(Forfeit { side, reason, .. }) = forfeit {
        record.forfeit(side, notes::short(&reason));
    }
    Ok(record)
}

/// The engines made the last moves of `line`, after its opening, and were not asked to pass.
fn with_reports(line: &Line, reports: &[BriefReport]) -> Result<Record> {
    let opening = moves_made(line).checked_sub(reports.len());
    let opening = opening.ok_or_else(|| Error::new("it has more reports than moves"))?;
    let mut reports = std::iter::repeat_n(None, opening).chain(reports.iter().map(Some));
    let mut record = Record::anonymous(Line::new(*line.start()));
    for (position, &mv) in line.positions().iter().zip(line.moves()) {
        let report = if position.is_pass(mv) { None } else { reports.next().flatten() };
        record.play(mv, report.map(|it| it.read(mv)).transpose()?)?;
    }
    if opening < moves_made(line) {
        crate::imposed::set(&mut record, opening);
    }
    Ok(record)
}
