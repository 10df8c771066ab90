//! The arena's `games.jsonl`, so that the games of a match can be studied like any others.

use othello_core::text::printable;
use othello_core::{
    Error, Game, Games, Importer, Line, Plugin, Record, Side, Skipped, Source, register,
};
use serde::Deserialize;

use super::objects;
use crate::{LONGEST_TEXT, players};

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

#[derive(Deserialize)]
struct Played {
    number: u64,
    black: String,
    white: String,
    start: Option<String>,
    moves: String,
    forfeit: Option<Forfeit>,
}

#[derive(Deserialize)]
struct Forfeit {
    side: Side,
    reason: String,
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

fn record(game: Game, played: Played) -> Result<Record, Skipped> {
    let Played { number, black, white, start, moves, forfeit } = played;
    let mut line = Line::new(super::start(game, start.as_deref())?);
    line.play_transcript(&moves).map_err(|it| {
        Skipped::new(Skipped::ILLEGAL_MOVE, Error::from(it).within(format!("game {number}")))
    })?;
    let mut record = Record::anonymous(line);
    record.players = players([Some(&black), Some(&white)]);
    record.event = format!("Game {number}");
    if let Some(Forfeit { side, reason }) = forfeit {
        record.forfeit(side, printable(&reason, LONGEST_TEXT));
    }
    Ok(record)
}
