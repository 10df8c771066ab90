//! Rows and columns of text.

use crate::output;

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
        output::aligned(&self.rows, |column| column == self.names).collect::<Vec<_>>().join("\n")
    }
}
