//! Taking in the JSON files in which version 1 kept games and drills. They are only ever read.
//!
//! Each game and card is known by its digest. So one that was taken in never comes back, and one
//! that cannot be read is tried again at the next start.

use std::collections::HashSet;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use othello_core::text::{path_text, read_bytes};
use othello_host::files::versioned;
use othello_host::{Context as _, Host, Result};
use serde::Deserialize;
use serde::de::DeserializeOwned;
use sha2::{Digest as _, Sha256};

use super::entries::Columns;
use super::{Card, Shelved, Store};
use crate::driver::Times;
use crate::live::StoredRecord;
use crate::live::plan::Plan;

const LARGEST_FILE: u64 = 16 << 20;

type Digest = [u8; 32];

#[derive(Deserialize)]
struct GameFile {
    plan: Plan,
    times: Times,
    record: StoredRecord,
}

#[derive(Deserialize)]
struct DrillsFile {
    cards: Vec<Card>,
}

enum Item {
    Game(Columns),
    Card(Card),
}

/// What the files hold that the store has not seen.
struct Intake<'a> {
    host: &'a Host,
    known: HashSet<Digest>,
    items: Vec<(Digest, Item)>,
    faults: Vec<String>,
}

impl Store {
    /// Takes in whatever is new in the files, and gives the cause for each part that cannot be read.
    pub fn import_v1(&self, host: &Host) -> Result<Vec<String>> {
        let known = self.read(|db| {
            let mut query = db.prepare("SELECT digest FROM imported")?;
            Ok(query.query_map([], |row| row.get(0))?.collect::<rusqlite::Result<_>>()?)
        })?;
        let mut intake = Intake { host, known, items: Vec::new(), faults: Vec::new() };
        let state = &self.folders()?.state;
        intake.attempt(&state.join("unfinished"), Intake::games);
        intake.attempt(&state.join("drills.json"), Intake::cards);
        if intake.items.is_empty() {
            return Ok(intake.faults);
        }
        self.write(|db| {
            for (digest, item) in &intake.items {
                // Another process may have taken it in meanwhile.
                let is_new = db.execute("INSERT OR IGNORE INTO imported VALUES (?)", [digest])? > 0;
                match item {
                    _ if !is_new => {}
                    Item::Game(columns) => drop(columns.insert(db)?),
                    Item::Card(card) => card.insert(db)?,
                }
            }
            Ok(intake.faults)
        })
    }
}

impl Intake<'_> {
    /// Reads what is at `path`, if anything is, and notes a failure.
    fn attempt(&mut self, path: &Path, read: impl FnOnce(&mut Self, &Path) -> Result<()>) {
        let is_absent = path.metadata().is_err_and(|error| {
            matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory)
        });
        if !is_absent && let Err(error) = read(self, path) {
            self.faults.push(format!("{}: {error}", path_text(path)));
        }
    }

    fn games(&mut self, folder: &Path) -> Result<()> {
        let paths = folder.read_dir()?.map(|entry| Ok(entry?.path()));
        let mut paths = paths.collect::<Result<Vec<PathBuf>>>()?;
        paths.retain(|path| path.extension().is_some_and(|it| it == "json"));
        paths.sort();
        paths.iter().for_each(|path| self.attempt(path, Self::game));
        Ok(())
    }

    fn game(&mut self, path: &Path) -> Result<()> {
        let bytes = read_bytes(path, LARGEST_FILE)?;
        let name = path.file_name().unwrap_or_default().as_encoded_bytes();
        let digest = Sha256::new().chain_update(name).chain_update(&bytes).finalize().into();
        if !self.known.contains(&digest) {
            let GameFile { plan, times, record } = parse(&bytes)?;
            let game = Shelved { times, ..Shelved::new(plan, record.read(self.host)?) };
            let columns = Columns::of(self.host, &game, path.metadata()?.modified()?)?;
            self.items.push((digest, Item::Game(columns)));
        }
        Ok(())
    }

    /// Card by card, so that one whose plugin is not loaded holds up no other.
    fn cards(&mut self, path: &Path) -> Result<()> {
        let DrillsFile { cards } = parse(&read_bytes(path, LARGEST_FILE)?)?;
        cards.into_iter().for_each(|card| self.attempt(path, |intake, _| intake.card(card)));
        self.faults.dedup();
        Ok(())
    }

    fn card(&mut self, card: Card) -> Result<()> {
        let digest = Sha256::digest(serde_json::to_vec(&card)?).into();
        if !self.known.contains(&digest) {
            let question = card.question(self.host.registry().game(&card.game)?)?;
            self.items.push((digest, Item::Card(card.asking(question.line.position()))));
        }
        Ok(())
    }
}

fn parse<T: DeserializeOwned>(bytes: &[u8]) -> Result<T> {
    versioned::parse(str::from_utf8(bytes).context("it is not UTF-8")?, 1)
}
