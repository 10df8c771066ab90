//! What has been written and logged of the moves at the board.

use othello_play::study::Study;
use othello_play::words;
use ratatui::layout::Rect;
use ratatui::style::{Style, Stylize};
use ratatui::text::Span;

use crate::tui::view::canvas::{Canvas, take_rows, wrap};
use crate::tui::view::theme::FAINT;

/// The next move's own score, depth and time. It takes a row in any game that has such figures, so
/// that the panel stays still.
pub fn logged(canvas: &mut Canvas<'_>, area: &mut Rect, study: &Study) {
    let row = take_rows(area, study.record.plies().any(|ply| ply.report.is_some()).into());
    if let Some(report) = study.logged().filter(|_| study.shows_scores) {
        let mv = study.position().move_text(study.line.moves()[study.ply]);
        let figures = format!("{mv} {}", words::logged(report));
        canvas.text(row, vec![Span::styled("Logged ", FAINT), figures.into()]);
    }
}

/// Leaves two rows of `area`, or half of a large one. It takes nothing if there is no comment.
pub fn draw(canvas: &mut Canvas<'_>, area: &mut Rect, study: &Study) {
    let Some(annotation) = study.annotation() else { return };
    let lines: Vec<&str> = annotation.preface.lines().chain(annotation.comment.lines()).collect();
    let (text, most) =
        (lines.join(" "), area.height.saturating_sub(2).min(area.height.max(12) / 2));
    if !text.is_empty() && most > 1 {
        canvas.heading(take_rows(area, 1), "Comment".bold());
        let rows = wrap(&text, area.width, most - 1).len() as u16;
        canvas.paragraph(&mut take_rows(area, rows), &text, Style::new());
    }
}
