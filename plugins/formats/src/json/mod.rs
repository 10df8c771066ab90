//! JSON: an object on one line for each game, with its variations and its engines' reports.

mod annotations;
mod engines;
mod journal;
pub(crate) mod objects;
mod played;

use std::collections::BTreeMap;
use std::io::{self, Write};

use othello_core::text::printable_json;
use othello_core::{
    Detail, Ending, Error, Exporter, Game, Games, Importer, Line, Plugin, Position, Purpose,
    Record, Result, Side, Skipped, Source, register, version,
};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use self::annotations::StoredAnnotation;
pub use self::engines::StoredLimits;
use self::engines::StoredReport;
pub use self::journal::BriefReport;
pub use self::played::{Forfeit, Played, Usage};
use crate::date::{self, Date};
use crate::notes::{self, MOST_TAGS};
use crate::tree::MOST_VARIATIONS;
use crate::{fault, players};

register!(vec![
    Plugin::new("json", "Writes the whole game as JSON")
        .purpose(Purpose::Exchange)
        .rank(2)
        .exporter(None, |_| Ok(Json)),
    Plugin::new("json", "Reads games in JSON").rank(50).importer(None, |_| Ok(Json)),
]);

const VERSION: u32 = 1;

#[derive(Deserialize)]
#[serde(expecting = "a game")]
struct Versioned {
    version: Value,
}

#[derive(Serialize, Deserialize)]
struct Stored {
    version: u32,
    game: String,
    black: Option<String>,
    white: Option<String>,
    event: Option<String>,
    date: Option<String>,
    start: Option<String>,
    moves: Option<Vec<String>>,
    #[serde(default)]
    variations: Vec<Vec<String>>,
    /// Black's.
    result: Option<i32>,
    /// The side that resigned or forfeited.
    conceded: Option<String>,
    forfeit: Option<String>,
    #[serde(default)]
    limits: [Option<StoredLimits>; 2],
    /// One for each move, or none at all.
    #[serde(default)]
    reports: Vec<Option<StoredReport>>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    tags: Vec<(String, String)>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    annotations: Vec<StoredAnnotation>,
    /// What another program has added. It is kept as tags.
    #[serde(flatten)]
    others: BTreeMap<String, Value>,
}

struct Json;

impl Exporter for Json {
    fn extension(&self) -> &str {
        "json"
    }

    fn export(&self, record: &Record, out: &mut dyn Write) -> Result<()> {
        let (line, start) = (record.line(), record.line().start());
        let (conceded, forfeit) = match record.ending() {
            Some(Ending::Resigned(loser)) => (Some(loser), None),
            Some(Ending::Forfeited(loser, reason)) => (Some(loser), Some(reason)),
            _ => (None, None),
        };
        let has_reports = record.plies().any(|ply| ply.report.is_some());
        let stored = Stored {
            version: VERSION,
            game: line.game().to_string(),
            black: Some(record.players[0].name.clone()),
            white: Some(record.players[1].name.clone()),
            event: Some(record.event.clone()),
            date: Date::of(record)
                .map(|it| it.time().map_or(it.day(), |time| format!("{}T{time}Z", it.day()))),
            start: (!line.has_standard_start()).then(|| start.to_string()),
            moves: Some(start.move_texts(line.moves())),
            variations: record.variations().iter().map(|moves| start.move_texts(moves)).collect(),
            result: record.margin(),
            conceded: conceded.map(|side| side.to_string().to_lowercase()),
            forfeit,
            limits: record.players.each_ref().map(|player| player.limits.map(StoredLimits::of)),
            reports: record
                .plies()
                .filter(|_| has_reports)
                .map(|ply| Some(StoredReport::of(ply.position, ply.report?)))
                .collect(),
            tags: record.tags.clone(),
            annotations: StoredAnnotation::all_of(record),
            others: BTreeMap::new(),
        };
        let json = serde_json::to_string(&stored).map_err(io::Error::from)?;
        Ok(writeln!(out, "{}", printable_json(&json))?)
    }

    fn left_out(&self, _: &Record) -> Vec<Detail> {
        Vec::new()
    }
}

