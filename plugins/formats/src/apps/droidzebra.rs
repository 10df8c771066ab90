//! The message by which DroidZebra and its successor, Reversatile, share a game. Its labels are in
//! the phone's language, so each line is known by what follows the label.

use othello_core::text::span_of;
use othello_core::{Game, Games, Importer, Record, Skipped, Source, register};

use super::{full_size, with_doubts};
use crate::{date, fault, notes, players, prose, reader, replay};

register!(
    reader("droidzebra", "the games that DroidZebra shares", &full_size(), || DroidZebra).rank(-2)
);

struct DroidZebra;

impl Importer for DroidZebra {
    fn recognises(&self, source: &Source) -> bool {
        source.text().lines().take(20).any(|line| names(line).is_some())
    }

    fn import<'a>(&self, game: Game, source: &'a Source) -> Games<'a> {
        let text = source.text();
        // Messages may have been joined. Each ends with its players, or with a link below them.
        let ends = move || {
            let players = text.lines().filter(|line| names(line).is_some());
            players.map(|line| {
                let mut below =
                    text[span_of(text, line).end..].lines().filter(|it| !it.trim().is_empty());
                span_of(text, below.next().filter(|it| is_link(it)).unwrap_or(line)).end
            })
        };
        let spans = [0].into_iter().chain(ends()).zip(ends());
        let games = with_doubts(spans.map(move |(start, end)| {
            let mut doubt = None;
            let record = fault::check_size(start..end)
                .and_then(|()| record(game, text, &text[start..end], &mut doubt));
            (doubt, record)
        }));
        let tail = &text[ends().next_back().unwrap_or(0)..];
        Box::new(games.chain(prose::doubt(game, text, tail).map(Err)))
    }
}

/// The players of `Ann  (B)  13:0  (W)  Bob`. The numbers count the discs, and are no result.
fn names(line: &str) -> Option<[&str; 2]> {
    let (black, rest) = line.split_once("(B)")?;
    let (discs, white) = rest.split_once("(W)")?;
    let counts = discs.trim().split_once(':')?;
    [counts.0, counts.1].iter().all(|it| it.parse::<u8>().is_ok()).then_some([black, white])
}

/// A link to a web page repeats the moves.
fn is_link(line: &str) -> bool {
    line.contains("://")
}

fn record(
    game: Game,
    text: &str,
    message: &str,
    doubt: &mut Option<Skipped>,
) -> Result<Record, Skipped> {
    fn value(line: &str) -> &str {
        line.rsplit_once([':', '：', ' ']).map_or(line, |it| it.1)
    }
    let lines = || message.lines().map(str::trim).filter(|line| !is_link(line));
    let is_moves = |line: &&str| {
        names(line).is_none() && prose::names_moves(game, value(line).get(..2).unwrap_or_default())
    };
    let no_moves =
        || fault::unplaced(Skipped::CUT_SHORT, "this message of DroidZebra has no moves");
    let moves = lines().find(is_moves).ok_or_else(no_moves)?;
    let below = &message[span_of(message, moves).end..];
    // Mail wraps the line of moves.
    let wrapped =
        below.lines().skip(1).take_while(|it| !it.trim().is_empty() && names(it).is_none()).last();
    let span = span_of(text, value(moves)).start..span_of(text, wrapped.unwrap_or(moves)).end;
    let mut record = Record::anonymous(replay(game, text, None, &text[span.clone()])?);
    for line in lines().filter(|line| !(span.start..=span.end).contains(&span_of(text, line).end)) {
        let has_time = line.matches(':').count() > 2;
        match (names(line), line.split_once(':')) {
            (Some(names), _) => record.players = players(names.map(Some)),
            (_, Some((_, when))) if has_time => date::read(&mut record, when),
            _ => {
                *doubt = doubt.take().or_else(|| prose::doubt(game, text, line));
                notes::comment(&mut record, line);
            }
        }
    }
    Ok(record)
}
