//! Othello Quest: a game as its server sends it, in JSON.

use std::time::Duration;

use othello_core::{
    Ending, Error, Game, Games, Importer, Line, Record, Report, Side, Skipped, Source, register,
};
use serde::Deserialize;
use serde_json::Value;

use crate::json::objects;
use crate::{date, fault, notes, othello_games, players, reader};

register!(reader("quest", "the games of Othello Quest", &othello_games(), || Quest).rank(52));

struct Quest;

/// The game is the whole object, or the argument of the server's message.
#[derive(Deserialize)]
struct Message {
    args: Option<Vec<Played>>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Played {
    #[serde(default)]
    id: Value,
    #[serde(default)]
    created: Value,
    players: [Person; 2],
    position: Moves,
    final_status: Option<String>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Person {
    name: Option<String>,
    old_r: Option<f64>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Moves {
    /// The moves of a random opening.
    start_pos: Option<String>,
    size: Option<u8>,
    moves: Vec<Turn>,
}

#[derive(Deserialize)]
struct Turn {
    /// The move, or `-` for a pass.
    m: Option<String>,
    /// Its milliseconds.
    t: Option<u64>,
    /// How the game ended, for the side to move: `LOSE:RESIGN`.
    s: Option<String>,
}

impl Importer for Quest {
    fn recognises(&self, source: &Source) -> bool {
        let text = source.text();
        objects::have(text, &["players", "position"])
            || objects::have(text, &["args"]) && text.contains("\"players\"")
    }

    fn import<'a>(&self, game: Game, source: &'a Source) -> Games<'a> {
        let text = source.text();
        let games_of = move |object: Result<&str, Skipped>| {
            let object = object?;
            let Message { args } = objects::parse(text, object)?;
            args.map_or_else(|| objects::parse(text, object).map(|it| vec![it]), Ok)
        };
        Box::new(objects::split(text).flat_map(move |object| match games_of(object) {
            Ok(games) => games.iter().map(|played| record(game, played)).collect(),
            Err(fault) => vec![Err(fault)],
        }))
    }
}

fn record(game: Game, played: &Played) -> Result<Record, Skipped> {
    let Moves { start_pos, size, moves } = &played.position;
    if let Some(size) = size.filter(|&it| it != game.grid().size) {
        return Err(fault::unplaced(Skipped::OTHER_SIZE, format!("its board is {size}x{size}")));
    }
    let mut line = Line::new(game.start());
    line.play_transcript(start_pos.as_deref().unwrap_or_default())
        .map_err(|it| Skipped::new(Skipped::ILLEGAL_MOVE, Error::from(it).within("`startPos`")))?;
    let mut record = Record::anonymous(line.clone());
    crate::imposed::set_all(&mut record);
    let written = moves.iter().filter_map(|turn| Some((turn.m.as_deref()?, turn.t)));
    for ((text, millis), number) in written.filter(|(text, _)| !matches!(*text, "" | "-")).zip(1..)
    {
        let illegal =
            |it: Error| Skipped::new(Skipped::ILLEGAL_MOVE, it.within(format!("move {number}")));
        let mut report = Report::new(line.play_text(text).map_err(illegal)?);
        report.elapsed = Duration::from_millis(millis.unwrap_or(0));
        record.pass_if_forced();
        record.play(report.best, millis.map(|_| report)).map_err(illegal)?;
    }
    record.pass_if_forced();
    record.players = players(played.players.each_ref().map(|it| it.name.as_deref()));
    date::read(&mut record, &objects::text(&played.created));
    for (side, person) in Side::BOTH.into_iter().zip(&played.players) {
        let rating = person.old_r.map(|it| format!("{it:.0}")).unwrap_or_default();
        notes::tag(&mut record, &format!("{side}Elo"), &rating);
    }
    notes::tag(&mut record, "GameId", &objects::text(&played.id));
    let status = moves.iter().find_map(|turn| turn.s.as_ref()).or(played.final_status.as_ref());
    if let Some(status) = status {
        conclude(&mut record, status);
    }
    Ok(record)
}

fn conclude(record: &mut Record, status: &str) {
    let to_move = record.line().position().side();
    let (loser, how) = match status.split_once(':') {
        _ if record.ending().is_some() => return,
        Some(("LOSE", how)) => (to_move, how),
        Some(("WIN", how)) => (!to_move, how),
        _ => return notes::tag(record, "Termination", status),
    };
    match how {
        "RESIGN" => record.resign(loser),
        "TIMEUP" => record.forfeit(loser, Ending::OUT_OF_TIME),
        "DISCONNECT" => record.forfeit(loser, "disconnected"),
        _ => record.forfeit(loser, Ending::UNNAMED_FAULT),
    }
}
