//! A review: the course of the game as a graph, and each player's totals.

use othello_core::Side;
use othello_play::lines::numbered_moves;
use othello_play::study::Study;
use othello_play::words;
use ratatui::layout::Rect;
use ratatui::style::Stylize;
use ratatui::text::Span;

use super::graph;
use crate::tui::view::canvas::{Canvas, take_rows};
use crate::tui::view::theme::{ACCENT, ALARM, FAINT};

pub fn draw(canvas: &mut Canvas<'_>, mut area: Rect, study: &Study) {
    let Some(reviewed) = study.reviewed() else {
        return canvas.paragraph(&mut area, "Press r to find what each move lost.", FAINT);
    };
    if let Some(fault) = &reviewed.fault {
        return canvas.paragraph(&mut area, fault, ALARM);
    }
    let rows = area.height.saturating_sub(3);
    graph::draw(canvas, take_rows(&mut area, rows), reviewed, study);
    let columns =
        |loss: &str, mistakes: &str, best: &str| format!("{loss:>5}{mistakes:>9}{best:>7}");
    let state = match reviewed.level() {
        None => Span::styled(format!("Review {}%", reviewed.percent()), ACCENT),
        _ if reviewed.is_running() => {
            Span::styled(format!("Deeper {}%", reviewed.percent()), ACCENT)
        }
        _ if study.line != reviewed.line
            && study.line.moves().starts_with(reviewed.line.moves()) =>
        {
            format!("To move {}", numbered_moves(&reviewed.line).count()).bold()
        }
        _ if !reviewed.line.moves().starts_with(study.line.moves()) => "Other line".bold(),
        Some(0) => "Totals".bold(),
        Some(level) => format!("Deepened x{}", 4_u32.saturating_pow(level)).bold(),
    };
    let mut area = Rect { width: area.width.min(38), ..area };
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
