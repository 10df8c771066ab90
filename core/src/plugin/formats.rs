use std::io::Write;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use crate::{Error, Game, Record, Result, text};

/// Writes games in one format.
pub trait Exporter: Send + Sync {
    /// The suffix of the format's files, without the dot.
    fn extension(&self) -> &str;

    /// Writes `record`, finished or not.
    ///
    /// # Errors
    /// When `out` fails, or the format cannot hold the game.
    fn export(&self, record: &Record, out: &mut dyn Write) -> Result<()>;

    /// Writes `record` after another game in the same file.
    ///
    /// # Errors
    /// As [`export`](Self::export).
    fn export_another(&self, record: &Record, out: &mut dyn Write) -> Result<()> {
        self.export(record, out)
    }
}

/// Reads games in one format. Importers are asked in the order of their plugins' ranks, highest
/// first, and the first that recognises a source reads it.
pub trait Importer: Send + Sync {
    /// Whether `source` seems meant to be in this format, even if it has faults.
    fn recognises(&self, source: &Source) -> bool;

    /// Reads the records of `game` in `source`.
    fn import<'a>(&self, game: Game, source: &'a Source) -> Games<'a>;
}

/// The games of a file, one at a time, since an archive's would not fit in memory together. One
/// that cannot be read does not end the run.
pub type Games<'a> = Box<dyn Iterator<Item = Result<Record, Skipped>> + Send + 'a>;

/// Why one game of a file cannot be read.
#[derive(Debug)]
#[non_exhaustive]
pub struct Skipped {
    /// The kind of fault, by which games are counted. It finishes the words "skipped for".
    pub reason: &'static str,
    /// The fault itself: an [`Error::Parse`] in the source's text, where it can be.
    pub cause: Error,
}

impl Skipped {
    /// The reason for a move that cannot be played.
    pub const ILLEGAL_MOVE: &'static str = "an illegal move";
    /// The reason for a set-up that is no position.
    pub const BAD_POSITION: &'static str = "a faulty position";
    /// The reason for text that breaks the format's rules.
    pub const BAD_SYNTAX: &'static str = "faulty syntax";
    /// The reason for a game whose end is missing.
    pub const CUT_SHORT: &'static str = "a record that is cut short";
    /// The reason for a game with other rules.
    pub const OTHER_GAME: &'static str = "another game";
    /// The reason for a game on a larger or smaller board.
    pub const OTHER_SIZE: &'static str = "another size of board";
    /// The reason for a game in a newer version of the format.
    pub const OTHER_VERSION: &'static str = "another version of the format";
    /// The reason for a game that is larger than the importer allows.
    pub const OVER_LIMIT: &'static str = "a size over the limit";

    /// A game skipped for `reason`.
    pub fn new(reason: &'static str, cause: impl Into<Error>) -> Self {
        Self { reason, cause: cause.into() }
    }
}

impl From<Skipped> for Error {
    fn from(skipped: Skipped) -> Self {
        skipped.cause
    }
}

/// What an importer reads: a file's contents, or a paste.
#[derive(Debug)]
pub struct Source {
    contents: Contents,
    path: Option<PathBuf>,
}

#[derive(Debug)]
enum Contents {
    /// Text that needs no decoding, and so is held only once.
    Clean(String),
    /// Bytes, with their text once it has been asked for.
    Raw(Vec<u8>, OnceLock<String>),
}

impl Source {
    /// Contents that come from no file.
    pub fn new(bytes: impl Into<Vec<u8>>) -> Self {
        let contents = match String::from_utf8(bytes.into()) {
            Ok(it) if text::decode(it.as_bytes()) == it => Contents::Clean(it),
            Ok(it) => Contents::Raw(it.into_bytes(), OnceLock::new()),
            Err(fault) => Contents::Raw(fault.into_bytes(), OnceLock::new()),
        };
        Self { contents, path: None }
    }

    /// The contents of the file at `path`.
    ///
    /// # Errors
    /// Names the file if it cannot be read or holds more than `limit` bytes.
    pub fn read(path: &Path, limit: u64) -> Result<Self> {
        Ok(Self { path: Some(path.to_owned()), ..Self::new(text::read_bytes(path, limit)?) })
    }

    /// The contents as they are stored.
    pub fn bytes(&self) -> &[u8] {
        match &self.contents {
            Contents::Clean(text) => text.as_bytes(),
            Contents::Raw(bytes, _) => bytes,
        }
    }

    /// The contents as text, from UTF-8, UTF-16 or Latin-1, with every line ending in `\n`.
    pub fn text(&self) -> &str {
        match &self.contents {
            Contents::Clean(text) => text,
            Contents::Raw(bytes, text) => text.get_or_init(|| text::decode(bytes).into_owned()),
        }
    }

    /// The file, for a format that keeps part of a game in others beside it.
    pub fn path(&self) -> Option<&Path> {
        self.path.as_deref()
    }
}
