//! What each engine did: a table of its times, a row of the standings, and its part of the web page.

use std::collections::BTreeMap;

use othello_core::text::{printable, printable_lines};
use othello_core::{Game, Position};
use othello_formats::json::Forfeit;
use othello_play::words::counted;

use super::csv::optional;
use super::field::rating;
use super::figures::{MISSING, duration, label, name, score_in_words};
use super::summary::{ELO_KEYS, Engine, Results, Summary, parts};
use super::table::Table;
use crate::arena::standings::Fault;
use crate::arena::store::Manifest;

/// One engine, for the web page.
pub struct Profile {
    pub index: usize,
    pub name: String,
    pub results: Results,
    pub facts: Vec<(&'static str, String)>,
    pub incidents: Vec<Incident>,
    /// The forfeits that those do not cover.
    pub more: u64,
}

/// Games that were forfeited for one reason.
pub struct Incident {
    pub cause: String,
    pub details: String,
    /// Each game in words, with its last position.
    pub games: Vec<(String, Option<Position>)>,
}

/// The cause and the details of an engine's forfeit. They leave out what the page shows anyway: the
/// `searcher`, the position and its legal moves. So forfeits that differ only in those are grouped.
fn explain(reason: &str, searcher: &str, place: Option<&Forfeit>) -> (String, String) {
    let mut reason = reason.replacen(&format!("searcher `{searcher}`: "), "", 1);
    if let Some(Forfeit { side, position, .. }) = place {
        let (bare, legal) =
            (reason.replacen(&format!(" in {position}"), "", 1), format!("{side} can play "));
        reason =
            bare.split("; ").filter(|it| !it.starts_with(&legal)).collect::<Vec<_>>().join("; ");
    }
    // A reason begins with its cause, and ends with a traceback or the engine's standard error.
    let reason = printable_lines(&reason, 2 * Forfeit::LONGEST_REASON);
    let (cause, details) =
        reason.split_once('\n').or_else(|| reason.split_once("; ")).unwrap_or((&reason, ""));
    let details =
        details.replace("; its ", "\nits ").replacen(" ends: ", " ends:\n", 1).replace(" | ", "\n");
    (cause.to_owned(), details)
}

fn limits(engine: &Engine<'_>) -> String {
    match engine.settings.limits {
        limits if limits.is_empty() => "its own".to_owned(),
        limits => limits.to_string(),
    }
}

fn caveat(engine: &Engine<'_>) -> Option<String> {
    engine.caveat.map(|caveat| printable(caveat, 300))
}

pub fn usage(order: &[&Engine<'_>]) -> Table {
    let header =
        ["Engine", "Limits", "ms/move", "Slowest", "Overruns", "Forfeits", "Nodes/move", "Nodes/s"];
    let mut table = Table::new("Time and nodes", &header, 0);
    table.engines = order.iter().map(|engine| engine.index).collect();
    let mut notes: BTreeMap<String, Vec<String>> = BTreeMap::new();
    for engine in order {
        let name = label(engine.name);
        let ratio = |amount: f64, per: f64, digits: usize| {
            if amount > 0.0 && per > 0.0 {
                format!("{:.digits$}", amount / per)
            } else {
                MISSING.to_owned()
            }
        };
        let caveat = caveat(engine);
        let mark = if caveat.is_some() { "*" } else { "" };
        caveat.into_iter().for_each(|caveat| notes.entry(caveat).or_default().push(name.clone()));
        table.rows.push(vec![
            name,
            limits(engine) + mark,
            ratio(engine.seconds * 1000.0, engine.moves as f64, 3),
            duration(engine.slowest_seconds),
            engine.overruns.map_or(MISSING.to_owned(), |count| count.to_string()),
            engine.results.forfeits.to_string(),
            ratio(engine.nodes as f64, engine.moves as f64, 0),
            ratio(engine.nodes as f64, engine.seconds, 0),
        ]);
    }
    table.notes =
        notes.iter().map(|(note, names)| format!("* {}: {note}", names.join(", "))).collect();
    table
}

/// The header and the rows of standings.csv.
pub fn csv(summary: &Summary<'_>) -> Vec<Vec<String>> {
    let results = ["rank", "name", "games", "wins", "draws", "losses", "forfeits", "score"];
    let times = ["limits", "caveat", "moves_made", "mean_seconds", "slowest_seconds", "overruns"];
    let header = results.into_iter().chain(ELO_KEYS).chain(times).map(str::to_owned);
    let rounded =
        |number: Option<f64>, scale: f64| number.map(|it| (it * scale).round() / scale + 0.0);
    let (mut rank, mut last) = (0, None);
    let rows = (1_u64..).zip(summary.ranking()).map(|(place, engine)| {
        let elo = parts(engine.elo).map(|part| rounded(part, 10.0));
        // Equal engines share a rank.
        let merit = (elo[0], engine.results.score);
        if last.replace(merit) != Some(merit) {
            rank = place;
        }
        let Results { games, wins, draws, losses, forfeits, score } = engine.results;
        let mut row = vec![rank.to_string(), engine.name.to_owned()];
        row.extend([games, wins, draws, losses, forfeits].map(|count| count.to_string()));
        row.extend([rounded(score, 1e4)].into_iter().chain(elo).map(optional));
        row.extend([limits(engine), optional(engine.caveat), engine.moves.to_string()]);
        row.extend(
            [engine.mean_seconds(), engine.slowest_seconds].map(|it| optional(rounded(it, 1e6))),
        );
        row.push(optional(engine.overruns));
        row
    });
    [header.collect()].into_iter().chain(rows).collect()
}

pub fn profile(game: Option<Game>, manifest: &Manifest, engine: &Engine<'_>) -> Profile {
    let mut facts = vec![("Score", score_in_words(engine.results))];
    let rating = rating(engine.elo).filter(|_| manifest.kind.is_tournament());
    facts.extend(rating.map(|rating| ("Elo", rating.join(" "))));
    let caveat = caveat(engine).map(|caveat| format!(", but {caveat}"));
    facts.push(("Limits", limits(engine) + &caveat.unwrap_or_default()));
    if engine.moves > 0 {
        let [mean, slowest] = [engine.mean_seconds(), engine.slowest_seconds].map(duration);
        let overruns = engine.overruns.map(|it| format!(", {}", counted(it, "overrun")));
        let overruns = overruns.unwrap_or_default();
        facts.push(("Time", format!("{mean} a move, {slowest} at the slowest{overruns}")));
    }

    let totals = engine.totals;
    let absences = totals.absence.as_ref().map_or(0, |absence| absence.1);
    Profile {
        index: engine.index,
        name: label(engine.name),
        results: engine.results,
        facts,
        incidents: incidents(game, manifest, engine),
        more: totals.forfeits - absences - totals.faults.len() as u64,
    }
}

fn incidents(game: Option<Game>, manifest: &Manifest, engine: &Engine<'_>) -> Vec<Incident> {
    let (searcher, totals) = (&engine.settings.searcher.name, engine.totals);
    let absence = totals.absence.iter().map(|(reason, count)| {
        let text = format!("{} forfeited, unplayed", counted(*count, "game"));
        (explain(reason, searcher, None), (text, None))
    });
    let faults = totals.faults.iter().map(|Fault { game: number, opponent, forfeit }| {
        let text =
            format!("Game {number}, as {} against {}", forfeit.side, name(manifest, *opponent));
        let position = game.and_then(|game| game.parse_position(&forfeit.position, None).ok());
        (explain(&forfeit.reason, searcher, Some(forfeit)), (text, position))
    });
    let mut incidents: Vec<Incident> = Vec::new();
    for ((cause, details), game) in absence.chain(faults) {
        match incidents.iter_mut().find(|it| it.cause == cause && it.details == details) {
            Some(known) => known.games.push(game),
            None => incidents.push(Incident { cause, details, games: vec![game] }),
        }
    }
    incidents
}
