//! `.txt`: the whole game, laid out for people to read.

mod read;
mod write;

use othello_core::{Plugin, register};

register!(
    Plugin::new("txt", "Settings, moves, scores and result, for people to read")
        .exporter(None, |_| Ok(Txt))
);
// Its title is a surer sign than the brackets of other formats, which a name may hold.
register!(Plugin::new("txt", "The game in a .txt log").rank(20).importer(None, |_| Ok(Txt)));

const TITLE: &str = "Game log, format";
const VERSION: u32 = 1;

struct Txt;
