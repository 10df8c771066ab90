//! A review: the course of the game as a graph, and each player's totals.

use othello_core::Side;
use othello_play::live::Reviewed;
use othello_play::study::Study;
use othello_play::words;
use ratatui::layout::Rect;
use ratatui::style::{Style, Stylize};
use ratatui::text::Span;

use crate::tui::event::Target;
use crate::tui::view::canvas::{Canvas, take_rows};
use crate::tui::view::theme::{ACCENT, ALARM, FAINT};

/// The columns left of the graph, for its scale.
const AXIS: u16 = 4;

pub fn draw(canvas: &mut Canvas<'_>, mut area: Rect, study: &Study) {
    let Some(reviewed) = &study.reviewed else {
        return canvas.paragraph(&mut area, "Press r to find what each move lost.", FAINT);
    };
    if let Some(fault) = &reviewed.fault {
        return canvas.paragraph(&mut area, fault, ALARM);
    }
    let rows = area.height.saturating_sub(3);
    graph(canvas, take_rows(&mut area, rows), reviewed, study.ply);
    let columns =
        |loss: &str, mistakes: &str, best: &str| format!("{loss:>6}{mistakes:>10}{best:>7}");
    let state = match reviewed.is_running() {
        true => Span::styled("Reviewing", ACCENT),
        false if !reviewed.line.moves().starts_with(study.line.moves()) => {
            Span::styled("Other line", ALARM)
        }
        false => "Totals".bold(),
    };
    canvas.ends(take_rows(&mut area, 1), state, columns("lost", "mistakes", "best").dim());
    for side in Side::BOTH {
        let totals = reviewed.review.totals(side);
        let best = format!("{}/{}", totals.best_moves, totals.moves);
        let figures = match reviewed.review.counts_discs() {
            true => columns(&words::amount(totals.loss), &totals.mistakes.to_string(), &best),
            false => columns("-", "-", &best),
        };
        let name = vec![canvas.chip(side), format!(" {side}").into()];
        canvas.ends(take_rows(&mut area, 1), name, figures);
    }
}

/// What the review says of the move that was played in the position on the board.
pub fn comment(study: &Study) -> Option<String> {
    let verdict = study.reviewed.as_ref()?.verdict(&study.line, study.ply)?;
    Some(words::comment(study.position(), verdict))
}

/// Bars that rise where Black is ahead and hang where White is, over a row that marks the
/// mistakes and the board's place. A column that stands for several moves shows the last.
fn graph(canvas: &mut Canvas<'_>, area: Rect, reviewed: &Reviewed, ply: usize) {
    let half = area.height.saturating_sub(1) / 2;
    let (plies, verdicts) = (reviewed.line.moves().len(), &reviewed.review.verdicts);
    if half == 0 || verdicts.is_empty() {
        return;
    }
    let (most, leads) = (reviewed.review.scale(), reviewed.review.leads());
    let (middle, width) = (area.y + half, usize::from(area.width - AXIS));
    for (y, text) in [(area.y, format!("B{most}")), (middle + half, format!("W{most}"))] {
        canvas.text(Rect::new(area.x, y, AXIS, 1), Span::styled(text, FAINT));
    }
    let here = ply.min(plies - 1) * width / plies;
    for column in 0..width {
        let first = column * plies / width;
        let end = ((column + 1) * plies / width).max(first + 1);
        let x = area.x + AXIS + column as u16;
        let mistake = reviewed.mistakes().find(|it| (first..end).contains(&it.ply));
        let (mark, style) = match mistake {
            _ if column == here => ('^', ACCENT),
            Some(_) => ('?', ALARM),
            None => ('─', FAINT),
        };
        canvas.put(x, middle, mark, style);
        let place = Rect::new(x, area.y, 1, 2 * half + 1);
        canvas.target(place, Target::Ply(mistake.map_or(first, |it| it.ply)));

        let lead = verdicts.iter().rposition(|it| it.ply < end).map_or(0.0, |it| leads[it]);
        let halves = (lead.abs() * f64::from(2 * half)).round() as u16;
        let style = if column == here { ACCENT } else { Style::new() };
        for step in 0..halves.div_ceil(2) {
            let (y, tip) =
                if lead > 0.0 { (middle - 1 - step, '▄') } else { (middle + 1 + step, '▀') };
            canvas.put(x, y, if 2 * step + 1 == halves { tip } else { '█' }, style);
        }
    }
}
