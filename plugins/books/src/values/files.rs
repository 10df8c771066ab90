//! Opening a book file of any program, by its first bytes.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use othello_board::Othello;
use othello_core::text::path_text;
use othello_core::{Board, Error, Game, Result};

use super::record::{HEADER, Header, MAGIC};
use super::table::ensure_game;
use super::{Table, edax, egaroucid};

/// A file of ours up to this size is read whole, so that any damage is found at once.
const SMALL: u64 = 4 << 20;

/// Another program's book is in no order, so it must be read whole. This size takes a moment.
const LARGEST_FOREIGN: u64 = 32 << 20;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Use {
    Lookups,
    Whole,
    /// To be written again, so it must be in our format.
    Update,
}

impl Table {
    /// The book at `path`, for lookups.
    pub fn open(path: &Path, game: Game) -> Result<Self> {
        load(path, game, Use::Lookups)
    }

    /// The book at `path`, read whole and checked, whatever its size.
    pub fn read(path: &Path, game: Game) -> Result<Self> {
        load(path, game, Use::Whole)
    }

    /// The same for a file that is to be replaced by a larger book.
    pub fn read_to_update(path: &Path, game: Game) -> Result<Self> {
        load(path, game, Use::Update)
    }
}

/// The name of the game that the book at `path` is for, if it is a book.
pub(super) fn game_of(path: &Path) -> Option<String> {
    let (_, head) = head(path).ok()?;
    let is_foreign = head.starts_with(edax::MAGIC) || head.starts_with(egaroucid::MAGIC);
    let own = || Some(Header::read(&head).ok().filter(|_| head.starts_with(MAGIC))?.game);
    if is_foreign { Some(Othello::NAME.to_owned()) } else { own() }
}

fn head(path: &Path) -> Result<(File, Vec<u8>)> {
    // Opening a pipe would wait for its writer.
    if !path.metadata()?.is_file() {
        return Err(Error::new("it is not a file"));
    }
    let (file, mut head) = (File::open(path)?, Vec::new());
    (&file).take(HEADER as u64).read_to_end(&mut head)?;
    Ok((file, head))
}

fn load(path: &Path, game: Game, purpose: Use) -> Result<Table> {
    let name = path_text(path);
    let load = || {
        let (file, head) = head(path)?;
        let (program, read): (_, fn(File) -> _) = match head {
            _ if head.starts_with(MAGIC) => {
                let most = if purpose == Use::Lookups { SMALL } else { u64::MAX };
                return Table::of_file(game, Header::read(&head)?, file, &name, most);
            }
            _ if head.starts_with(edax::MAGIC) => ("Edax", edax::read),
            _ if head.starts_with(egaroucid::MAGIC) => ("Egaroucid", egaroucid::read),
            _ => {
                return Err(Error::new(
                    "it is not a book of values from othello, Edax or Egaroucid",
                ));
            }
        };
        ensure_game(Othello::NAME, game)?;
        let refusal = match purpose {
            Use::Lookups if file.metadata()?.len() > LARGEST_FOREIGN => {
                "is too large to use as it is"
            }
            Use::Update => "cannot be extended as it is",
            _ => return read(file),
        };
        Err(Error::new(format!(
            "this book of {program}'s {refusal}: convert it once with `othello book convert`"
        )))
    };
    load().map_err(|cause| cause.within(&name))
}
