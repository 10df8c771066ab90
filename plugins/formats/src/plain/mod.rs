//! Games with no markup, as people type them: moves, a position, or a position and moves, among
//! titles and labels. This is also the `.log`.
//!
//! `entries` finds the lines that hold notation, `grouping` decides which of them make one game,
//! and `assembly` gives that game all else that was said of it.

mod assembly;
mod diagram;
mod entries;
mod entry;
mod grouping;
mod position;

use std::io::Write;
use std::sync::LazyLock;

use othello_board::Othello;
use othello_checkers::Checkers;
use othello_core::{
    Detail, Exporter, Game, Games, Importer, Plugin, Purpose, Record, Registry, Result, Source,
    register,
};

use self::entries::Entries;
pub(crate) use self::position::Written;
use crate::all_but;
use crate::json::objects::begins_as_json;

register!(vec![
    Plugin::new("log", "The moves on one line").exporter(None, |_| Ok(Transcript)),
    Plugin::new("transcript", "The moves on one line, as in a log")
        .purpose(Purpose::Exchange)
        .exporter(None, |_| Ok(Transcript)),
    // Most other formats hold a line of moves too.
    Plugin::new("transcript", "Moves, positions or both, with titles and labels")
        .rank(i32::MIN)
        .importer(None, |_| Ok(Transcript)),
]);

/// The tag for the label of a game.
pub const TITLE: &str = "Title";
/// The bytes within which a file's first game must begin.
const LONGEST_PREAMBLE: usize = 256 << 10;

struct Transcript;

impl Exporter for Transcript {
    fn extension(&self) -> &str {
        "log"
    }

    fn export(&self, record: &Record, out: &mut dyn Write) -> Result<()> {
        let (line, moves) = (record.line(), record.line().transcript());
        if !line.has_standard_start() || moves.is_empty() {
            write!(out, "{} | ", line.start())?;
        }
        Ok(writeln!(out, "{moves}")?)
    }

    fn left_out(&self, record: &Record) -> Vec<Detail> {
        all_but(record, &[Detail::Moves])
    }
}

impl Importer for Transcript {
    fn recognises(&self, source: &Source) -> bool {
        // Whether it is of the game that is wanted shows later, with the place of the fault.
        static GAMES: LazyLock<Vec<Game>> = LazyLock::new(|| {
            let usual = [Game::of::<Othello>(), Game::of::<Checkers>()];
            let linked = Registry::linked();
            let others = linked.iter().flat_map(Registry::games).filter(|it| !usual.contains(it));
            usual.into_iter().chain(others).collect()
        });
        let text = source.text().trim_start();
        let start = &text[..text.floor_char_boundary(LONGEST_PREAMBLE)];
        let is_markup = start.starts_with('<') || begins_as_json(start);
        let is_binary = start[..start.floor_char_boundary(100)].contains('\0');
        !is_markup && !is_binary && GAMES.iter().any(|&it| Entries::new(it, start).next().is_some())
    }

    fn import<'a>(&self, game: Game, source: &'a Source) -> Games<'a> {
        games(game, source.text())
    }
}

/// The games of `text`, and the doubts about it.
pub(crate) fn games(game: Game, text: &str) -> Games<'_> {
    let mut groups = grouping::Groups::new(game, text);
    Box::new(std::iter::from_fn(move || groups.next_game()).flatten())
}
