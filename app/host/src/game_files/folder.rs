//! Which games of a folder are to be read. Its files may hold the same game, as the logs of several
//! exporters do, and then the fullest copy is the one.

use std::collections::{BTreeSet, HashMap};
use std::hash::{BuildHasher, RandomState};
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use othello_core::text::path_text;
use othello_core::{DatePrecision, Detail, Record};
use othello_formats::points;

use super::{GameFile, logs};
use crate::{Context as _, Host, Result, files};

#[derive(Default)]
pub struct Folder {
    /// In the order of their names.
    pub members: Vec<Member>,
    /// What holds no game.
    pub left_out: Vec<String>,
}

#[derive(Default)]
pub struct Member {
    pub path: PathBuf,
    /// How many of its games can be read, if they are of another game than the one that is wanted.
    pub foreign: Option<usize>,
    /// Those that another file has too, counted from 0 among the games that can be read.
    pub repeats: BTreeSet<usize>,
    /// How many of those have comments or variations that differ from the copy that is read.
    pub annotated_repeats: usize,
}

impl Folder {
    /// Looks through the files at `path`. Folders within it are left out.
    pub fn survey(host: &Host, path: &Path) -> Result<Self> {
        let cannot_read = || format!("cannot read {}", path_text(path));
        let entries = path.read_dir().with_context(cannot_read)?.map(|entry| Ok(entry?.path()));
        let mut paths = entries.collect::<Result<Vec<_>>>().with_context(cannot_read)?;
        paths.retain(|path| {
            ![logs::DIAGNOSTICS, files::LEDGER].iter().any(|own| path.ends_with(own))
        });
        paths.sort();
        let mut survey = Survey::default();
        // The games of an archive's volumes, such as WTHOR's years, need not be compared.
        let mut volumes = Vec::new();
        for path in paths {
            let name = path_text(path.file_name().unwrap_or_default().as_ref());
            match path.is_file().then(|| GameFile::open(host, &path)) {
                Some(Ok(file)) if file.is_companion() => {}
                Some(Ok(file)) if let Some(volume) = file.volume() => volumes.push((volume, path)),
                Some(Ok(file)) => survey.add(host, path, file, name)?,
                Some(Err(cause)) => survey.folder.left_out.push(format!("{cause}")),
                None if path.is_dir() => survey.folder.left_out.push(format!("{name}/")),
                None => survey.folder.left_out.push(name),
            }
        }
        let distinct: BTreeSet<u64> = volumes.iter().map(|it| it.0).collect();
        let may_repeat = distinct.len() < volumes.len() || !survey.seen.is_empty();
        for (_, path) in volumes {
            if may_repeat {
                let (file, name) = (GameFile::open(host, &path)?, path_text(&path));
                survey.add(host, path, file, name)?;
            } else {
                survey.folder.members.push(Member { path, ..Member::default() });
            }
        }
        survey.folder.members.sort_by(|a, b| a.path.cmp(&b.path));
        Ok(survey.folder)
    }
}

#[derive(Default)]
struct Survey {
    folder: Folder,
    /// By the hash of their start and moves.
    seen: HashMap<u64, Vec<Seen>>,
    hasher: RandomState,
}

/// A game, with the fullest of its copies so far.
struct Seen {
    facts: Facts,
    fullness: usize,
    /// The hash of its comments and variations, if it has any.
    notes: Option<u64>,
    /// The member that has that copy, and its place there.
    place: (usize, usize),
    /// A file that has the same moves twice has two games.
    last_member: usize,
}

/// What tells two games with the same moves apart, as far as it is known.
struct Facts {
    /// Of its players, event, title, round and winner.
    hashes: [Option<u64>; 5],
    /// When it began, and by how much that may be out.
    started: Option<(SystemTime, Duration)>,
    /// The name that its logs share.
    log: Option<u64>,
}

