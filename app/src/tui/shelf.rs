//! Unfinished games and studies, kept until they are resumed.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::{SystemTime, UNIX_EPOCH};

use anyhow::{Context as _, Result};
use othello_core::{Limits, Line, Move, Player, Record, Report};
use serde::{Deserialize, Serialize};

use super::game::Times;
use super::plan::Plan;
use super::store::{self, Store, StoredLine};
use crate::context::Context;

const MOST_GAMES: usize = 30;

#[derive(Serialize, Deserialize)]
struct Stored {
    name: u64,
    plan: Plan,
    times: Times,
    players: [(String, Option<Limits>); 2],
    event: String,
    started: SystemTime,
    line: StoredLine,
    /// One for each move of the line.
    reports: Vec<Option<Report<Move>>>,
    variations: Vec<Vec<Move>>,
}

/// A game or a study that can be gone on with.
#[derive(Clone)]
pub struct Shelved {
    /// Names its file.
    pub name: u64,
    pub plan: Plan,
    pub record: Record,
    pub times: Times,
}

impl Shelved {
    pub fn new(plan: Plan, record: Record) -> Self {
        let name = SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default().as_nanos();
        Self { name: name as u64, plan, record, times: Times::default() }
    }
}

/// A folder of games, one a file.
pub struct Shelf(pub Store);

impl Shelf {
    /// Stores a game in place of its earlier self, and drops the oldest games beyond the limit.
    pub fn put(&self, game: Shelved) -> Result<()> {
        let Shelved { name, plan, record, times } = game;
        let stored = Stored {
            name,
            plan,
            times,
            players: record.players.clone().map(|player| (player.name, player.limits)),
            event: record.event.clone(),
            started: record.started,
            line: StoredLine::of(record.line()),
            reports: record.plies().map(|ply| ply.report.cloned()).collect(),
            variations: record.variations().to_vec(),
        };
        store::write(&self.path(name)?, &stored)?;
        for old in self.files().iter().skip(MOST_GAMES) {
            let _ = fs::remove_file(old);
        }
        Ok(())
    }

    /// Forgets a game, if it is here.
    pub fn remove(&self, name: u64) {
        let _ = self.path(name).map(fs::remove_file);
    }

    /// Each game, or why it cannot be read, with the one last stored first.
    pub fn games(&self, context: &Context) -> Vec<Result<Shelved>> {
        let named = |path: &PathBuf| read(path, context).context(path.display().to_string());
        self.files().iter().map(named).collect()
    }

    fn folder(&self) -> Result<PathBuf> {
        self.0.path("unfinished")
    }

    fn path(&self, name: u64) -> Result<PathBuf> {
        Ok(self.folder()?.join(format!("{name}.json")))
    }

    fn files(&self) -> Vec<PathBuf> {
        let entries = self.folder().into_iter().flat_map(fs::read_dir).flatten().flatten();
        let mut files: Vec<_> = entries
            .filter(|entry| entry.path().extension().is_some_and(|it| it == "json"))
            .map(|entry| (entry.metadata().and_then(|it| it.modified()).ok(), entry.path()))
            .collect();
        files.sort();
        files.into_iter().rev().map(|(_, path)| path).collect()
    }
}

fn read(path: &Path, context: &Context) -> Result<Shelved> {
    let Stored { name, plan, times, players, event, started, line, reports, variations } =
        store::read(path)?;
    let line = line.line(&context.registry)?;
    let players = players.map(|(name, limits)| match limits {
        Some(limits) => Player::engine(name, limits),
        None => Player::person(name),
    });
    let mut record = Record::new(Line::new(*line.start()), players, event);
    record.started = started;
    for (index, &mv) in line.moves().iter().enumerate() {
        record.play(mv, reports.get(index).cloned().flatten())?;
    }
    for moves in variations {
        record.add_variation(&record.line_through(&moves)?)?;
    }
    Ok(Shelved { name, plan, record, times })
}

/// The command that opens `line` with no help from the shelf.
pub fn command_for(line: &Line) -> String {
    let (start, moves) = (format!("--position={}", line.start()), line.transcript());
    let mut words = vec!["othello", "--game", line.game().name()];
    if !line.has_standard_start() {
        words.push(&start);
    }
    shell_words::join(words.into_iter().chain(["--moves", &moves]))
}
