//! One page to hand over: a game's graph, its turning points and its notes, with no other file.

mod graph;
mod turning_points;

use std::fmt::Write as _;

use othello_core::text::{no_markup, printable_lines};
use othello_core::{Annotation, Book, Detail, Line, Move, Record, Side};
use othello_formats::{imposed, local_date};
use othello_host::Result;
use othello_pictures::{diagram_figure, position_figure};

pub use self::turning_points::{Scorer, TurningPoint};
use crate::lines::{is_pass, numbered_moves, shared};
use crate::review::Review;
use crate::words;

/// The page for `record`, whose main line has this `review`. The `book` names its opening.
pub fn page(
    record: &Record,
    review: &Review,
    points: &[TurningPoint],
    book: Option<&dyn Book>,
) -> Result<String> {
    let mut record = record.clone();
    book.into_iter().for_each(|book| record.name_openings(book));
    let mut out = String::new();
    write(&mut out, &record, review, points).map_err(othello_host::Error::invalid)?;
    Ok(out)
}

/// `text` from a game, with nothing that acts on a page or on a terminal.
fn safe(text: &str) -> String {
    no_markup(&printable_lines(text, usize::MAX))
}

fn write(
    out: &mut String,
    record: &Record,
    review: &Review,
    points: &[TurningPoint],
) -> std::fmt::Result {
    let [black, white] = record.players.each_ref().map(|player| safe(&player.name));
    let title = if record.has(Detail::Players) {
        format!("{black} – {white}")
    } else {
        "A game".to_owned()
    };
    let result =
        record.ending().map(|it| it.text(record.line().position())).or(record.brief_result());
    let facts =
        [Some(record.event.clone()), Some(local_date(record)), record.opening().map(str::to_owned)];
    let facts: Vec<_> =
        facts.iter().flatten().filter(|it| !it.is_empty()).map(|it| safe(it)).collect();
    writeln!(
        out,
        "<!doctype html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n\
         <meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n\
         <meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none'; style-src 'unsafe-inline'\">\n\
         <title>{title}</title>\n<style>\n{}</style>\n<main>\n<h1>{title}</h1>\n\
         <p class=\"facts\">{}</p>\n<p><b>{}.</b> {}</p>",
        include_str!("page.css"),
        facts.join(" · "),
        safe(&result.unwrap_or_else(|| "Unfinished".to_owned())),
        words::ending_note(record.line()).unwrap_or_default(),
    )?;

    writeln!(
        out,
        "<h2>The course of the game</h2>\n{}",
        graph::svg(record.line(), review, points)
    )?;
    writeln!(out, "<table>\n<tr><th>Player<th>Discs lost<th>Mistakes<th>Best moves")?;
    for (side, name) in Side::BOTH.into_iter().zip([black, white]) {
        let totals = review.totals(side);
        let [loss, mistakes] = match review.counts_discs() {
            true => [words::amount(totals.loss), totals.mistakes.to_string()],
            false => ["–".to_owned(), "–".to_owned()],
        };
        let name = if name == side.to_string() { name } else { format!("{side}: {name}") };
        writeln!(
            out,
            "<tr><td>{name}<td>{loss}<td>{mistakes}<td>{} of {}",
            totals.best_moves, totals.moves
        )?;
    }
    writeln!(out, "</table>")?;
    if let moves @ 1.. = imposed::count(record) {
        writeln!(
            out,
            "<p class=\"facts\">The moves up to {moves} were imposed, and are not graded.</p>"
        )?;
    }

    writeln!(out, "<h2>Turning points</h2>")?;
    let legend = match points.is_empty() {
        true => "No move is known to lose two discs or more.",
        false => {
            "Each move shows its score for the side that plays it. The best is filled in, and the one that was played is framed."
        }
    };
    writeln!(out, "<p class=\"facts\">{legend}</p>\n<div class=\"figures\">")?;
    for point in points {
        let (ply, position) = (point.verdict.ply, &record.line().positions()[point.verdict.ply]);
        let note = record.annotation(&record.line().moves()[..=ply]).map(|it| safe(&it.comment));
        let others =
            point.unlabelled(position).map(|it| format!(" Scores: {it}.")).unwrap_or_default();
        writeln!(
            out,
            "<figure>\n{}<figcaption>{}.{others} <i>{}</i></figcaption>\n</figure>",
            position_figure(record, ply, &point.labels(position)),
            safe(&words::comment(position, &point.verdict)),
            note.unwrap_or_default(),
        )?;
    }
    writeln!(out, "</div>\n<h2>Moves and notes</h2>\n<div class=\"moves\">")?;
    writeln!(out, "<figure>\n{}</figure>\n<div>", diagram_figure(record))?;
    notes(out, record, review)?;
    writeln!(out, "</div>\n</div>\n</main>\n</html>")
}

