//! The page of a match or a tournament.

use anyhow::Result;
use serde_json::Value;

use super::chart::Chart;
use super::csv::optional;
use super::summary::{ELO_KEYS, MARGIN_KEYS, Pairing, Results, Summary, Test, parts};
use super::table::Table;
use super::{Page, conditions, name};
use crate::arena::standings::Standings;
use crate::arena::stats::{Estimate, Pairs, Sprt, Verdict};
use crate::arena::store::{Kind, Manifest};

/// The running estimate, in one line.
pub fn status(manifest: &Manifest, standings: &Standings) -> String {
    if !matches!(manifest.kind, Kind::Match) {
        let scores = standings.careers.iter().map(|career| Results::new(career.results, 0).score);
        let scores = scores.enumerate().filter_map(|(engine, score)| Some((engine, score?)));
        return scores.max_by(|a, b| a.1.total_cmp(&b.1)).map_or(
            String::new(),
            |(engine, score)| {
                format!("{} leads with {}", name(manifest, engine), percent(Some(score)))
            },
        );
    }
    let tally = &standings.tallies[0];
    let llr = manifest.sprt.map(|sprt| format!("LLR {:+.2}  ", sprt.llr(&tally.pairs)));
    let (elo, results) = (interval(tally.pairs.elo(), 0), Results::new(tally.results, 0));
    format!("{}Elo {elo}  {}", llr.unwrap_or_default(), record(results))
}

pub fn of_contest(manifest: &Manifest, standings: &Standings) -> Result<Page> {
    let summary = Summary::new(manifest, standings);
    let mut page = Page {
        title: title(manifest),
        facts: vec![("Games", games(standings, &summary))],
        tables: Vec::new(),
        snippet: None,
        warnings: warnings(&summary),
        games: summary.games,
        json: serde_json::to_value(&summary)?,
        csv: csv(&summary.pairings),
        charts: Vec::new(),
        forfeits: standings.forfeits.clone(),
    };
    let mut order = summary.ranking();
    if let (Kind::Match, Value::Object(json)) = (&manifest.kind, &mut page.json) {
        // A match has the keys of its one pairing at the top.
        if let Some(mut pairings) = json.remove("pairings") {
            json.extend(pairings[0].as_object_mut().map(std::mem::take).unwrap_or_default());
        }
        page.facts.extend(match_facts(&summary));
        page.charts = match_charts(manifest, standings);
        order = vec![0, 1];
    } else {
        page.tables =
            vec![ratings(manifest, &summary, &order), cross_table(manifest, &summary, &order)];
        let rated =
            order.iter().filter_map(|&it| Some((name(manifest, it), summary.engines[it].elo?)));
        page.charts
            .push(Chart::Ranges { title: "Elo, with its 95% interval", rows: rated.collect() });
    }
    page.facts.push(conditions(manifest));
    page.tables.push(usage(manifest, &summary, &order));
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
        warnings.push(format!(
            "{duplicates} of {games} games are duplicates, which can make an interval look too \
             narrow; use more openings, or engines that differ"
        ));
    }
    if summary.finished && summary.pairings.iter().any(|it| it.results.games % 2 == 1) {
        warnings
            .push("the last game has no partner, so the Elo and the margin leave it out".into());
    }
    warnings
}

fn match_facts(summary: &Summary<'_>) -> Vec<(&'static str, String)> {
    let Pairing { results, pentanomial: Pairs(pairs), elo, margin, .. } = &summary.pairings[0];
    let Results { wins, draws, losses, score, .. } = *results;
    let is_sweep = elo.is_some_and(|elo| elo.low.is_none() || elo.high.is_none());
    let note = if is_sweep { "; a sweep, rated as if one game were drawn" } else { "" };
    let mut facts = vec![
        ("Score", format!("{}: {wins} won, {draws} drawn, {losses} lost", percent(score))),
        ("Pairs", format!("{pairs:?} with 0, 0.5, 1, 1.5 and 2 points")),
    ];
    facts.extend(elo.map(|_| ("Elo", format!("{} at 95%{note}", interval(*elo, 1)))));
    facts.extend(margin.map(|_| ("Margin", format!("{} discs", interval(*margin, 2)))));
    if let Some(Test { model, sprt, llr, bounds: [lower, upper], accepted }) = &summary.sprt {
        let Sprt { elo0, elo1, alpha, beta } = sprt;
        let verdict = match accepted {
            Some(Verdict::H0) => "H0 accepted",
            Some(Verdict::H1) => "H1 accepted",
            None => "undecided",
        };
        facts.push((
            "SPRT",
            format!("{verdict}: LLR {llr:+.2}, bounds {lower:+.2} and {upper:+.2}"),
        ));
        facts.push(("Model", format!("{model}; H0 {elo0}, H1 {elo1}, alpha {alpha}, beta {beta}")));
    }
    facts
}

