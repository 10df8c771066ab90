//! Rows of cells in columns that fit their room.

use ratatui::style::Style;
use ratatui::text::Span;
use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

const GAP: usize = 2;

pub struct Columns {
    widths: Vec<usize>,
    /// The first so many are set to the left, and the rest to the right.
    texts: usize,
    /// Whether a long run of moves in the first column keeps its end rather than its beginning.
    pub keeps_ends: bool,
}

impl Columns {
    /// The columns of `rows`. Where they are too wide for `room`, the widest give way.
    pub fn new(rows: &[Vec<String>], texts: usize, room: usize) -> Self {
        let width =
            |column: usize| rows.iter().filter_map(|row| Some(row.get(column)?.width())).max();
        let mut widths: Vec<usize> = (0..).map_while(width).map(|it| it.min(room)).collect();
        while widths.iter().map(|it| it + GAP).sum::<usize>() > room + GAP {
            let Some(widest) = widths.iter_mut().max().filter(|it| **it > 1) else { break };
            *widest -= 1;
        }
        Self { widths, texts, keeps_ends: false }
    }

    pub fn row(&self, cells: &[String], style: Style) -> Span<'static> {
        let cells = cells.iter().zip(&self.widths).enumerate().map(|(column, (cell, &width))| {
            let cell = othello_core::text::printable(cell, 2_000);
            let is_moves =
                self.keeps_ends && column == 0 && cell.contains(|it: char| it.is_ascii_digit());
            let text = match cell.width() > width {
                true if is_moves => fitted(cell.chars().rev(), width).chars().rev().collect(),
                true => fitted(cell.chars(), width),
                false => cell,
            };
            let padding = " ".repeat(width.saturating_sub(text.width()));
            if column < self.texts { text + &padding } else { padding + &text }
        });
        Span::styled(cells.collect::<Vec<_>>().join(&" ".repeat(GAP)).trim_end().to_owned(), style)
    }
}

fn fitted(symbols: impl Iterator<Item = char>, width: usize) -> String {
    let mut used = 0;
    let fits = |symbol: &char| {
        used += symbol.width().unwrap_or(0);
        used < width
    };
    symbols.take_while(fits).chain(['…']).collect()
}
