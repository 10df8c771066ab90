//! The moves of the line on the screen, each with its loss and the lines that leave it.

use othello_core::Annotation;
use othello_play::study::Study;
use othello_play::{lines, words};
use ratatui::layout::Rect;
use ratatui::style::{Style, Stylize};
use ratatui::text::{Line, Span};

use crate::tui::event::Target;
use crate::tui::view::canvas::{Canvas, take_rows};
use crate::tui::view::theme::{ACCENT, ALARM, FAINT};

pub fn draw(canvas: &mut Canvas<'_>, mut area: Rect, study: &Study) {
    canvas.heading(take_rows(&mut area, 1), "Moves".bold());
    let (moves, positions) = (study.line.moves(), study.line.positions());
    // Lines that go on past the end of a real game have a row of their own.
    let has_later = !study.record.continuations(moves).is_empty();
    let (rows, count) = (usize::from(area.height), moves.len() + usize::from(has_later));
    let first = study.ply.saturating_sub(rows.div_ceil(2)).min(count.saturating_sub(rows));
    let is_pass = |ply| lines::is_pass(&study.line, ply);
    for (ply, row) in (first..count).zip(area.rows()) {
        if ply == moves.len() {
            return branches(canvas, row, row.x + 5, study, ply);
        }
        let (position, is_last) = (&positions[ply], ply + 1 == study.ply);
        let number = (0..=ply).filter(|&ply| !is_pass(ply)).count().to_string();
        let style = if is_last { ACCENT } else { Style::new() };
        let annotation = study.record.annotation(&moves[..=ply]);
        let sign = annotation.and_then(Annotation::sign).unwrap_or_default();
        let mut line = Line::from(vec![
            Span::styled(if is_last { "▸" } else { " " }, ACCENT),
            Span::styled(format!("{:>3} ", if is_pass(ply) { "" } else { &number }), FAINT),
            canvas.chip(position.side()),
            Span::styled(format!(" {}{sign} ", position.move_text(moves[ply])), style),
        ]);
        if annotation.is_some_and(|it| !it.comment.is_empty() || !it.preface.is_empty()) {
            line.push_span(Span::styled("… ", FAINT));
        }
        let verdict = study.reviewed().and_then(|it| it.verdict(&study.line, ply));
        if let Some(verdict) = verdict.filter(|it| it.loss >= 0.05) {
            let (mark, style) = match verdict.is_mistake() {
                true if verdict.loss >= words::BLUNDER => ("??", ALARM),
                true => (" ?", ALARM),
                false => ("  ", FAINT),
            };
            let (loss, best) = (words::amount(verdict.loss), position.move_text(verdict.best));
            let loss = words::decisive_loss(verdict).map_or(format!("-{loss:4}"), String::from);
            line.push_span(Span::styled(format!("{mark} {loss}"), style));
            line.push_span(Span::styled(format!(" best {best} "), FAINT));
        }
        let x = row.x + line.width() as u16;
        canvas.text(row, line);
        canvas.target(row, Target::Ply(ply + 1));
        branches(canvas, row, x, study, ply);
    }
}

/// The other moves that have been tried after `ply` plies, from column `x` on.
fn branches(canvas: &mut Canvas<'_>, row: Rect, mut x: u16, study: &Study, ply: usize) {
    let (moves, position) = (study.line.moves(), &study.line.positions()[ply]);
    for other in study.record.continuations(&moves[..ply]) {
        let text = format!("({})", position.move_text(other));
        let place = Rect { x, width: text.len() as u16, ..row }.intersection(row);
        if moves.get(ply) != Some(&other) && !place.is_empty() {
            canvas.text(place, text);
            canvas.target(place, Target::Branch(ply, other));
            x += place.width;
        }
    }
}
