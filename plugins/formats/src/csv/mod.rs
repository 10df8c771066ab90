//! Tables. What is written is a log of engines' moves, and what is read has a game in each row.

mod read;
mod write;

use othello_core::{Plugin, register};

register!(vec![
    Plugin::new("csv", "Score, depth and nodes of each engine move").exporter(None, |_| Ok(Csv)),
    Plugin::new("csv", "A table with a column of moves").rank(-3).importer(None, |_| Ok(Csv)),
]);

struct Csv;
