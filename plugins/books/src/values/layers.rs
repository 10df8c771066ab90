//! The user's own book over a base, as both are on the disk now.

use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::SystemTime;

use othello_core::text::path_text;
use othello_core::{Error, Game, Result, Unit};

use super::{Entry, Key, Lookup, Scale, Table, Tree};

/// What tells one state of a file from the next. There is none for a missing file.
type Stamp = Option<(u64, Option<SystemTime>)>;

pub struct Layers {
    game: Game,
    pub base: Option<Arc<Table>>,
    /// The user's file, which need not exist yet.
    pub own: Option<PathBuf>,
    latest: Mutex<(Stamp, Option<Arc<Table>>)>,
}

/// The layers at one moment.
pub struct Snapshot {
    scale: Scale,
    /// The upper one first.
    tables: Vec<Arc<Table>>,
}

impl Layers {
    pub fn new(game: Game, base: Option<Table>, own: Option<PathBuf>) -> Self {
        Self { game, base: base.map(Arc::new), own, latest: Mutex::default() }
    }

    /// Reads the user's file again if it has changed, so that what one process learns, all know.
    pub fn now(&self) -> Result<Snapshot> {
        let (stamp, own) = &mut *self.latest.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(path) = &self.own {
            let new = match path.metadata() {
                Ok(it) => Some((it.len(), it.modified().ok())),
                Err(cause)
                    if matches!(cause.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory) =>
                {
                    None
                }
                Err(cause) => return Err(Error::from(cause).within(path_text(path))),
            };
            if new != *stamp {
                let read = new.map(|_| self.read(path)).transpose().map_err(|cause| {
                    Error::new(format!("{cause}; to go on without your own book, move it away"))
                });
                (*own, *stamp) = (read?, new);
            }
        }
        let tables: Vec<_> = own.iter().chain(&self.base).cloned().collect();
        let empty = Scale { game: self.game, unit: Unit::Points };
        Ok(Snapshot { scale: tables.first().map_or(empty, |it| it.scale()), tables })
    }

    fn read(&self, path: &Path) -> Result<Arc<Table>> {
        let table = Table::open(path, self.game)?;
        if table.lies_over(self.base.as_deref()) {
            return Ok(table.into());
        }
        // Its values came in part from another base, such as that of an earlier release.
        let scale = self.base.as_ref().map_or(table.scale(), |base| base.scale());
        let mut tree = Tree::new(scale, self.base.clone());
        tree.merge(&table)
            .and_then(|()| tree.back_up())
            .map_err(|it| it.within(path_text(path)))?;
        Ok(tree.table().into())
    }
}

impl Lookup for Snapshot {
    fn scale(&self) -> Scale {
        self.scale
    }

    fn get(&self, key: &Key) -> Result<Option<Entry>> {
        self.tables.iter().find_map(|table| table.get(key).transpose()).transpose()
    }
}
