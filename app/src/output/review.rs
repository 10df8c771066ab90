//! A review as `analyze` prints it, beside what the game's file holds of each move.

use othello_core::{Move, Record, Report, ScoreKind, Side};
use othello_host::Result;
use othello_play::json::verdicts_json;
use othello_play::overview::{Body, Sheet};
use othello_play::review::{self, Review, Verdict};
use othello_play::words;

pub fn print_json(game: usize, record: &Record, review: &Review) -> Result<()> {
    for mut verdict in verdicts_json(record, review) {
        verdict["game_number"] = game.into();
        super::line(verdict)?;
    }
    Ok(())
}

pub fn print_table(game: usize, record: &Record, review: &Review) -> Result<()> {
    let [black, white] = record.players.each_ref().map(|player| &player.name);
    super::line(format_args!(
        "{}Game {game}: {black} against {white}",
        if game > 1 { "\n" } else { "" }
    ))?;
    let plies: Vec<_> = record.plies().collect();
    let has_reports = plies.iter().any(|ply| ply.report.is_some());
    let mut titles = vec!["No.", "Side", "Move", "For Black", "Loss", "Best", "Kind"];
    let has_names = review.verdicts.iter().any(|verdict| verdict.opening.is_some());
    titles.extend(has_names.then_some("Best leads to"));
    if has_reports {
        titles.extend(["|", "Logged", "Depth", "Time"]);
    }
    let mut rows = vec![titles.into_iter().map(String::from).collect::<Vec<_>>()];
    rows.extend(review.verdicts.iter().map(|verdict| {
        let ply = &plies[verdict.ply];
        let mut row = verdict_cells(verdict, |mv| ply.position.move_text(mv));
        let name = verdict.opening.as_deref().map_or(String::new(), |it| words::opening(Some(it)));
        row.extend(has_names.then_some(name));
        row.extend(has_reports.then(|| "|".to_owned()));
        row.extend(ply.report.into_iter().flat_map(|it| logged_cells(verdict.side, it)));
        row
    }));
    super::aligned(&rows, |_| true).try_for_each(super::line)?;
    for side in Side::BOTH {
        let totals = review.totals(side);
        let discs = format!(", mistakes {}, discs lost {}", totals.mistakes, totals.loss);
        let discs = if review.counts_discs() { &discs } else { "" };
        super::line(format_args!(
            "{side}: best moves {} of {}{discs}",
            totals.best_moves, totals.moves
        ))?;
    }
    Ok(())
}

/// The tables of a summary.
pub fn print_sheet(sheet: &Sheet) -> Result<()> {
    super::line(format_args!("{} of {}", sheet.title, sheet.note))?;
    for part in &sheet.parts {
        let Body::Table { columns, texts, rows } = &part.body else { continue };
        let titles = columns.iter().map(|&it| it.to_owned()).collect();
        let mut rows: Vec<Vec<String>> =
            [titles].into_iter().chain(rows.iter().map(|it| it.cells.clone())).collect();
        super::line(format_args!("\n{}", part.title))?;
        if rows.len() == 1 {
            rows = vec![vec!["There is none.".to_owned()]];
        }
        // A long transcript goes last, lest it push the figures off the screen.
        let shift = usize::from(rows.iter().any(|row| row[0].len() > 40));
        rows.iter_mut().for_each(|row| row.rotate_left(shift));
        super::aligned(&rows, |column| (column + shift) % columns.len() < *texts)
            .try_for_each(super::line)?;
    }
    Ok(())
}

fn verdict_cells(verdict: &Verdict, text: impl Fn(Move) -> String) -> Vec<String> {
    let is_best = verdict.best == verdict.played;
    let loss = words::decisive_loss(verdict).map_or(verdict.loss.to_string(), String::from);
    vec![
        verdict.number.to_string(),
        verdict.side.to_string(),
        text(verdict.played) + if verdict.is_mistake() { "?" } else { "" },
        verdict.for_black().to_string(),
        if is_best { String::new() } else { loss },
        if is_best { String::new() } else { text(verdict.best) },
        verdict.depth.map_or(verdict.kind.to_string(), |it| words::source(verdict.kind, Some(it))),
    ]
}

/// The score is Black's, like the review's.
fn logged_cells(side: Side, report: &Report<Move>) -> [String; 3] {
    let score = review::for_black(side, report.score).to_string();
    [
        if report.kind == ScoreKind::Book { report.kind.to_string() } else { score },
        if report.depth > 0 { words::depth(report) } else { String::new() },
        words::time(report.elapsed).unwrap_or_default(),
    ]
}
