//! Portable Draughts Notation. `1-0` is a win for Black, who moves first.

mod read;
mod write;

use othello_core::{Game, Plugin, register};

use crate::Checkers;

register!(vec![
    Plugin::new("pdn", "Portable Draughts Notation")
        .exporter(Some(Game::of::<Checkers>()), |_| Ok(Pdn)),
    Plugin::new("pdn", "Portable Draughts Notation")
        .importer(Some(Game::of::<Checkers>()), |_| Ok(Pdn)),
]);

/// English draughts.
const GAME_TYPE: &str = "21";
/// The most characters of a tag's value that are kept.
const LONGEST_VALUE: usize = 500;
const DATE_FORMAT: &str = "%Y.%m.%d";
const TIME_FORMAT: &str = "%H:%M:%S";

struct Pdn;
