//! The page of a match or a tournament.

use othello_host::{Host, Result};
use othello_play::words::counted;
use othello_play::words::signed;
use serde_json::Value;

use super::csv::optional;
use super::figures::{conditions, duration, interval, label, name, percent, record};
use super::page::Page;
use super::summary::{ELO_KEYS, MARGIN_KEYS, Pairing, Results, Summary, parts};
use super::{chart, duel, entrants, field};
use crate::arena::standings::Standings;
use crate::arena::store::{Kind, Manifest};

/// The running estimate, in one line.
pub fn status(manifest: &Manifest, standings: &Standings) -> String {
    if !matches!(manifest.kind, Kind::Match) {
        let scores = standings.engines.iter().map(|totals| Results::new(totals.results, 0).score);
        let scores = scores.enumerate().filter_map(|(engine, score)| Some((engine, score?)));
        return match scores.max_by(|a, b| a.1.total_cmp(&b.1)) {
            Some((it, score)) => {
                format!("{} leads with {}", name(manifest, it), percent(Some(score)))
            }
            None => String::new(),
        };
    }
    let tally = &standings.tallies[0];
    let llr = manifest.sprt.map(|sprt| format!("LLR {}  ", signed(sprt.llr(&tally.pairs), 2)));
    let (elo, results) = (interval(tally.pairs.elo(), 0), Results::new(tally.results[0], 0));
    format!("{}Elo {elo}  {}", llr.unwrap_or_default(), record(results))
}

pub fn of_contest(host: &Host, manifest: &Manifest, standings: &Standings) -> Result<Page> {
    let summary = Summary::new(manifest, standings);
    let mut page = Page {
        title: title(manifest),
        facts: vec![("Games", games(standings, &summary))],
        warnings: warnings(&summary),
        is_finished: summary.finished,
        games: summary.games,
        json: serde_json::to_value(&summary)?,
        csv: csv(&summary.pairings),
        standings: Some(entrants::csv(&summary)),
        ..Page::default()
    };
    let mut order = summary.ranking();
    if let (Kind::Match, Value::Object(json)) = (&manifest.kind, &mut page.json) {
        // A match has the keys of its one pairing at the top.
        if let Some(mut pairings) = json.remove("pairings") {
            json.extend(pairings[0].as_object_mut().map(std::mem::take).unwrap_or_default());
        }
        page.facts.extend(duel::facts(&summary, standings));
        page.charts = duel::charts(manifest, standings);
        order = summary.engines.iter().collect();
    } else {
        page.tables.extend(field::heat_map(&summary, &order));
        page.tables.push(field::ratings(&order));
        page.tables.push(field::cross_table(&summary, &order));
        let rated = order.iter().filter_map(|it| Some((label(it.name), it.elo?)));
        page.charts.extend(chart::intervals("Elo, with its 95% interval", &Vec::from_iter(rated)));
    }
    page.facts.push(conditions(manifest));
    page.tables.push(entrants::usage(&order));
    let game = host.registry().game(&manifest.game).ok();
    page.profiles = order.iter().map(|engine| entrants::profile(game, manifest, engine)).collect();
    Ok(page)
}

fn title(manifest: &Manifest) -> String {
    let (first, count) = (name(manifest, 0), manifest.engines.len());
    let who = match manifest.kind {
        Kind::Match => format!("{first} vs {}", name(manifest, 1)),
        Kind::Gauntlet => format!("Gauntlet of {first} against {}", count - 1),
        _ => format!("Round robin of {count}"),
    };
    let shard = Some(manifest.shard).filter(|it| it.count > 1).map(|it| format!(", shard {it}"));
    format!("{who} ({}{})", manifest.game.escape_debug(), shard.unwrap_or_default())
}

fn games(standings: &Standings, summary: &Summary<'_>) -> String {
    let Summary { games, distinct_games, forfeits, .. } = summary;
    let of = (!summary.finished).then(|| format!(" of {}", standings.schedule.total()));
    let about = if standings.duplicates.is_exact() { "" } else { "about " };
    let of = of.unwrap_or_default();
    format!("{games}{of}, {about}{distinct_games} distinct, {forfeits} forfeited")
}

fn warnings(summary: &Summary<'_>) -> Vec<String> {
    let mut warnings = Vec::new();
    let (games, duplicates) = (summary.games, summary.games - summary.distinct_games);
    if duplicates > 0 {
        let repeats = match summary.pairings.iter().map(|it| it.repeated_pairs).sum() {
            0 => String::new(),
            count => format!(", and the statistics leave out {}", counted(count, "repeated pair")),
        };
        warnings.push(format!(
            "{duplicates} of {games} games are duplicates{repeats}; use more openings, or engines \
             that differ"
        ));
    }
    for engine in &summary.engines {
        let (name, totals) = (label(engine.name), engine.totals);
        if let Some((_, count)) = totals.absence {
            warnings
                .push(format!("{name} did not start, and forfeited {}", counted(count, "game")));
        } else if totals.forfeits > 0 {
            warnings.push(format!("{name} forfeited {}", counted(totals.forfeits, "game")));
        }
        if let Some(count @ 1..) = engine.overruns {
            let (moves, slowest) = (counted(count, "move"), duration(engine.slowest_seconds));
            warnings
                .push(format!("{name} overran its time on {moves}; its slowest took {slowest}"));
        }
    }
    if summary.finished && summary.pairings.iter().any(|it| it.results.games % 2 == 1) {
        warnings
            .push("the last game has no partner, so the Elo and the margin leave it out".into());
    }
    warnings
}

fn csv(pairings: &[Pairing<'_>]) -> Vec<Vec<String>> {
    let counts = ["first", "second", "games", "wins", "draws", "losses", "forfeits", "score"];
    let header = counts.into_iter().chain(ELO_KEYS).chain(MARGIN_KEYS).map(str::to_owned);
    let rows = pairings.iter().map(|pairing| {
        let Results { games, wins, draws, losses, forfeits, score } = pairing.results;
        let names = [pairing.first, pairing.second].map(str::to_owned);
        let counts = [games, wins, draws, losses, forfeits].map(|count| count.to_string());
        let figures = [score].into_iter().chain(parts(pairing.elo)).chain(parts(pairing.margin));
        names.into_iter().chain(counts).chain(figures.map(optional)).collect()
    });
    [header.collect()].into_iter().chain(rows).collect()
}
