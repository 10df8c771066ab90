use std::io::Write;

use crate::{Detail, Error, Game, Record, Result, Source};

/// What an exporter's files are for.
#[doc(hidden)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Purpose {
    Log,
    /// Other programs read them. Front ends offer these formats in the order of their ranks.
    Exchange,
    Picture,
}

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

    /// What `record` holds that the format has no place for, so that the user can be told. By
    /// default that is its annotations and its other tags.
    fn left_out(&self, record: &Record) -> Vec<Detail> {
        record.having(Detail::ANNOTATIONS.into_iter().chain([Detail::Tags]))
    }
}

/// Reads games in one format. Importers are asked in the order of their plugins' ranks, highest
/// first, and the first that recognises a source reads it.
pub trait Importer: Send + Sync {
    /// Whether `source` shows signs of this very format, even if it has faults.
    fn recognises(&self, source: &Source) -> bool;

    /// Reads the records of `game` in `source`. Whatever could be a game or a move and is not used
    /// is given as [`Skipped`].
    fn import<'a>(&self, game: Game, source: &'a Source) -> Games<'a>;

    /// Whether `source`, which it recognises, holds no games but is read with the files that do.
    fn is_companion(&self, _source: &Source) -> bool {
        false
    }

    /// Which volume of an archive `source` is, if the format has volumes. No two share a game.
    fn volume(&self, _source: &Source) -> Option<u64> {
        None
    }
}

/// The games of a file, one at a time, since an archive's would not fit in memory together. One
/// that cannot be read does not end the run.
pub type Games<'a> = Box<dyn Iterator<Item = Result<Record, Skipped>> + Send + 'a>;

/// Why one game of a file cannot be read, or a [doubt](Self::doubt) about the file.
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
    const DOUBT: &'static str = "a doubt";

    /// A game skipped for `reason`.
    pub fn new(reason: &'static str, cause: impl Into<Error>) -> Self {
        Self { reason, cause: cause.into() }
    }

    /// Something for the user to check that costs no game, such as moves in a title.
    pub fn doubt(cause: impl Into<Error>) -> Self {
        Self::new(Self::DOUBT, cause)
    }

    /// Whether this is a [doubt](Self::doubt), and so stands for no game.
    pub fn is_doubt(&self) -> bool {
        self.reason == Self::DOUBT
    }
}

impl From<Skipped> for Error {
    fn from(skipped: Skipped) -> Self {
        skipped.cause
    }
}
