//! A game's record and its reviews inside what a front end stores.

use othello_core::{Line, Position, Record, Score, ScoreKind};
use othello_host::game_files::{self, GameFile};
use othello_host::{Context as _, Host, Result};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::Judged;
use crate::review::{Review, Verdict};

/// As the `json` exporter writes it.
#[derive(Serialize, Deserialize)]
pub struct StoredRecord(Value);

impl StoredRecord {
    /// A record of over `most_bytes` loses its engines' reports.
    pub fn of(host: &Host, record: &Record, most_bytes: usize) -> Result<Self> {
        let text = game_files::export(host, "json", record)?;
        let mut json: Value = serde_json::from_str(&text)?;
        if text.len() > most_bytes {
            json["reports"] = Value::Array(Vec::new());
        }
        Ok(Self(json))
    }

    /// The record, whichever of the host's games it is of.
    pub fn read(&self, host: &Host) -> Result<Record> {
        let game = self.0["game"].as_str().context("the record names no game")?;
        let host = host.with_game(host.registry().game(game)?);
        GameFile::of_text(&host, "the record", &self.0.to_string())?.plain_errors().first()
    }
}

/// A review in its game's notation.
#[derive(Serialize, Deserialize)]
pub struct StoredReview {
    /// The line, with its passes.
    moves: Vec<String>,
    level: u32,
    /// One for each move but the passes.
    verdicts: Vec<StoredVerdict>,
}

#[derive(Serialize, Deserialize)]
struct StoredVerdict {
    /// The best move and its continuation.
    pv: Vec<String>,
    best: Score,
    played: Score,
    loss: f64,
    kind: ScoreKind,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    depth: Option<u32>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    opening: Option<String>,
}

impl StoredReview {
    pub fn of(Judged { line, level, review }: &Judged) -> Self {
        let stored = |it: &Verdict| StoredVerdict {
            pv: line.positions()[it.ply].move_texts(&it.pv()),
            best: it.best_score,
            played: it.played_score,
            loss: it.loss,
            kind: it.kind,
            depth: it.depth,
            opening: it.opening.clone(),
        };
        let verdicts = review.verdicts.iter().map(stored).collect();
        Self { moves: line.start().move_texts(line.moves()), level: *level, verdicts }
    }

    /// The review, in a game that begins at `start`.
    pub fn read(self, start: Position) -> Result<Judged> {
        let replay = |start, texts: &[String]| -> Result<Line> {
            let mut line = Line::new(start);
            texts.iter().try_for_each(|text| line.play_text(text).map(drop))?;
            Ok(line)
        };
        let record = Record::anonymous(replay(start, &self.moves)?);
        let moves = record.plies().enumerate().filter(|(_, ply)| !ply.is_pass());
        let verdicts = moves.zip(self.verdicts).map(|((index, ply), stored)| {
            let StoredVerdict { pv, best: best_score, played, loss, kind, depth, opening } = stored;
            let pv = replay(*ply.position, &pv)?;
            let (&best, continuation) = pv.moves().split_first().unwrap_or((&ply.mv, &[]));
            Ok(Verdict {
                ply: index,
                number: ply.number,
                side: ply.position.side(),
                played: ply.mv,
                best,
                continuation: continuation.to_vec(),
                best_score,
                played_score: played,
                loss,
                kind,
                depth,
                opening,
            })
        });
        let review = Review { verdicts: verdicts.collect::<Result<_>>()? };
        Ok(Judged { line: record.line().clone(), level: self.level, review })
    }
}
