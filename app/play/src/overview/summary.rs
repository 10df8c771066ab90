//! Where a player loses discs, across many games.

use othello_core::{Record, Stop};
use othello_formats::imposed;
use othello_host::{Result, ensure, unless_stopped};
use serde_json::{Value, json};

use super::{Part, Row, Sheet};
use crate::lines::numbered_moves;
use crate::review::{self, Phase, Review, Reviewers, Summary};
use crate::study::Kit;
use crate::words::{self, amount};

/// The most openings that a sheet lists.
const MOST_OPENINGS: usize = 15;

/// Reviews the games that the archives' filter admits, newest first, and shows the sheet after each.
/// The book judges the openings of all of them first, which takes a moment and finds most traps.
pub(super) fn of_archives(kit: &Kit, stop: &Stop, show: &dyn Fn(Sheet)) -> Result<Sheet> {
    let (host, filter) = (&kit.host, kit.archives.filter());
    let selection = kit.archives.read(host)?;
    ensure!(!selection.games.is_empty(), "the files have no game of `{filter}`");
    let (ids, spec) = (selection.games.games(), review::spec(host)?);
    let records = || ids.iter().map(|&id| selection.games.record(id));
    let book = kit.values().filter(|_| review::trusts_book(host, &spec));
    let mut summary = Summary::default();
    for (record, book) in records().zip(book.iter().cycle()) {
        unless_stopped(stop)?;
        let known = review::by_book(&**book, record.line())?.after(imposed::count(&record));
        summary.add_positions(record.line(), known.verdicts.iter(), &filter.sides(&record));
    }
    let sheet = |summary: &Summary| {
        let note = match summary.games < ids.len() {
            true => format!(
                "{}. Reviewed so far: {}, from the newest.",
                selection.text(),
                summary.games
            ),
            false => format!("{}.", selection.text()),
        };
        Sheet { note, ..self::sheet(summary) }
    };
    show(sheet(&summary));
    let reviewers = Reviewers::start(host, &spec, ids.len(), 60)?;
    let reviewers = if book.is_some() { reviewers.with_book(host)? } else { reviewers };
    let add = |_, record: &Record, review: &Review| {
        let (mut record, sides) = (record.clone(), filter.sides(record));
        kit.book.iter().for_each(|book| record.name_openings(&**book));
        summary.add_totals(&record, review, &sides);
        let searched = review.verdicts.iter().filter(|it| it.depth.is_none());
        summary.add_positions(record.line(), searched, &sides);
        show(sheet(&summary));
        Ok(())
    };
    reviewers.review(records(), stop, |_| {}, add)?;
    Ok(sheet(&summary))
}

pub fn sheet(summary: &Summary) -> Sheet {
    let each = |sum: f64, count: usize| sum / count.max(1) as f64;
    let phases = Phase::ALL.iter().zip(&summary.phases).map(|(phase, it)| Row {
        cells: vec![
            format!("{phase:?}"),
            format!("{:.1}", each(it.loss, summary.games)),
            format!("{:.2}", each(it.loss, it.moves)),
            format!("{:.1}", each(it.mistakes as f64, summary.games)),
            words::percent(each(it.best_moves as f64, it.moves)),
        ],
        line: None,
    });
    let openings = summary.openings().into_iter().take(MOST_OPENINGS).map(|(name, it)| Row {
        cells: vec![
            words::opening(Some(name)),
            it.games.to_string(),
            format!("{:.1}", each(it.loss, it.games)),
            format!("{:.1}", each(it.early_loss, it.games)),
        ],
        line: it.line.clone(),
    });
    let traps = summary.traps().into_iter().map(|(trap, visits)| {
        let text = |mv| trap.line.position().move_text(mv);
        let cells = vec![
            trap.line.transcript(),
            format!("{}. {}", numbered_moves(&trap.line).count() + 1, text(trap.usual())),
            text(trap.best),
            format!("{} of {visits}", trap.mistakes),
            amount(each(trap.loss, trap.mistakes)),
        ];
        Row { cells, line: Some(trap.line.clone()) }
    });
    let mut parts = vec![
        Part::table(
            "Discs lost by phase",
            &["Phase", "Per game", "Per move", "Mistakes", "Best"],
            4,
            phases.collect(),
        ),
        Part::table(
            "Discs lost by opening",
            &["Opening", "Games", "Per game", "By move 20"],
            3,
            openings.collect(),
        ),
    ];
    parts.retain(|_| summary.games > 0);
    let columns = ["After", "Played", "Best", "Wrong", "Loses"];
    parts.push(Part::table("Where it goes wrong most often", &columns, 2, traps.collect()));
    Sheet {
        title: "Summary".to_owned(),
        note: words::games_of(summary.games, &summary.players()),
        parts,
    }
}

/// The summary as `analyze --summary --json` prints it. Losses are sums, in discs.
pub fn json(summary: &Summary) -> Value {
    let round = |loss: f64| (loss * 100.0).round() / 100.0;
    let phases = Phase::ALL.iter().zip(&summary.phases).map(|(phase, it)| {
        json!({
            "phase": format!("{phase:?}").to_lowercase(),
            "moves": it.moves,
            "best_moves": it.best_moves,
            "mistakes": it.mistakes,
            "loss": round(it.loss),
        })
    });
    let openings = summary.openings().into_iter().map(|(name, it)| {
        json!({ "name": name, "games": it.games, "loss": round(it.loss), "early_loss": round(it.early_loss) })
    });
    let positions = summary.traps().into_iter().map(|(trap, visits)| {
        let position = trap.line.position();
        json!({
            "position": position.to_string(),
            "moves": trap.line.transcript(),
            "played": position.move_text(trap.usual()),
            "best": position.move_text(trap.best),
            "reached": visits,
            "mistakes": trap.mistakes,
            "loss": round(trap.loss),
        })
    });
    json!({
        "games": summary.games,
        "loss": round(summary.phases.iter().map(|it| it.loss).sum()),
        "phases": phases.collect::<Vec<_>>(),
        "openings": openings.collect::<Vec<_>>(),
        "positions": positions.collect::<Vec<_>>(),
    })
}
