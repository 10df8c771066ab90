//! `.txt`: the whole game, laid out for people to read.

mod read;
mod write;

use othello_core::{Plugin, register};

register!(
    Plugin::new("txt", "Settings, moves, scores and result, for people to read")
        .exporter(None, |_| Ok(Txt))
);
register!(Plugin::new("txt", "The game in a .txt log").importer(None, |_| Ok(Txt)));

/// What precedes Black's margin in a game that stops early.
const AGREED: &str = "Stopped, with Black's margin at";
const VERSION: u32 = 1;

struct Txt;
