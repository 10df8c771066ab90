//! The scores of a position's moves: on the board, and as a list.

use std::collections::HashMap;

use othello_core::{Candidate, Move, Position, Report};
use othello_play::words::{self, Quality};
use ratatui::layout::Rect;
use ratatui::style::{Style, Stylize};
use ratatui::text::Span;

use super::board::Label;
use super::canvas::{Canvas, take_rows};
use super::theme::{ACCENT, FAINT};
use crate::tui::event::Target;

pub struct Scored<'a> {
    pub position: &'a Position,
    pub report: &'a Report<Move>,
    /// The opening that each move leads to.
    pub openings: Option<&'a HashMap<Move, String>>,
    pub chosen: Option<Move>,
    /// The move that was played, which the list marks.
    pub played: Option<Move>,
}

impl Scored<'_> {
    /// A label for each move that one square stands for.
    pub fn labels(&self) -> Vec<Label> {
        let labels = self.report.candidates.iter().filter_map(|it| {
            let [square] = self.position.path(it.mv)[..] else { return None };
            let quality = Quality::of(it.score, self.report.score);
            Some(Label { square, score: words::short_score(it.score), quality })
        });
        labels.collect()
    }

    /// What the scores are, said once for them all.
    pub fn kind(&self) -> String {
        format!("{} for {}", words::scores(self.report), self.position.side())
    }

    /// Each move with its score and its line, best first.
    pub fn list(&self, canvas: &mut Canvas<'_>, mut area: Rect) {
        let all = &self.report.candidates;
        let text = |mv| self.position.move_text(mv);
        let width = all.iter().map(|it| text(it.mv).len()).max().unwrap_or(0);
        let kind = |it: &Candidate<Move>| words::own_kind(self.report, it);
        let kind_width = all.iter().map(|it| kind(it).len()).max().unwrap_or(0);
        let focus = all.iter().position(|it| Some(it.mv) == self.chosen.or(self.played));
        for index in window(all.len(), focus.unwrap_or(0), area.height) {
            let (it, row) = (&all[index], take_rows(&mut area, 1));
            let style = match Quality::of(it.score, self.report.score) {
                Quality::Best => ACCENT,
                Quality::Good => Style::new().green(),
                Quality::Mistake => Style::new(),
                Quality::Blunder => Style::new().red(),
            };
            let (line, score) = (self.position.move_texts(&it.pv()), words::score(it.score));
            let opening = self.openings.and_then(|openings| openings.get(&it.mv));
            let spans = vec![
                marker(Some(it.mv) == self.chosen, Some(it.mv) == self.played),
                Span::styled(format!("{:width$} {score:>5} ", text(it.mv)), style),
                Span::styled(format!("{:1$}", kind(it), kind_width + 1), FAINT),
                opening.map_or(String::new(), |name| words::opening(Some(name)) + " ").italic(),
                Span::raw(line.get(1..).unwrap_or_default().join(" ")),
            ];
            canvas.text(row, spans);
            canvas.target(row, Target::Move(it.mv));
        }
    }
}

/// What stands before a move in a list.
pub fn marker(is_chosen: bool, is_played: bool) -> Span<'static> {
    match () {
        () if is_chosen => Span::styled("▸ ", ACCENT),
        () if is_played => "• ".bold(),
        () => Span::raw("  "),
    }
}

/// The rows of a list to show: the first ones, and `focus` in place of the last if it is beyond.
pub fn window(count: usize, focus: usize, rows: u16) -> impl Iterator<Item = usize> {
    let shown = count.min(rows.into());
    (0..shown).map(move |row| if row + 1 == shown { row.max(focus) } else { row })
}
