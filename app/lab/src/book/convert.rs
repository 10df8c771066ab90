//! Books of values from one format to another, and several into one.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use othello_books::values::{Lookup, Table, Tree, ValueBook, write_for_edax};
use othello_core::text::path_text;
use othello_core::{Book, Game};
use othello_host::files::Target;
use othello_host::{Context as _, Result, bail, ensure};
use othello_play::book::BookFile;

/// The name that stands for the program's own book.
const BUILT_IN: &str = "built-in";

/// The book that `path` names, by `read` unless it is the built-in one.
pub(super) fn open(
    path: &Path,
    game: Game,
    read: fn(&Path, Game) -> othello_core::Result<Table>,
) -> Result<Table> {
    match path == Path::new(BUILT_IN) {
        true => Table::built_in(game).with_context(|| format!("{game} has no built-in book")),
        false => Ok(read(path, game)?),
    }
}

/// The book that `path` names, without the user's own.
pub fn alone(path: &Path, game: Game) -> Result<Arc<dyn Book>> {
    Ok(Arc::new(ValueBook::of(open(path, game, Table::open)?)))
}

/// Whether the name of `out` asks for Edax's format.
fn is_for_edax(out: &Path) -> Result<bool> {
    match out.extension().unwrap_or_default().to_ascii_lowercase().to_str() {
        Some("dat") => Ok(true),
        Some(it) if it.starts_with("egbk") => {
            bail!("{}: Egaroucid's format is only read; it imports Edax's .dat", path_text(out))
        }
        _ => Ok(false),
    }
}

/// Refuses a name that another program's book would have, or that would not be read back.
pub(super) fn ensure_own_format(out: &Path) -> Result<()> {
    let name = path_text(out);
    ensure!(out != Path::new(BUILT_IN), "the built-in book cannot be changed: name a file");
    ensure!(!is_for_edax(out)?, "{name}: name a .book file, and then use `othello book convert`");
    Ok(())
}

/// Writes the book `input` in the format that the name `out` asks for, and counts its positions.
pub fn convert(game: Game, input: &Path, out: &Path, force: bool) -> Result<u64> {
    let (is_for_edax, target) = (is_for_edax(out)?, Target::claim(out, force)?);
    target.ensure_writable()?;
    let table = open(input, game, Table::read)?;
    target.write_with(|out| match is_for_edax {
        true => write_for_edax(&table, out).with_context(|| path_text(input)),
        false => Ok(table.write(out)?),
    })?;
    Ok(table.count())
}

/// Adds the `inputs` to the book at `out`, which need not exist, and counts its positions.
pub fn merge(game: Game, inputs: &[PathBuf], out: &Path) -> Result<u64> {
    ensure_own_format(out)?;
    let mut opened = None;
    for input in inputs {
        let table = open(input, game, Table::read)?;
        let (tree, _) = match &mut opened {
            Some(opened) => opened,
            None => {
                let mut tree = Tree::new(table.scale(), None);
                let file = BookFile::open(out, &mut tree)?;
                opened.insert((tree, file))
            }
        };
        tree.merge(&table).with_context(|| path_text(input))?;
    }
    let (mut tree, mut file) = opened.context("name a book to merge")?;
    file.save(&mut tree)?;
    Ok(tree.count())
}
