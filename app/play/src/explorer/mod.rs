//! The opening explorer: what the games of the user's files played in a position.

mod archives;
mod popularity;

use std::cell::RefCell;
use std::ops::ControlFlow;
use std::path::PathBuf;

use othello_formats::database::Database;
use othello_formats::filter::Filter;
use othello_host::game_files::{GameFile, Input, Tally};
use othello_host::{Host, Result, ensure};

pub use self::archives::{Archives, Selection};
pub use self::popularity::{Popularity, Reply};

/// The games that `filter` admits of `paths`, which are files or folders, and what had to be skipped.
pub fn open(host: &Host, paths: &[PathBuf], filter: &Filter) -> Result<(Database, Tally)> {
    ensure!(Database::holds(host.game()), "the explorer is for othello, not {}", host.game());
    let (database, mut tally) = (RefCell::new(Database::default()), Tally::default());
    let add_file = |file: &GameFile, tally: &mut Tally| {
        database.borrow_mut().add_file(file.source(), filter, |fault| tally.add(file, &fault))
    };
    let add = |record| {
        if filter.admits(&record) {
            database.borrow_mut().add(&record)?;
        }
        Ok(ControlFlow::Continue(()))
    };
    let mut first_fault = None;
    for path in paths {
        let input = Input::open(host, path)?;
        if let Err(fault) = input.read_or(&mut tally, add_file, add) {
            tally.files_left_out.push(input.name().to_owned());
            first_fault.get_or_insert(fault);
        }
    }
    match (first_fault, database.into_inner()) {
        (Some(fault), database) if database.is_empty() => Err(fault),
        (_, database) => Ok((database, tally)),
    }
}
