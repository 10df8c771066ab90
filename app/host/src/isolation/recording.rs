//! A game record in transit.

use std::time::SystemTime;

use othello_core::{Ending, Game, Limits, Line, Move, Player, Record, Report, Result, Setup, Side};
use serde::{Deserialize, Serialize};

#[derive(Serialize, Deserialize)]
pub struct Recording {
    players: [(String, Option<Limits>); 2],
    event: String,
    started: SystemTime,
    start: Setup,
    /// Each with its report and its opening.
    plies: Vec<(Move, Option<Report<Move>>, Option<String>)>,
    /// The side that conceded, with the reason if it forfeited.
    conceded: Option<(Side, Option<String>)>,
}

impl Recording {
    pub fn of(record: &Record) -> Self {
        let plies = record.plies();
        Self {
            players: record.players.clone().map(|player| (player.name, player.limits)),
            event: record.event.clone(),
            started: record.started.max(SystemTime::UNIX_EPOCH),
            start: *record.line().start().setup(),
            plies: plies
                .map(|it| (it.mv, it.report.cloned(), it.opening.map(Into::into)))
                .collect(),
            conceded: match record.ending() {
                Some(Ending::Resigned(loser)) => Some((loser, None)),
                Some(Ending::Forfeited(loser, reason)) => Some((loser, Some(reason))),
                _ => None,
            },
        }
    }

    pub fn record(self, game: Game) -> Result<Record> {
        let players = self.players.map(|(name, limits)| match limits {
            Some(limits) => Player::engine(name, limits),
            None => Player::person(name),
        });
        let mut record = Record::new(Line::new(game.position(&self.start)?), players, self.event);
        record.started = self.started;
        for (mv, report, opening) in self.plies {
            record.play(mv, report)?;
            record.name_last_opening(opening);
        }
        match self.conceded {
            Some((loser, Some(reason))) => record.forfeit(loser, reason),
            Some((loser, None)) => record.resign(loser),
            None => {}
        }
        Ok(record)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_record_arrives_whole() {
        let game = othello_builtin::registry().unwrap().game("othello").unwrap();
        let players = [Player::person("Zoë"), Player::engine("engine", Limits::depth(3))];
        let mut record = Record::new(Line::new(game.start()), players, "A test");
        let mv = game.start().moves()[0];
        record.play(mv, Some(Report::new(mv))).unwrap();
        record.name_last_opening(Some("First".to_owned()));
        record.forfeit(Side::White, "a crash");
        let text = serde_json::to_string(&Recording::of(&record)).unwrap();
        assert_eq!(serde_json::from_str::<Recording>(&text).unwrap().record(game).unwrap(), record);
    }
}