impl Importer for Json {
    /// No other format has these keys. JSON that is too broken to show its keys counts as ours.
    fn recognises(&self, source: &Source) -> bool {
        let signs: [&[&str]; 3] = [&["moves"], &["start"], &["version", "black"]];
        signs.iter().any(|keys| objects::have(source.text(), keys))
            || objects::are_broken(source.text())
    }

    fn import<'a>(&self, game: Game, source: &'a Source) -> Games<'a> {
        let text = source.text();
        Box::new(objects::split(text).map(move |object| {
            let object = object?;
            let Versioned { version } = objects::parse(text, object)?;
            version::check(version, VERSION)
                .map_err(|it| Skipped::new(Skipped::OTHER_VERSION, it))?;
            record(game, objects::parse(text, object)?)
        }))
    }
}

fn record(game: Game, stored: Stored) -> Result<Record, Skipped> {
    let refusal = |reason, message: String| Err(fault::unplaced(reason, message));
    if stored.game != game.name() {
        return refusal(Skipped::OTHER_GAME, format!("expected `game` {game}"));
    }
    if stored.moves.is_none() && stored.start.is_none() {
        return refusal(Skipped::BAD_SYNTAX, "expected `moves` or `start`".to_owned());
    }
    if stored.variations.len() > MOST_VARIATIONS {
        let message = format!("a game is over the limit of {MOST_VARIATIONS} variations");
        return refusal(Skipped::OVER_LIMIT, message);
    }
    if stored.tags.len() + stored.others.len() > MOST_TAGS {
        let message = format!("a game is over the limit of {MOST_TAGS} tags");
        return refusal(Skipped::OVER_LIMIT, message);
    }
    let mut record = Record::anonymous(Line::new(start(game, stored.start.as_deref())?));
    play(&mut record, &stored).map_err(|cause| Skipped::new(Skipped::ILLEGAL_MOVE, cause))?;
    record.players = players([stored.black.as_deref(), stored.white.as_deref()]);
    for (player, limits) in record.players.iter_mut().zip(&stored.limits) {
        let limits = limits.as_ref().map(StoredLimits::read).transpose();
        player.limits =
            limits.map_err(|it| Skipped::new(Skipped::BAD_SYNTAX, it.within("`limits`")))?;
    }
    record.event = notes::short(&stored.event.unwrap_or_default());
    date::read(&mut record, &stored.date.unwrap_or_default());
    record.awarded =
        stored.result.filter(|_| record.ending().is_none()).map(|it| it.clamp(-64, 64));
    match (stored.conceded.and_then(|side| side.parse::<Side>().ok()), stored.forfeit) {
        (Some(loser), Some(reason)) => record.forfeit(loser, notes::short(&reason)),
        (Some(loser), None) => record.resign(loser),
        (None, _) => {}
    }
    stored.tags.iter().for_each(|(name, value)| notes::tag(&mut record, name, value));
    stored.others.iter().for_each(|(name, it)| notes::tag(&mut record, name, &objects::text(it)));
    Ok(record)
}

fn start(game: Game, text: Option<&str>) -> Result<Position, Skipped> {
    let start = text.map_or(Ok(game.start()), |it| game.parse_position(it, None));
    start.map_err(|it| Skipped::new(Skipped::BAD_POSITION, Error::from(it).within("`start`")))
}

fn play(record: &mut Record, stored: &Stored) -> Result<()> {
    let (start, moves) = (*record.line().start(), stored.moves.as_deref().unwrap_or_default());
    for (index, &mv) in replay(start, moves)?.moves().iter().enumerate() {
        let report = stored.reports.get(index).and_then(Option::as_ref);
        let report = report.map(|it| it.read(record.line().position())).transpose();
        record.play(mv, report.map_err(|it| it.within(format!("report {}", index + 1)))?)?;
    }
    stored.variations.iter().try_for_each(|texts| record.add_variation(&replay(start, texts)?))?;
    stored
        .annotations
        .iter()
        .try_for_each(|it| it.read(record).map_err(|it| it.within("`annotations`")))
}

fn replay(start: Position, moves: &[String]) -> Result<Line> {
    let mut line = Line::new(start);
    for (text, number) in moves.iter().zip(1..) {
        let mv = line.position().parse_move(text);
        mv.and_then(|mv| line.play(mv)).map_err(|cause| cause.within(format!("move {number}")))?;
    }
    Ok(line)
}