/// The main line with its marks and what each mistake lost. Each comment and each side line
/// interrupts it.
fn notes(out: &mut String, record: &Record, review: &Review) -> std::fmt::Result {
    let (line, mut written) = (record.line(), Vec::<&[Move]>::new());
    let comment = |path: &[Move]| {
        record.annotation(path).map(|it| safe(&it.comment)).filter(|it| !it.is_empty())
    };
    if let Some(comment) = comment(&[]) {
        writeln!(out, "<p class=\"note\">{comment}</p>")?;
    }
    let mut run = Vec::new();
    for ply in 0..=line.moves().len() {
        let is_end = ply == line.moves().len();
        run.extend((!is_end).then(|| move_text(record, line, ply)));
        let mistake = review.verdicts.iter().find(|it| it.ply == ply && it.is_mistake());
        run.extend(
            mistake
                .map(|it| format!("<small class=\"loss\">(−{})</small>", words::amount(it.loss))),
        );
        let note = (!is_end).then(|| comment(&line.moves()[..=ply])).flatten();
        let forks: Vec<_> =
            record.variations().iter().filter(|it| shared(it, line.moves()) == ply).collect();
        if !run.is_empty() && (is_end || note.is_some() || !forks.is_empty()) {
            writeln!(out, "<p>{}</p>", std::mem::take(&mut run).join(" "))?;
        }
        if let Some(note) = note {
            writeln!(out, "<p class=\"note\">{note}</p>")?;
        }
        for moves in forks {
            let Ok(side_line) = Line::replay(*line.start(), moves) else { continue };
            // The moves that it shares with an earlier side line have had their notes.
            let fresh = written.iter().map(|it| shared(it, moves)).max().unwrap_or(0);
            let texts = (ply..moves.len()).map(|at| {
                let annotation = record.annotation(&moves[..=at]).filter(|_| at >= fresh);
                let remark = |text: &str| {
                    if text.is_empty() { String::new() } else { format!(" <i>{}</i> ", safe(text)) }
                };
                let [before, after] = annotation
                    .map(|it| [remark(&it.preface), remark(&it.comment)])
                    .unwrap_or_default();
                before + &move_text(record, &side_line, at) + &after
            });
            writeln!(out, "<p class=\"line\">Or {}</p>", texts.collect::<Vec<_>>().join(" "))?;
            written.push(moves);
        }
    }
    Ok(())
}

/// Such as `12. f5?!`, with a space that does not break.
fn move_text(record: &Record, line: &Line, ply: usize) -> String {
    if is_pass(line, ply) {
        return "pass".to_owned();
    }
    let number = numbered_moves(line).take_while(|it| it.0 <= ply).count();
    let sign =
        record.annotation(&line.moves()[..=ply]).and_then(Annotation::sign).unwrap_or_default();
    let text = safe(&line.positions()[ply].move_text(line.moves()[ply]));
    format!("<span><small>{number}.</small>\u{a0}{text}{sign}</span>")
}
