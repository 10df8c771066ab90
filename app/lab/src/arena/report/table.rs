//! Rows and columns of text.

#[derive(Default)]
pub struct Table {
    pub caption: &'static str,
    /// The header comes first.
    pub rows: Vec<Vec<String>>,
    /// The column of names. The others hold numbers, and are set to the right.
    pub names: usize,
    /// For a table that is shaded, each cell's score from 0 to 1, by row and column.
    pub scores: Vec<Vec<Option<f64>>>,
    pub is_heat_map: bool,
    /// The engine of each row, if its name should lead to its profile.
    pub engines: Vec<usize>,
    /// Lines to go below it.
    pub notes: Vec<String>,
}

impl Table {
    pub fn new(caption: &'static str, header: &[&str], names: usize) -> Self {
        let rows = vec![header.iter().map(|&title| title.to_owned()).collect()];
        Self { caption, rows, names, ..Self::default() }
    }
}
