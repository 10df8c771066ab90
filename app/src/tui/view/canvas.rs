//! A screen being drawn, and a map of what the mouse can point at on it.

use othello_core::text::printable;
use othello_core::{Game, Side};
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::text::{Line, Span};
use ratatui::widgets::Widget;
use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

use super::theme::{FAINT, Paint, Theme};
use crate::tui::event::Target;

/// Where things were drawn.
#[derive(Default)]
pub struct Targets {
    /// The topmost last.
    areas: Vec<(Rect, Target)>,
    /// Whether the window had room only for a notice.
    pub is_too_small: bool,
}

impl Targets {
    pub fn at(&self, column: u16, row: u16) -> Target {
        let found = self.areas.iter().rfind(|(area, _)| area.contains((column, row).into()));
        found.map_or(Target::Nothing, |&(_, target)| target)
    }
}

pub struct Canvas<'a> {
    pub buffer: &'a mut Buffer,
    pub theme: Theme,
    /// The game that the settings have chosen.
    pub game: Game,
    /// What every board marks besides its pieces.
    pub shows_stable: bool,
    pub shows_numbers: bool,
    pub targets: Targets,
}

impl Canvas<'_> {
    pub fn target(&mut self, area: Rect, target: Target) {
        self.targets.areas.push((area, target));
    }

    pub fn put(&mut self, x: u16, y: u16, symbol: char, style: Style) {
        if let Some(cell) = self.buffer.cell_mut((x, y)) {
            cell.set_char(symbol).set_style(style);
        }
    }

    /// Writes on the first row of `area`. All text passes here, so none can act on the terminal.
    pub fn text<'t>(&mut self, area: Rect, line: impl Into<Line<'t>>) {
        let mut line = line.into();
        for span in &mut line.spans {
            span.content = printable(&span.content, usize::MAX).into();
        }
        let is_cut = line.width() > area.width.into();
        if is_cut {
            line = line.left_aligned();
        }
        line.render(area, self.buffer);
        if is_cut && !area.is_empty() {
            self.put(area.right() - 1, area.y, '…', Style::new());
        }
    }

    /// Writes `left` and `right` at the two ends of a row. `left` gives way.
    pub fn ends<'t>(&mut self, area: Rect, left: impl Into<Line<'t>>, right: impl Into<Line<'t>>) {
        let right = right.into().right_aligned();
        let taken = if right.width() == 0 { 0 } else { right.width() as u16 + 1 };
        self.text(Rect { width: area.width.saturating_sub(taken), ..area }, left);
        self.text(area, right);
    }

    /// A title, and a rule to the end of the row.
    pub fn heading(&mut self, area: Rect, title: Span<'_>) {
        let rest = usize::from(area.width).saturating_sub(title.width() + 1);
        self.text(area, vec![title, Span::styled(format!(" {}", "─".repeat(rest)), FAINT)]);
    }

    /// Writes `text` on as many rows as it needs, and takes them off the top of `area`.
    pub fn paragraph(&mut self, area: &mut Rect, text: &str, style: Style) {
        for line in wrap(text, area.width, area.height) {
            self.text(take_rows(area, 1), Span::styled(line, style));
        }
    }

    /// A side's disc on a scrap of felt, three columns wide.
    pub fn chip(&self, side: Side) -> Span<'static> {
        let (disc, felt) = (self.theme.color(Paint::of(side)), self.theme.color(Paint::FELT));
        Span::styled(format!(" {} ", self.theme.piece(side, false)), Style::new().fg(disc).bg(felt))
    }
}

/// Takes up to `count` rows off the top of `area`.
pub fn take_rows(area: &mut Rect, count: u16) -> Rect {
    let taken = Rect { height: count.min(area.height), ..*area };
    (area.y, area.height) = (area.y + taken.height, area.height - taken.height);
    taken
}

/// Breaks `text` at spaces, or else anywhere, into `most` lines at most. What is left over stays
/// on the last line, where it will be seen to be cut.
pub fn wrap(text: &str, width: u16, most: u16) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for paragraph in text.lines().map(|it| printable(it, 2_000)) {
        let mut rest = paragraph.as_str();
        while rest.width() > width.into() && lines.len() + 1 < most.into() {
            let mut used = 0;
            let overflow = rest.char_indices().find(|(_, symbol)| {
                used += symbol.width().unwrap_or(0);
                used > width.into()
            });
            let end = overflow.map_or(rest.len(), |(at, _)| at);
            let space = rest[..rest.ceil_char_boundary(end + 1)].rfind(' ');
            let (line, after) = rest.split_at(space.filter(|&at| at > 0).unwrap_or(end));
            lines.push(line.to_owned());
            rest = after.trim_start();
        }
        lines.push(rest.to_owned());
    }
    lines.truncate(most.into());
    lines
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn text_breaks_at_spaces_and_inside_long_words() {
        assert_eq!(wrap("one two three\nabcdefghij", 7, 9), ["one two", "three", "abcdefg", "hij"]);
        assert_eq!(wrap("黒白黒", 5, 9), ["黒白", "黒"]);
        assert_eq!(wrap("a b c d", 1, 2), ["a", "b c d"]);
    }
}
