//! The user's store: games, studies, reviews, drills and repertoires in one SQLite database, which
//! several processes can use at once.
//!
//! With a write-ahead log no reader waits for a writer, so a front end reads a [`Store`] itself.
//! It leaves changes to a [`Writer`], which waits for the disk and for other processes.

mod cards;
mod entries;
mod history;
mod preferences;
mod repertoire;
mod reviews;
mod shelved;
#[cfg(test)]
mod tests;
mod v1;
mod writer;

use std::fs::File;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::sync::Mutex;
use std::time::{Duration, Instant, SystemTime, UNIX_EPOCH};

use etcetera::BaseStrategy;
use othello_core::text::path_text;
use othello_host::files::create_private_folder;
use othello_host::{Context as _, Error, Result, invalid};
use othello_system::is_on_network;
use rusqlite::{Connection, ErrorCode, Transaction, TransactionBehavior};
use sha2::{Digest as _, Sha256};

pub use self::cards::{Card, Kind, Question};
pub use self::entries::{Conflict, Listing, Summary};
pub use self::history::Answer;
pub use self::preferences::Preference;
pub use self::shelved::{Shelved, Slot};
pub use self::writer::{Backlog, Change, Progress, Writer};
use crate::work::lock;

/// Each script leads to the next version, which is kept as the database's `user_version`.
const SCHEMA: [&str; 2] = [include_str!("schema/1.sql"), include_str!("schema/2.sql")];
const VERSION: u32 = SCHEMA.len() as u32;
/// The most visitors of a server that get a store, and the most bytes of each.
const MOST_VISITORS: usize = 500;
const VISITOR_BYTES: u32 = 16 << 20;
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
    /// The name of a visitor's file, if this is not the user's own store.
    visitor: Option<String>,
}

/// It connects when it is first used and again after a failure, so no fault need be final.
pub struct Store {
    folders: Option<Folders>,
    patience: Duration,
    connection: Mutex<Option<Connection>>,
}

/// A clone has a connection of its own, so neither waits for the other's reading.
impl Clone for Store {
    fn clone(&self) -> Self {
        Self::new(self.folders.clone())
    }
}

impl Store {
    /// The folder is the user's own and never the working one, because a stored engine can name a
    /// command to run.
    pub fn of_user() -> Self {
        Self::new(etcetera::choose_base_strategy().ok().map(|base| Folders {
            data: base.data_dir().join("othello"),
            state: base.state_dir().unwrap_or_else(|| base.data_dir()).join("othello"),
            visitor: None,
        }))
    }

    /// A store in `folder`.
    pub fn at(folder: &Path) -> Self {
        Self::new(Some(Folders {
            data: folder.to_owned(),
            state: folder.to_owned(),
            visitor: None,
        }))
    }

    /// The store of the visitor whose browser holds `secret`. It gets a file once it holds something.
    pub fn of_visitor(&self, secret: &str) -> Self {
        let digest = Sha256::digest(secret);
        let name: String = digest[..16].iter().map(|byte| format!("{byte:02x}")).collect();
        let visitor = Some(name + ".sqlite");
        Self::new(self.folders.clone().map(|own| Folders { visitor, ..own }))
    }

    fn new(folders: Option<Folders>) -> Self {
        Self { folders, patience: PATIENCE, connection: Mutex::default() }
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
        let Folders { data, visitor, .. } = self.folders()?;
        let visitors = data.join("visitors");
        let path = visitor.as_ref().map_or(data.join(FILE_NAME), |name| visitors.join(name));
        let is_newcomer = visitor.is_some() && !path.exists();
        let is_passing = is_newcomer && matches!(behavior, TransactionBehavior::Deferred);
        let open = || -> Result<Connection, Fault> {
            if is_passing {
                return prepare(Connection::open_in_memory()?, self.patience, false);
            } else if is_newcomer && count_stores(&visitors) >= MOST_VISITORS {
                return Err(
                    invalid!("the folder is at its limit of {MOST_VISITORS} visitors").into()
                );
            }
            create_private(&path).map_err(Error::from)?;
            let connection =
                prepare(Connection::open(&path)?, self.patience, is_on_network(&path))?;
            if visitor.is_some() {
                let page: u32 = connection.pragma_query_value(None, "page_size", |it| it.get(0))?;
                connection.pragma_update(None, "max_page_count", VISITOR_BYTES / page)?;
            }
            Ok(connection)
        };
        let run = || -> Result<T, Fault> {
            let kept = lock(&self.connection).take();
            let mut connection = kept.map_or_else(open, Ok)?;
            let transaction = connection.transaction_with_behavior(behavior)?;
            // A later release may have upgraded the database since we connected.
            let found = version(&transaction)?;
            othello_core::version::check_up_to(found, VERSION).map_err(Error::from)?;
            let done = work(&transaction)?;
            transaction.commit()?;
            *lock(&self.connection) = (!is_passing).then_some(connection);
            Ok(done)
        };
        // A visitor is told of no path.
        run().with_context(|| visitor.as_ref().map_or(path_text(&path), |_| "your store".into()))
    }
}

fn count_stores(folder: &Path) -> usize {
    let files = folder.read_dir().into_iter().flatten().flatten();
    files.filter(|file| file.path().extension().is_some_and(|it| it == "sqlite")).count()
}

/// A write-ahead log needs shared memory, so it would let two machines damage a file that
/// `is_remote`. There SQLite's rollback journal serves, under which readers must wait too.
fn prepare(
    mut connection: Connection,
    patience: Duration,
    is_remote: bool,
) -> Result<Connection, Fault> {
    let (journal, patience) = if is_remote { ("delete", PATIENCE) } else { ("wal", patience) };
    connection.busy_timeout(patience)?;
    if is_remote {
        connection.pragma_update(None, "journal_mode", journal)?;
    }
    connection.pragma_update(None, "synchronous", "full")?;
    connection.pragma_update(None, "foreign_keys", true)?;
    let started = Instant::now();
    while version(&connection)? < VERSION {
        match upgrade(&mut connection, journal) {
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

fn upgrade(connection: &mut Connection, journal: &str) -> rusqlite::Result<()> {
    connection.pragma_update(None, "journal_mode", journal)?;
    let transaction = connection.transaction_with_behavior(TransactionBehavior::Immediate)?;
    for (script, reached) in SCHEMA.iter().zip(1_u32..).skip(version(&transaction)? as usize) {
        transaction.execute_batch(script)?;
        transaction.pragma_update(None, "user_version", reached)?;
    }
    transaction.commit()
}

fn version(connection: &Connection) -> rusqlite::Result<u32> {
    connection.pragma_query_value(None, "user_version", |row| row.get(0))
}

fn is_busy(error: &rusqlite::Error) -> bool {
    error.sqlite_error_code() == Some(ErrorCode::DatabaseBusy)
}

fn since_1970(time: SystemTime) -> Duration {
    time.duration_since(UNIX_EPOCH).unwrap_or_default()
}

fn seconds(time: SystemTime) -> i64 {
    since_1970(time).as_secs().cast_signed()
}
