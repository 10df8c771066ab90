//! Game records, to the ABI and back.

use std::ptr;
use std::time::{Duration, SystemTime};

use othello_core::{Ending, Game, Line, Move, Playable, Player, Record, Result, Side};

use crate::memory::{Growing, slice, text};
use crate::raw::*;
use crate::storage::Storage;
use crate::values::Coded;

impl OthelloRecord {
    /// `record`, with all that it points to in `storage`.
    pub fn of(record: &Record, storage: &mut Storage) -> Self {
        let plies = record.plies().map(|ply| {
            let report = ply.report.map(|it| OthelloReport::of(it.map(Move::code), storage));
            let raw = OthelloPly {
                position: ply.position.setup().into(),
                code: ply.mv.code(),
                number: ply.number,
                report: report.map_or(ptr::null(), |report| storage.one(report)),
                opening: ply.opening.map_or(ptr::null(), |name| storage.text(name)),
                ..OthelloPly::empty()
            };
            storage.one(raw)
        });
        let plies: Vec<_> = plies.collect();
        let (ending, reason) = match record.ending() {
            None => (OTHELLO_ENDING_NONE, ptr::null()),
            Some(Ending::Played(_)) => (OTHELLO_ENDING_PLAYED, ptr::null()),
            Some(Ending::Forfeited(_, why)) => (OTHELLO_ENDING_FORFEITED, storage.text(&why)),
            Some(_) => (OTHELLO_ENDING_RESIGNED, ptr::null()),
        };
        let count = |time: Duration| i64::try_from(time.as_nanos()).unwrap_or(i64::MAX);
        let started = record.started.duration_since(SystemTime::UNIX_EPOCH);
        let players = record.players.each_ref();
        Self {
            event: storage.text(&record.event),
            started: started.map_or_else(|before| -count(before.duration()), count),
            names: players.map(|player| storage.text(&player.name)),
            limits: players.map(|it| it.limits.map_or(ptr::null(), |it| storage.one(it.into()))),
            ply_count: plies.len(),
            plies: storage.array(plies),
            position: record.line().position().setup().into(),
            ending,
            winner: record.ending().and_then(|it| it.winner()).map_or(OTHELLO_NOBODY, Side::code),
            reason,
            ..Self::empty()
        }
    }

    /// The record of a game on `B`.
    ///
    /// # Errors
    /// If it breaks the game's rules.
    ///
    /// # Safety
    /// The pointers are as the header describes them.
    pub unsafe fn record<B: Playable>(&self) -> Result<Record> {
        // SAFETY: the caller's promise.
        unsafe {
            let plies = slice(self.plies, self.ply_count).iter().map(|&it| OthelloPly::read(it));
            let plies = plies.collect::<Result<Vec<_>>>()?;
            let start = plies.first().map_or(self.position, |ply| ply.position);
            let line = Line::new(Game::of::<B>().position(&start.setup())?);
            let player = |side: usize| {
                text(self.names[side]).map(|name| match OthelloLimits::read(self.limits[side]) {
                    Ok(limits) => Player::engine(name, limits.into()),
                    Err(_) => Player::person(name),
                })
            };
            let mut record = Record::new(line, [player(0)?, player(1)?], text(self.event)?);
            let offset = Duration::from_nanos(self.started.unsigned_abs());
            let epoch = SystemTime::UNIX_EPOCH;
            record.started = if self.started < 0 { epoch - offset } else { epoch + offset };

            for ply in plies {
                let board: B = ply.position.board()?;
                // A faulty report is no reason to lose the game.
                let report = OthelloReport::read(ply.report).and_then(|it| it.report(&board)).ok();
                record.play(Move::from_code(ply.code), report.map(|it| it.map(Move::of::<B>)))?;
                record.name_last_opening(Some(text(ply.opening)?).filter(|it| !it.is_empty()));
            }
            match (self.ending, Side::from_code(self.winner)) {
                (OTHELLO_ENDING_RESIGNED, Ok(winner)) => record.resign(!winner),
                (OTHELLO_ENDING_FORFEITED, Ok(winner)) => {
                    record.forfeit(!winner, text(self.reason)?);
                }
                _ => {}
            }
            Ok(record)
        }
    }
}
