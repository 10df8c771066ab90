//! The file of a growing book. Each save takes in what others have saved, and replaces the file
//! whole, so neither a kill nor a second writer loses anything that was saved.

use std::fs;
use std::io;
use std::path::{Path, PathBuf};

use othello_books::values::{Lookup, Table, Tree};
use othello_core::text::path_text;
use othello_host::files::Target;
use othello_host::{Context as _, Result, ensure};
use othello_system::sharing::wait_for_lock;
use same_file::Handle;

pub struct BookFile {
    path: PathBuf,
    /// The checksum of the file as it was last read or written.
    known: Option<u32>,
}

impl BookFile {
    /// The file at `path`, which need not exist. Its entries go into `tree`.
    pub fn open(path: &Path, tree: &mut Tree) -> Result<Self> {
        let mut file = Self { path: path.to_owned(), known: None };
        let is_read_only = path.metadata().is_ok_and(|it| it.permissions().readonly());
        ensure!(!is_read_only, "{} is read-only", path_text(path));
        Target::claim(path, true)?.ensure_writable()?;
        file.catch_up(tree)?;
        tree.back_up().with_context(|| path_text(path))?;
        Ok(file)
    }

    pub fn save(&mut self, tree: &mut Tree) -> Result<()> {
        let name = path_text(&self.path);
        let _lock = Lock::take(&self.path).with_context(|| format!("cannot write {name}"))?;
        let target = Target::claim(&self.path, true)?;
        let caught_up = self.catch_up(tree);
        tree.back_up()?;
        let table = tree.table();
        if let Err(cause) = caught_up {
            let mut bytes = Vec::new();
            table.write(&mut bytes)?;
            return target.write_aside(&bytes, &cause);
        }
        if self.known != Some(table.checksum()) {
            target.write_with(|out| Ok(table.write(out)?))?;
            self.known = Some(table.checksum());
        }
        Ok(())
    }

    fn catch_up(&mut self, tree: &mut Tree) -> Result<()> {
        let table =
            self.path.exists().then(|| Table::read_to_update(&self.path, tree.scale().game));
        let table = table.transpose()?;
        let found = table.as_ref().map(Table::checksum);
        if let Some(table) = table.filter(|_| found != self.known) {
            tree.merge(&table).with_context(|| path_text(&self.path))?;
        }
        self.known = found;
        Ok(())
    }
}

/// A hidden file beside the book, which one writer at a time holds locked.
struct Lock {
    path: PathBuf,
    _file: Handle,
}

impl Lock {
    fn take(book: &Path) -> io::Result<Self> {
        // Two names of one book must share a lock.
        let book = book.canonicalize().or_else(|_| std::path::absolute(book))?;
        let name = book.file_name().unwrap_or_default().to_string_lossy();
        let path = book.with_file_name(format!(".{name}.lock"));
        fs::create_dir_all(path.parent().unwrap_or(&path))?;
        loop {
            let file = wait_for_lock(&path)?;
            // The writer before may have removed the file while this one waited for it.
            let file = Handle::from_file(file)?;
            if Handle::from_path(&path).is_ok_and(|named| named == file) {
                return Ok(Self { path, _file: file });
            }
        }
    }
}

impl Drop for Lock {
    fn drop(&mut self) {
        let _ = fs::remove_file(&self.path);
    }
}
