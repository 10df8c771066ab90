//! A file that a tab has opened. Its games are numbered as the file has them, skipped or not.

use othello_core::text::printable;
use othello_core::{Record, Skipped};
use othello_host::game_files::GameFile;
use othello_host::{Context as _, Result};
use othello_play::game_list::is_problem;
use othello_play::live::import::MOST_LISTED;
use othello_play::words;
use serde::Serialize;

/// The most doubts that a tab is told of.
const MOST_DOUBTS: usize = 10;

/// It keeps the file, which is far smaller than its games.
pub struct Opened(pub GameFile);

/// What a tab is told of a file.
#[derive(Default, Serialize)]
pub struct Listing {
    pub games: Vec<Listed>,
    pub doubts: Vec<String>,
    /// Whether more games follow than are listed.
    is_cut: bool,
    /// Whether they are all positions with no moves.
    pub has_problems: bool,
}

#[derive(Serialize)]
pub struct Listed {
    /// Who played, or why it cannot be read.
    label: String,
    pub is_skipped: bool,
}

impl Opened {
    pub fn listing(&self) -> Listing {
        let mut listing = Listing { has_problems: true, ..Listing::default() };
        for game in self.0.read() {
            let (label, is_skipped) = match game {
                Err(doubt) if doubt.is_doubt() => {
                    if listing.doubts.len() < MOST_DOUBTS {
                        listing.doubts.push(printable(&self.0.placed(&doubt), 300));
                    }
                    continue;
                }
                _ if listing.games.len() == MOST_LISTED => {
                    return Listing { is_cut: true, ..listing };
                }
                Ok(record) => {
                    listing.has_problems &= is_problem(&record);
                    (words::title(&record), false)
                }
                Err(fault) => (fault.cause.to_string(), true),
            };
            listing.games.push(Listed { label: printable(&label, 200), is_skipped });
        }
        listing
    }

    /// The game with `number`, counted from 1.
    pub fn game(&self, number: usize) -> Result<Record> {
        let mut games = self.0.read().filter(|game| !game.as_ref().is_err_and(Skipped::is_doubt));
        let game = number.checked_sub(1).and_then(|index| games.nth(index));
        Ok(game
            .with_context(|| format!("the file has no game {number}"))?
            .map_err(|it| it.cause)?)
    }
}
