//! What the game's file says of the move on the board.

use ratatui::layout::Rect;
use ratatui::style::{Style, Stylize};

use crate::tui::study::Study;
use crate::tui::view::canvas::{Canvas, take_rows, wrap};

/// Takes up to half of `area`, and nothing if there is no comment.
pub fn draw(canvas: &mut Canvas<'_>, area: &mut Rect, study: &Study) {
    let Some(annotation) = study.record.annotation(&study.line.moves()[..study.ply]) else {
        return;
    };
    let lines: Vec<&str> = annotation.preface.lines().chain(annotation.comment.lines()).collect();
    let (text, most) = (lines.join(" "), area.height / 2);
    if !text.is_empty() && most > 1 {
        canvas.heading(take_rows(area, 1), "Comment".bold());
        let rows = wrap(&text, area.width, most - 1).len() as u16;
        canvas.paragraph(&mut take_rows(area, rows), &text, Style::new());
    }
}
