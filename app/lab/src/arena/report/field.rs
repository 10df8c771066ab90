//! The tables of a tournament.

use othello_play::words::signed;

use super::figures::{MISSING, name, percent};
use super::summary::{Pairing, Results, Summary, parts};
use super::table::Table;
use crate::arena::stats::Estimate;
use crate::arena::store::Manifest;

pub fn ratings(manifest: &Manifest, summary: &Summary<'_>, order: &[usize]) -> Table {
    let header = ["#", "Engine", "Elo", "95%", "Games", "Score", "Won", "Drawn", "Lost"];
    let mut table = Table::new("Ratings", &header, 1);
    table.engines = order.to_vec();
    for (rank, &index) in (1..).zip(order) {
        let engine = &summary.engines[index];
        let Results { games, wins, draws, losses, score, .. } = engine.results;
        let [elo, error] = rating(engine.elo).unwrap_or([MISSING; 2].map(str::to_owned));
        let mut row = vec![format!("{rank}"), name(manifest, index), elo, error, games.to_string()];
        row.push(percent(score));
        row.extend([wins, draws, losses].map(|count| count.to_string()));
        table.rows.push(row);
    }
    table
}

pub fn cross_table(manifest: &Manifest, summary: &Summary<'_>, order: &[usize]) -> Table {
    let mut scores = vec![vec![None; order.len()]; order.len()];
    for Pairing { engines: [first, second], results, second_score, .. } in &summary.pairings {
        scores[*first][*second] = results.score;
        scores[*second][*first] = *second_score;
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

/// The ratings of the engines that are named `SEARCHER+EVALUATOR`, as those of a grid are, if they
/// come near to filling one. Each set of varied keys makes a row of its own.
pub fn heat_map(manifest: &Manifest, summary: &Summary<'_>, order: &[usize]) -> Option<Table> {
    let (mut searchers, mut evaluators, mut cells) = (Vec::new(), Vec::new(), Vec::new());
    let place = |labels: &mut Vec<String>, label: String| {
        labels.iter().position(|it| *it == label).unwrap_or_else(|| {
            labels.push(label);
            labels.len() - 1
        })
    };
    let axes = |&index: &usize| {
        let (name, settings) = (name(manifest, index), &manifest.engines[index].settings);
        let (head, keys) = name.split_at(name.find(',').unwrap_or(name.len()));
        let (searcher, evaluator) = head.split_once('+')?;
        let is_true = settings.evaluator.as_ref()?.name == evaluator;
        is_true.then(|| (index, searcher.to_owned(), format!("{evaluator}{keys}")))
    };
    for (index, searcher, evaluator) in order.iter().filter_map(axes) {
        let cell = [place(&mut evaluators, evaluator), place(&mut searchers, searcher)];
        cells.push((cell, summary.engines[index].elo));
    }
    if cells.len() < 2 || cells.len() * 2 <= searchers.len() * evaluators.len() {
        return None;
    }
    // A searcher that can do without an evaluator also plays alone.
    for (index, settings) in manifest.engines.iter().map(|it| &it.settings).enumerate() {
        if settings.evaluator.is_none() && settings.name == settings.searcher.name {
            let row = place(&mut evaluators, "none".to_owned());
            let cell = [row, place(&mut searchers, name(manifest, index))];
            cells.push((cell, summary.engines[index].elo));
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
