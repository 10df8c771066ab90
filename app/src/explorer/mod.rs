//! The opening explorer: what the games of the user's files played in a position.

use std::path::PathBuf;

use anyhow::{Result, ensure};
use othello_formats::database::Database;
use othello_formats::wthor;

use crate::context::Context;
use crate::games::{self, GameFile, Tally};

/// The games of `paths`, which are files or folders, and how many of them had to be skipped.
pub fn open(context: &Context, paths: &[PathBuf]) -> Result<(Database, Tally)> {
    ensure!(context.game.name() == "othello", "the explorer is for othello, not {}", context.game);
    let (mut database, mut skipped) = (Database::default(), Tally::default());
    let mut first_fault = None;
    for path in games::files_in(paths)? {
        let file = GameFile::open(context, &path)?;
        if file.format() == wthor::NAME {
            database.add_wthor(file.source(), |fault| skipped.add(&fault));
        } else {
            file.games(&mut skipped).try_for_each(|record| database.add(&record))?;
        }
        if database.is_empty() {
            first_fault.get_or_insert_with(|| file.fault());
        }
    }
    match first_fault {
        Some(fault) if database.is_empty() => Err(fault),
        _ => Ok((database, skipped)),
    }
}