fn match_charts(manifest: &Manifest, standings: &Standings) -> Vec<Chart> {
    let course = |of: &dyn Fn(&Pairs) -> Option<Estimate>| {
        let points = standings.history.iter().filter_map(|it| Some((it.count() * 2, of(it)?)));
        points.collect()
    };
    let title = "Elo, with its 95% interval".to_owned();
    let mut charts = vec![Chart::Course { title, points: course(&Pairs::elo), marks: vec![0.0] }];
    charts.extend(manifest.sprt.map(|sprt| Chart::Course {
        title: "Log-likelihood ratio, with its bounds".to_owned(),
        points: course(&|pairs| Some(Estimate::exact(sprt.llr(pairs)))),
        marks: sprt.bounds().into(),
    }));
    let bars =
        (0..5).map(|half_points| f64::from(half_points) / 2.0).zip(standings.tallies[0].pairs.0);
    charts.push(Chart::Bars {
        title: "Pairs by the first engine's points",
        bars: bars.collect(),
        width: 0.5,
        even: 1.0,
    });
    let bars = standings.margins.iter().map(|(&margin, &games)| (margin.into(), games));
    charts.push(Chart::Bars {
        title: "Games by the first engine's disc margin",
        bars: bars.collect(),
        width: 2.0,
        even: 0.0,
    });
    charts
}

fn ratings(manifest: &Manifest, summary: &Summary<'_>, order: &[usize]) -> Table {
    let header = ["#", "Engine", "Elo", "95%", "Games", "Score", "Won", "Drawn", "Lost"];
    let mut table = Table::new("Ratings", &header, 1);
    for (rank, &index) in (1..).zip(order) {
        let engine = &summary.engines[index];
        let Results { games, wins, draws, losses, score, .. } = engine.results;
        let [elo, error] = match parts(engine.elo) {
            [Some(elo), _, Some(high)] => [signed(elo, 0), format!("±{:.0}", high - elo)],
            _ => [MISSING; 2].map(str::to_owned),
        };
        let mut row = vec![format!("{rank}"), name(manifest, index), elo, error, games.to_string()];
        row.push(percent(score));
        row.extend([wins, draws, losses].map(|count| count.to_string()));
        table.rows.push(row);
    }
    table
}

fn cross_table(manifest: &Manifest, summary: &Summary<'_>, order: &[usize]) -> Table {
    let mut scores = vec![vec![None; order.len()]; order.len()];
    for Pairing { engines: [first, second], results, .. } in &summary.pairings {
        scores[*first][*second] = results.score;
        scores[*second][*first] = results.score.map(|score| 1.0 - score);
    }
    let mut table = Table::new("Cross-table", &["#", "Score in % against"], 1);
    table.rows[0].extend((1..=order.len()).map(|rank| rank.to_string()));
    for (rank, &own) in (1..).zip(order) {
        let scores = || order.iter().map(|&other| scores[own][other]);
        let cells =
            scores().map(|it| it.map_or(MISSING.to_owned(), |it| format!("{:.0}", it * 100.0)));
        table
            .rows
            .push([format!("{rank}"), name(manifest, own)].into_iter().chain(cells).collect());
        table.scores.push([None, None].into_iter().chain(scores()).collect());
    }
    table
}

fn usage(manifest: &Manifest, summary: &Summary<'_>, order: &[usize]) -> Table {
    let header = ["Engine", "Limits", "ms/move", "Nodes/move", "Nodes/s", "Forfeits"];
    let mut table = Table::new("Time and nodes", &header, 0);
    for &index in order {
        let engine = &summary.engines[index];
        let ratio = |amount: f64, per: f64, digits: usize| {
            if per > 0.0 { format!("{:.digits$}", amount / per) } else { MISSING.to_owned() }
        };
        table.rows.push(vec![
            name(manifest, index),
            match manifest.engines[index].settings.limits {
                limits if limits.is_empty() => "its own".to_owned(),
                limits => limits.to_string(),
            },
            ratio(engine.seconds * 1000.0, engine.moves as f64, 3),
            ratio(engine.nodes as f64, engine.moves as f64, 0),
            ratio(engine.nodes as f64, engine.seconds, 0),
            engine.results.forfeits.to_string(),
        ]);
    }
    table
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

const MISSING: &str = "-";

fn record(Results { wins, draws, losses, .. }: Results) -> String {
    format!("+{wins} ={draws} -{losses}")
}

fn percent(score: Option<f64>) -> String {
    score.map_or(MISSING.to_owned(), |score| format!("{:.1}%", score * 100.0))
}

/// A number with its sign, and never -0.
fn signed(number: f64, digits: usize) -> String {
    let scale = 10_f64.powi(digits as i32);
    format!("{:+.digits$}", (number * scale).round() / scale + 0.0)
}

fn interval(estimate: Option<Estimate>, digits: usize) -> String {
    match parts(estimate).map(|part| part.map(|number| signed(number, digits))) {
        [Some(value), Some(low), Some(high)] => format!("{value} ({low} to {high})"),
        [Some(value), Some(low), None] => format!("{value} ({low} or more)"),
        [Some(value), None, Some(high)] => format!("{value} ({high} or less)"),
        [value, ..] => value.unwrap_or_else(|| MISSING.to_owned()),
    }
}