impl Survey {
    fn add(&mut self, host: &Host, path: PathBuf, mut file: GameFile, name: String) -> Result<()> {
        let mut foreign = None;
        if !file.read().any(|game| game.is_ok()) {
            if let Some(game) = file.other_game() {
                (file, foreign) =
                    (file.of_game(&host.with_game(host.registry().game(game)?))?, Some(0));
            } else if file.first_fault().is_none() {
                self.folder.left_out.push(name);
                return Ok(());
            }
        }
        let log = logs::game_of(&path).map(|name| self.hasher.hash_one(name));
        let member = self.folder.members.len();
        self.folder.members.push(Member { path, foreign, ..Member::default() });
        for (index, record) in file.read().flatten().enumerate() {
            self.meet(&record, log, (member, index));
            self.folder.members[member].foreign = foreign.map(|_| index + 1);
        }
        Ok(())
    }

    fn meet(&mut self, record: &Record, log: Option<u64>, mut place: (usize, usize)) {
        let line = record.line();
        let key = self.hasher.hash_one((line.start().to_string(), line.transcript()));
        let facts = Facts::of(record, log, &self.hasher);
        // A table's other columns are tags, and make up for nothing that it lacks.
        let worth = |detail| if detail == Detail::Tags { 1 } else { 2 };
        let fullness = record.having(Detail::ALL).into_iter().map(worth).sum();
        let is_annotated = !record.having(Detail::ANNOTATIONS).is_empty();
        let mut notes = is_annotated.then(|| {
            let said =
                record.annotations().map(|(path, it)| (path, &it.comment, &it.preface, &it.marks));
            self.hasher.hash_one((record.variations(), said.collect::<Vec<_>>()))
        });
        let (twins, last_member) = (self.seen.entry(key).or_default(), place.0);
        let is_same = |it: &&mut Seen| it.last_member != last_member && it.facts.agree(&facts);
        let Some(seen) = twins.iter_mut().find(is_same) else {
            return twins.push(Seen { facts, fullness, notes, place, last_member });
        };
        seen.last_member = last_member;
        let known = &mut seen.facts;
        known.hashes = std::array::from_fn(|index| known.hashes[index].or(facts.hashes[index]));
        (known.started, known.log) = (known.started.or(facts.started), known.log.or(facts.log));
        if fullness > seen.fullness {
            seen.fullness = fullness;
            std::mem::swap(&mut seen.place, &mut place);
            std::mem::swap(&mut seen.notes, &mut notes);
        }
        let member = &mut self.folder.members[place.0];
        member.repeats.insert(place.1);
        member.annotated_repeats += usize::from(notes.is_some() && notes != seen.notes);
    }
}

impl Facts {
    fn of(record: &Record, log: Option<u64>, hasher: &RandomState) -> Self {
        // Formats differ in the signs that a name can have.
        let hash = |name: &str| hasher.hash_one(name.replace(|c: char| !c.is_alphanumeric(), ""));
        let names = record.players.each_ref().map(|it| hash(&it.name));
        let hours = match record.precision {
            DatePrecision::Year => 366 * 24,
            DatePrecision::Month => 31 * 24,
            DatePrecision::Day => 24,
            _ => 0,
        };
        Self {
            hashes: [
                record.has(Detail::Players).then(|| hasher.hash_one(names)),
                record.has(Detail::Event).then(|| hash(&record.event)),
                record.tag("Title").map(hash),
                record.tag("Round").map(hash),
                record.has(Detail::Result).then(|| hasher.hash_one(points(record))),
            ],
            started: record.known_start().map(|it| (it, Duration::from_secs(3600 * hours + 1))),
            log,
        }
    }

    fn agree(&self, other: &Self) -> bool {
        match self.log.zip(other.log) {
            Some((a, b)) => a == b,
            None => {
                let mut hashes = self.hashes.into_iter().zip(other.hashes);
                hashes.all(|(a, b)| a.zip(b).is_none_or(|(a, b)| a == b))
                    && self
                        .started
                        .zip(other.started)
                        .is_none_or(|(a, b)| a.0 < b.0 + b.1 && b.0 < a.0 + a.1)
            }
        }
    }
}
