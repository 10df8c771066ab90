use std::collections::BTreeMap;
use std::io::Write;

use crate::{Game, Record, Result};

/// Writes games in one format.
pub trait Exporter: Send + Sync {
    /// The suffix of the format's files, without the dot.
    fn extension(&self) -> &str;

    /// Writes `record`, finished or not.
    ///
    /// # Errors
    /// When `out` fails, or the format cannot hold the game.
    fn export(&self, record: &Record, out: &mut dyn Write) -> Result<()>;
}

/// Reads games in one format.
pub trait Importer: Send + Sync {
    /// Whether `text` seems meant to be in this format, even if it has faults.
    fn recognises(&self, text: &str) -> bool;

    /// Reads every record of `game` in `text`.
    ///
    /// # Errors
    /// Names the place and cause of the first fault, as an [`Error::Parse`](crate::Error::Parse)
    /// where it can.
    fn import(&self, game: Game, text: &str) -> Result<Vec<Record>>;

    /// How many records of `text` [`import`](Self::import) passes over, for each reason.
    fn skipped(&self, _game: Game, _text: &str) -> BTreeMap<String, usize> {
        BTreeMap::new()
    }
}
