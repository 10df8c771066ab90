//! The summary at the top of a log holds the whole game. The tables below it are for people.

use othello_core::text::{printable, span_of};
use othello_core::{Game, Games, Importer, Record, Side, Skipped, Source};

use super::{AGREED, Txt, VERSION};
use crate::evidence::{self, LOG_TITLE, Sign};
use crate::{date, fault, notes, players, replay};

impl Importer for Txt {
    fn recognises(&self, source: &Source) -> bool {
        evidence::first(source.text()) == Some(Sign::Log)
    }

    fn import<'a>(&self, game: Game, source: &'a Source) -> Games<'a> {
        let text = source.text();
        let spans = titles(text).zip(titles(text).skip(1).chain([text.len()]));
        Box::new(spans.map(move |(start, end)| record(game, text, &text[start..end])))
    }
}

/// Where each log of `text` begins.
fn titles(text: &str) -> impl Iterator<Item = usize> {
    let lines = text.lines().map(str::trim_start).filter(|line| line.starts_with(LOG_TITLE));
    lines.map(|line| span_of(text, line).start)
}

/// Reads `log`, a slice of `text`.
fn record(game: Game, text: &str, log: &str) -> Result<Record, Skipped> {
    fault::check_size(span_of(text, log))?;
    let field = |name: &str| {
        let value = log.lines().find_map(|line| line.trim().strip_prefix(name)?.strip_prefix(':'));
        value.map(str::trim)
    };
    let words = |name: &str| notes::short(field(name).unwrap_or_default());
    let missing =
        |what: &str| fault::unplaced(Skipped::CUT_SHORT, format!("this log has no `{what}` line"));
    let refusal = |reason, found, message| fault::at(reason, message, span_of(text, found));
    let found = log[LOG_TITLE.len()..].split('\n').next().unwrap_or(log).trim();
    othello_core::version::check(found, VERSION)
        .map_err(|cause| refusal(Skipped::OTHER_VERSION, found, cause.to_string()))?;
    let name = field("Game").ok_or_else(|| missing("Game:"))?;
    if name != game.name() {
        let message = format!("the game is `{}`: expected {game}", printable(name, 40));
        return Err(refusal(Skipped::OTHER_GAME, name, message));
    }
    // The result comes last, so a log that is cut short has none.
    let result = field("Result").ok_or_else(|| missing("Result:"))?;

    let line = replay(game, text, field("Start"), field("Moves").unwrap_or(&text[..0]))?;
    let mut record = Record::anonymous(line);
    record.players = players([field("Black"), field("White")]);
    record.event = words("Mode");
    date::read_local(&mut record, field("Date").unwrap_or_default());
    for loser in Side::BOTH {
        let Some(how) = result.strip_prefix(&format!("{} wins: {loser} ", !loser)) else {
            continue;
        };
        match how.strip_prefix("forfeited:") {
            Some(reason) => record.forfeit(loser, notes::short(reason.trim())),
            None => record.resign(loser),
        }
    }
    if let Some(margin) = result.strip_prefix(AGREED) {
        record.awarded = margin.trim().parse().ok().filter(|it| (-64..=64).contains(it));
    }
    Ok(record)
}
