//! The choices that are remembered from one start to the next.

use std::marker::PhantomData;
use std::path::PathBuf;

use othello_host::Result;
use rusqlite::OptionalExtension;
use serde::Serialize;
use serde::de::DeserializeOwned;

use super::{Change, Store};

/// The name under which a value of type `T` is remembered.
pub struct Preference<T>(&'static str, PhantomData<T>);

impl Preference<String> {
    /// What the user is called in games from elsewhere.
    pub const NAME: Self = Self("name", PhantomData);
}

impl Preference<[Vec<PathBuf>; 2]> {
    /// The explorer's files, and then those that the config named when they were chosen.
    pub const ARCHIVES: Self = Self("archives", PhantomData);
}

impl Preference<Vec<[String; 3]>> {
    /// Each setting that was changed in the terminal's menus: its key, its value and its default.
    pub const MENU: Self = Self("menu", PhantomData);
}

impl<T: Serialize + DeserializeOwned> Preference<T> {
    /// The value, if there is one and the store can be read.
    pub fn get(&self, store: &Store) -> Option<T> {
        let sql = "SELECT value FROM preferences WHERE name = ?";
        let json = store.read(|db| Ok(db.query_one(sql, [self.0], |row| row.get(0)).optional()?));
        let json: String = json.ok()??;
        serde_json::from_str(&json).ok()
    }

    /// The change that remembers `value`.
    pub fn set(&self, value: &T) -> Result<Change> {
        Ok(Change::Remember(self.0, serde_json::to_string(value)?))
    }
}

impl Store {
    /// The explorer's files: those last chosen, unless the config has named others since.
    pub fn archives(&self, configured: &[PathBuf]) -> Vec<PathBuf> {
        let chosen = Preference::ARCHIVES.get(self).filter(|[_, then]| then == configured);
        chosen.map_or(configured.to_vec(), |[chosen, _]| chosen)
    }

    pub(super) fn remember(&self, name: &str, json: &str) -> Result<()> {
        let sql = "INSERT OR REPLACE INTO preferences VALUES (?, ?)";
        self.write(|db| Ok(db.execute(sql, [name, json]).map(drop)?))
    }
}
