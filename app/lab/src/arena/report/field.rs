//! The tables of a tournament.

use othello_play::words::signed;

use super::figures::{MISSING, label, percent};
use super::summary::{Engine, Pairing, Results, Summary, parts};
use super::table::Table;
use crate::arena::stats::Estimate;

pub fn ratings(order: &[&Engine<'_>]) -> Table {
    let header = ["#", "Engine", "Elo", "95%", "Games", "Score", "Won", "Drawn", "Lost"];
    let mut table = Table::new("Ratings", &header, 1);
    table.engines = order.iter().map(|engine| engine.index).collect();
    for (rank, engine) in (1..).zip(order) {
        let Results { games, wins, draws, losses, score, .. } = engine.results;
        let [elo, error] = rating(engine.elo).unwrap_or([MISSING; 2].map(str::to_owned));
        let mut row = vec![format!("{rank}"), label(engine.name), elo, error, games.to_string()];
        row.push(percent(score));
        row.extend([wins, draws, losses].map(|count| count.to_string()));
        table.rows.push(row);
    }
    table
}

pub fn cross_table(summary: &Summary<'_>, order: &[&Engine<'_>]) -> Table {
    let mut scores = vec![vec![None; order.len()]; order.len()];
    for Pairing { engines: [first, second], results, second_score, .. } in &summary.pairings {
        scores[*first][*second] = results.score;
        scores[*second][*first] = *second_score;
    }
    let mut table = Table::new("Cross-table", &["#", "Score in % against"], 1);
    table.rows[0].extend((1..=order.len()).map(|rank| rank.to_string()));
    for (rank, own) in (1..).zip(order) {
        let scores = || order.iter().map(|other| scores[own.index][other.index]);
        let cells =
            scores().map(|it| it.map_or(MISSING.to_owned(), |it| format!("{:.0}", it * 100.0)));
        table.rows.push([format!("{rank}"), label(own.name)].into_iter().chain(cells).collect());
        table.scores.push([None, None].into_iter().chain(scores()).collect());
    }
    table
}

/// The ratings of the engines named `SEARCHER+EVALUATOR`, by searcher and evaluator, if they fill
/// over half of such a grid. Each set of varied keys makes a row of its own.
pub fn heat_map(summary: &Summary<'_>, order: &[&Engine<'_>]) -> Option<Table> {
    let (mut searchers, mut evaluators, mut cells) = (Vec::new(), Vec::new(), Vec::new());
    let place = |labels: &mut Vec<String>, label: String| {
        labels.iter().position(|it| *it == label).unwrap_or_else(|| {
            labels.push(label);
            labels.len() - 1
        })
    };
    let axes = |engine: &&Engine<'_>| {
        let name = label(engine.name);
        let (head, keys) = name.split_at(name.find(',').unwrap_or(name.len()));
        let (searcher, evaluator) = head.split_once('+')?;
        let has_that_evaluator = engine.settings.evaluator.as_ref()?.name == evaluator;
        has_that_evaluator.then(|| (engine.elo, searcher.to_owned(), format!("{evaluator}{keys}")))
    };
    for (elo, searcher, evaluator) in order.iter().filter_map(axes) {
        let cell = [place(&mut evaluators, evaluator), place(&mut searchers, searcher)];
        cells.push((cell, elo));
    }
    if cells.len() < 2 || cells.len() * 2 <= searchers.len() * evaluators.len() {
        return None;
    }
    // A searcher that can do without an evaluator also plays alone.
    for Engine { settings, name, elo, .. } in &summary.engines {
        if settings.evaluator.is_none() && settings.name == settings.searcher.name {
            let row = place(&mut evaluators, "none".to_owned());
            let cell = [row, place(&mut searchers, label(name))];
            cells.push((cell, *elo));
        }
    }

    let mut table = Table::new("Elo of each searcher with each evaluator", &["Evaluator"], 0);
    table.rows[0].extend(searchers.iter().cloned());
    table.is_heat_map = true;
    let widest = cells.iter().filter_map(|cell| Some(cell.1?.value.abs())).fold(1.0, f64::max);
    for (row, evaluator) in evaluators.into_iter().enumerate() {
        let find = |column| cells.iter().find(|cell| cell.0 == [row, column])?.1;
        let ratings = || (0..searchers.len()).map(find);
        let texts = ratings().map(|it| rating(it).map_or(MISSING.to_owned(), |it| it.join(" ")));
        table.rows.push([evaluator].into_iter().chain(texts).collect());
        let shade = |elo: Estimate| 0.5 + 0.5 * elo.value / widest;
        table.scores.push([None].into_iter().chain(ratings().map(|it| it.map(shade))).collect());
    }
    Some(table)
}

/// A rating, and half of its interval.
pub fn rating(elo: Option<Estimate>) -> Option<[String; 2]> {
    let [Some(elo), _, Some(high)] = parts(elo) else { return None };
    Some([signed(elo, 0), format!("±{:.0}", high - elo)])
}
