//! Games as scenes.

mod animation;
mod board;
mod caption;
mod chart;
mod diagram;
mod theme;

use othello_core::{Ply, Record};

pub use self::animation::animation;
pub use self::board::{Label, labelled};
pub use self::theme::Theme;
use crate::scene::Scene;

#[derive(Clone)]
pub struct Style {
    pub theme: Theme,
    pub has_caption: bool,
    /// Whether the caption gives only the number of the move, and not the move or whose turn it is.
    pub is_terse: bool,
    /// The number of the first move to show.
    pub from: usize,
}

impl Style {
    /// The moves to show, passes included, each with its place in the game's line.
    fn plies<'a>(&self, record: &'a Record) -> Vec<(usize, Ply<'a>)> {
        record.plies().enumerate().filter(|(_, ply)| ply.number >= self.from).collect()
    }
}

/// What a still picture shows.
#[derive(Clone, Copy)]
pub enum View {
    Diagram,
    Board,
    Chart,
}

impl View {
    pub fn draw(self, record: &Record, style: &Style) -> Scene {
        match self {
            Self::Diagram => diagram::diagram(record, style),
            Self::Board => board::after(record, record.line().moves().len(), style),
            Self::Chart => chart::chart(record, style),
        }
    }
}
