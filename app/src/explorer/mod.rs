//! The opening explorer: what the games of the user's files played in a position.

use std::cell::RefCell;
use std::ops::ControlFlow;
use std::path::PathBuf;

use anyhow::{Result, ensure};
use othello_formats::database::Database;
use othello_formats::wthor;

use crate::context::Context;
use crate::games::{GameFile, Input, Tally};

/// The games of `paths`, which are files or folders, and how many of them had to be skipped.
pub fn open(context: &Context, paths: &[PathBuf]) -> Result<(Database, Tally)> {
    ensure!(context.game.name() == "othello", "the explorer is for othello, not {}", context.game);
    let (database, mut tally) = (RefCell::new(Database::default()), Tally::default());
    // WTHOR's games go in as they are stored, which is several times as fast.
    let add_wthor = |file: &GameFile, tally: &mut Tally| {
        (file.format() == Some(wthor::NAME)).then(|| {
            let mut database = database.borrow_mut();
            let before = database.len();
            database.add_wthor(file.source(), |fault| tally.add(file, &fault));
            database.len() - before
        })
    };
    let add = |record| Ok(ControlFlow::Continue(database.borrow_mut().add(&record)?));
    let mut first_fault = None;
    for path in paths {
        let input = Input::open(context, path)?;
        if let Err(fault) = input.read_or(&mut tally, add_wthor, add) {
            tally.files_left_out.push(input.name().to_owned());
            first_fault.get_or_insert(fault);
        }
    }
    match (first_fault, database.into_inner()) {
        (Some(fault), database) if database.is_empty() => Err(fault),
        (_, database) => Ok((database, tally)),
    }
}
