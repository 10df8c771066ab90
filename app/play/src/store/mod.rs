//! The user's store: unfinished games, studies and drills in one SQLite database, which several
//! processes can use at once.
//!
//! With a write-ahead log no reader waits for a writer, so a front end reads a [`Store`] itself.
//! It leaves changes to a [`Writer`], which waits for the disk and for other processes.

mod cards;
mod entries;
#[cfg(test)]
mod tests;
mod v1;
mod writer;

use std::cell::RefCell;
use std::fs::File;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant, SystemTime, UNIX_EPOCH};

use etcetera::BaseStrategy;
use othello_core::text::path_text;
use othello_host::files::create_private_folder;
use othello_host::{Context as _, Error, Result};
use rusqlite::{Connection, ErrorCode, Transaction, TransactionBehavior};

pub use self::cards::{Card, Question};
pub use self::entries::{Conflict, Listing, Shelved, Slot};
pub use self::writer::{Backlog, Change, Progress, Writer};

/// The version of `schema.sql`, kept as the database's `user_version`.
const VERSION: u32 = 1;
const FILE_NAME: &str = "store.sqlite";
/// How long a change waits for another process's.
const PATIENCE: Duration = Duration::from_secs(1);

/// The error of a transaction.
#[derive(Debug, thiserror::Error)]
enum Fault {
    #[error(transparent)]
    Sql(#[from] rusqlite::Error),
    #[error(transparent)]
    Other(#[from] Error),
}

impl From<Fault> for Error {
    fn from(fault: Fault) -> Self {
        match fault {
            Fault::Sql(cause) if is_busy(&cause) => Self::new(BUSY, cause),
            Fault::Sql(cause) => Self::new(othello_host::ErrorKind::Io(ErrorKind::Other), cause),
            Fault::Other(cause) => cause,
        }
    }
}

/// The kind of error when another process has the database locked.
const BUSY: othello_host::ErrorKind = othello_host::ErrorKind::Io(ErrorKind::ResourceBusy);

#[derive(Clone)]
struct Folders {
    data: PathBuf,
    /// Where version 1 kept its files.
    state: PathBuf,
}

/// It connects when it is first used and again after a failure, so no fault need be final.
pub struct Store {
    folders: Option<Folders>,
    patience: Duration,
    connection: RefCell<Option<Connection>>,
}

impl Store {
    /// The folder is the user's own and never the working one, because a stored engine can name a
    /// command to run.
    pub fn of_user() -> Self {
        Self::new(etcetera::choose_base_strategy().ok().map(|base| Folders {
            data: base.data_dir().join("othello"),
            state: base.state_dir().unwrap_or_else(|| base.data_dir()).join("othello"),
        }))
    }

    /// A store in `folder`.
    pub fn at(folder: &Path) -> Self {
        Self::new(Some(Folders { data: folder.to_owned(), state: folder.to_owned() }))
    }

    fn new(folders: Option<Folders>) -> Self {
        Self { folders, patience: PATIENCE, connection: RefCell::default() }
    }

    /// The same store for a thread that must answer keys.
    pub fn reader(&self) -> Self {
        Self { patience: Duration::from_millis(10), ..Self::new(self.folders.clone()) }
    }

    fn folders(&self) -> Result<&Folders> {
        self.folders.as_ref().context("there is no home folder")
    }

    fn read<T>(&self, work: impl FnOnce(&Transaction<'_>) -> Result<T, Fault>) -> Result<T> {
        self.transact(TransactionBehavior::Deferred, work)
    }

    /// Does all of `work` or none. Once this returns, it is on the disk.
    fn write<T>(&self, work: impl FnOnce(&Transaction<'_>) -> Result<T, Fault>) -> Result<T> {
        self.transact(TransactionBehavior::Immediate, work)
    }

    fn transact<T>(
        &self,
        behavior: TransactionBehavior,
        work: impl FnOnce(&Transaction<'_>) -> Result<T, Fault>,
    ) -> Result<T> {
        let path = self.folders()?.data.join(FILE_NAME);
        let run = || -> Result<T, Fault> {
            let open = self.connection.take();
            let mut connection = open.map_or_else(|| connect(&path, self.patience), Ok)?;
            let transaction = connection.transaction_with_behavior(behavior)?;
            // A later release may have upgraded the database since we connected.
            othello_core::version::check(version(&transaction)?, VERSION).map_err(Error::from)?;
            let done = work(&transaction)?;
            transaction.commit()?;
            self.connection.replace(Some(connection));
            Ok(done)
        };
        run().with_context(|| path_text(&path))
    }
}

fn connect(path: &Path, patience: Duration) -> Result<Connection, Fault> {
    create_private(path).map_err(Error::from)?;
    let mut connection = Connection::open(path)?;
    connection.busy_timeout(patience)?;
    connection.pragma_update(None, "synchronous", "full")?;
    let started = Instant::now();
    while version(&connection)? == 0 {
        match set_up(&mut connection) {
            // SQLite does not wait when two processes turn on the write-ahead log at once.
            Err(error) if is_busy(&error) && started.elapsed() < patience => {
                std::thread::sleep(Duration::from_millis(5));
            }
            result => result?,
        }
    }
    Ok(connection)
}

/// Makes an empty file that only the user can read, unless there is a file. SQLite gives its other
/// files the same permissions.
fn create_private(path: &Path) -> std::io::Result<()> {
    let mut options = File::options();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    create_private_folder(path)?;
    // Opening and closing a file that is in use would release this process's locks on it.
    match options.write(true).create_new(true).open(path) {
        Err(error) if error.kind() != ErrorKind::AlreadyExists => Err(error),
        _ => Ok(()),
    }
}

fn set_up(connection: &mut Connection) -> rusqlite::Result<()> {
    connection.pragma_update(None, "journal_mode", "wal")?;
    let transaction = connection.transaction_with_behavior(TransactionBehavior::Immediate)?;
    if version(&transaction)? == 0 {
        transaction.execute_batch(include_str!("schema.sql"))?;
        transaction.pragma_update(None, "user_version", VERSION)?;
    }
    transaction.commit()
}

fn version(connection: &Connection) -> rusqlite::Result<i64> {
    connection.pragma_query_value(None, "user_version", |row| row.get(0))
}

fn is_busy(error: &rusqlite::Error) -> bool {
    error.sqlite_error_code() == Some(ErrorCode::DatabaseBusy)
}

fn since_1970(time: SystemTime) -> Duration {
    time.duration_since(UNIX_EPOCH).unwrap_or_default()
}
