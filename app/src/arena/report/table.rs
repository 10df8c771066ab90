//! Rows and columns of text.

use unicode_width::UnicodeWidthStr;

pub struct Table {
    pub caption: &'static str,
    /// The header comes first.
    pub rows: Vec<Vec<String>>,
    /// The column of names. The others hold numbers, and are set to the right.
    pub names: usize,
    /// For a cross-table, each cell's score from 0 to 1, by row and column.
    pub scores: Vec<Vec<Option<f64>>>,
}

impl Table {
    pub fn new(caption: &'static str, header: &[&str], names: usize) -> Self {
        let rows = vec![header.iter().map(|&title| title.to_owned()).collect()];
        Self { caption, rows, names, scores: Vec::new() }
    }

    pub fn text(&self) -> String {
        let width = |column: usize| self.rows.iter().map(|row| row[column].width()).max();
        let widths: Vec<usize> = (0..self.rows[0].len()).filter_map(width).collect();
        let line = |row: &Vec<String>| {
            let cells = row.iter().zip(&widths).enumerate().map(|(column, (cell, width))| {
                let padding = " ".repeat(width - cell.width());
                if column == self.names { format!("{cell}{padding}") } else { padding + cell }
            });
            cells.collect::<Vec<_>>().join("  ").trim_end().to_owned()
        };
        self.rows.iter().map(line).collect::<Vec<_>>().join("\n")
    }
}
