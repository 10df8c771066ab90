//! Egaroucid's saved games: JSON with an entry for each position, under its number of discs.

use std::collections::BTreeMap;

use othello_board::Othello;
use othello_core::{
    Error, Game, Games, Importer, Line, Position, Record, Result, Setup, Side, Skipped, Source,
    register,
};
use serde::Deserialize;
use serde_json::Value;

use super::full_size;
use crate::json::objects;
use crate::{date, end_line, fault, notes, players, reader, result};

register!(
    reader("egaroucid", "the games that Egaroucid saves", &full_size(), || Egaroucid).rank(52)
);

struct Egaroucid;

/// In its masks and squares, a1 is 63 and h8 is 0.
#[derive(Deserialize)]
struct Step {
    board_player: u64,
    board_opponent: u64,
    /// 0 if Black is to move.
    player: u8,
    /// The move that led here.
    policy: i32,
}

impl Step {
    fn position(&self) -> Result<Position> {
        let [own, other] = [self.board_player, self.board_opponent].map(u64::reverse_bits);
        Game::of::<Othello>().position(&match self.player {
            0 => Setup::new(own, other, Side::Black),
            _ => Setup::new(other, own, Side::White),
        })
    }
}

impl Importer for Egaroucid {
    fn recognises(&self, source: &Source) -> bool {
        objects::have(source.text(), &["black_player", "white_player"])
            && source.text().contains("\"board_player\"")
    }

    fn import<'a>(&self, game: Game, source: &'a Source) -> Games<'a> {
        let text = source.text();
        Box::new(
            objects::split(text).map(move |object| record(game, objects::parse(text, object?)?)),
        )
    }
}

fn record(game: Game, mut fields: BTreeMap<String, Value>) -> Result<Record, Skipped> {
    let mut line: Option<Line> = None;
    for discs in 0..=64 {
        let Some(step) = fields.remove(&discs.to_string()) else { continue };
        let within =
            |reason, cause: Error| Skipped::new(reason, cause.within(format!("entry `{discs}`")));
        let step = Step::deserialize(step)
            .map_err(|it| within(Skipped::BAD_SYNTAX, Error::new(it.to_string())))?;
        let position = step.position().map_err(|it| within(Skipped::BAD_POSITION, it))?;
        match &mut line {
            None => line = Some(Line::new(position)),
            Some(line) => play(game, line, &step, &position)
                .map_err(|it| within(Skipped::ILLEGAL_MOVE, it))?,
        }
    }
    let no_position = || fault::unplaced(Skipped::CUT_SHORT, "the game has no position");
    let mut line = line.ok_or_else(no_position)?;
    end_line(&mut line);
    let mut record = Record::anonymous(line);
    let mut take = |key: &str| fields.remove(key).as_ref().map(objects::text).unwrap_or_default();
    record.players = players([Some(&take("black_player")), Some(&take("white_player"))]);
    date::read(&mut record, &take("date"));
    notes::comment(&mut record, &take("memo"));
    // A game with no result has -1 for both.
    result::read_discs(&mut record, [&take("black_discs"), &take("white_discs")]);
    for (name, value) in fields.iter().take(notes::MOST_TAGS) {
        notes::tag(&mut record, name, &objects::text(value));
    }
    Ok(record)
}

fn play(game: Game, line: &mut Line, step: &Step, reached: &Position) -> Result<()> {
    let square = u8::try_from(step.policy).ok().and_then(|it| 63_u8.checked_sub(it));
    let square = square.ok_or_else(|| Error::new("no move leads to it: the board was edited"))?;
    line.play_text(&game.square_name(square))?;
    if line.position().setup().pieces != reached.setup().pieces {
        return Err(Error::new("its board is not the one that the moves give"));
    }
    Ok(())
}
