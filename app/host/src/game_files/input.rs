//! What a command is given to read: a file, a folder, a stream, or the game itself.

use std::collections::BTreeSet;
use std::io::Read;
use std::ops::ControlFlow;
use std::path::Path;
use std::sync::mpsc;
use std::thread;

use othello_core::text::path_text;
use othello_core::{Record, Skipped, Source};
use othello_formats::filter::Filter;

use super::file::LARGEST_FILE;
use super::folder::Folder;
use super::{GameFile, Tally};
use crate::{Context as _, Host, Result, ensure, invalid};

pub struct Input {
    host: Host,
    name: String,
    files: Files,
    filter: Box<Filter>,
}

enum Files {
    One(Box<GameFile>),
    Folder(Folder),
}

impl Input {
    /// A file or a folder.
    pub fn open(host: &Host, path: &Path) -> Result<Self> {
        if !path.is_dir() {
            return Ok(Self::of_file(host, GameFile::open(host, path)?));
        }
        let files = Files::Folder(Folder::survey(host, path)?);
        Ok(Self { host: host.clone(), name: path_text(path), files, filter: Box::default() })
    }

    pub fn of_file(host: &Host, file: GameFile) -> Self {
        let name = file.name().to_owned();
        Self { host: host.clone(), name, files: Files::One(file.into()), filter: Box::default() }
    }

    /// All that `reader` gives, which messages call `name`.
    pub fn of_reader(host: &Host, name: &str, reader: impl Read) -> Result<Self> {
        let mut bytes = Vec::new();
        let size = reader.take(LARGEST_FILE + 1).read_to_end(&mut bytes);
        let size = size.with_context(|| format!("cannot read {name}"))?;
        ensure!(size as u64 <= LARGEST_FILE, "{name} is over the limit of {LARGEST_FILE} bytes");
        Ok(Self::of_file(host, GameFile::new(host, name, Source::new(bytes), LARGEST_FILE)?))
    }

    /// A file or a folder, or else the game itself.
    pub fn of_argument(host: &Host, argument: &Path) -> Result<Self> {
        let Some(text) = argument.to_str().filter(|_| !argument.exists()) else {
            return Self::open(host, argument);
        };
        let typed = GameFile::of_text(host, "GAME", text)?;
        let is_suffix = |it: &str| {
            it.len() < 6
                && it.starts_with(char::is_alphabetic)
                && it.chars().filter(|c| c.is_alphabetic()).count() > 1
        };
        let has_suffix = text.rsplit_once('.').is_some_and(|(_, suffix)| is_suffix(suffix));
        let is_one_word = !text.contains(' ') && typed.format().is_none();
        if (has_suffix && typed.first().is_err() || is_one_word) && !text.contains("://") {
            return Self::open(host, argument);
        }
        Ok(Self::of_file(host, typed))
    }

    /// Only the games that `filter` admits.
    #[must_use]
    pub fn only(self, filter: Filter) -> Self {
        Self { filter: filter.into(), ..self }
    }

    pub fn name(&self) -> &str {
        &self.name
    }

    /// The file, unless it is a folder.
    pub fn file(&self) -> Option<&GameFile> {
        match &self.files {
            Files::One(file) => Some(file),
            Files::Folder(_) => None,
        }
    }

    /// Hands each game to `take`, and then warns of all that was not used. It fails if there is no
    /// game.
    pub fn each(&self, mut take: impl FnMut(Record) -> Result<()>) -> Result<(usize, Tally)> {
        let mut tally = Tally::default();
        let count = self.read(&mut tally, |record| take(record).map(ControlFlow::Continue));
        // The error is the first fault.
        if count.is_ok() || tally.skipped() > 1 && !self.is_of_other_game() {
            tally.warn();
        }
        Ok((count?, tally))
    }

    /// The first games, of which there is at least one.
    pub fn at_most(&self, most: usize) -> Result<(Vec<Record>, Tally)> {
        let (mut records, mut tally) = (Vec::new(), Tally::default());
        self.read(&mut tally, |record| {
            records.push(record);
            Ok(if records.len() < most {
                ControlFlow::Continue(())
            } else {
                ControlFlow::Break(())
            })
        })?;
        Ok((records, tally))
    }

    /// One game, counted from 1 among those that can be read, and how many those are.
    pub fn game(&self, number: usize) -> Result<(Record, usize)> {
        let (mut wanted, mut seen) = (None, 0);
        self.each(|record| {
            seen += 1;
            wanted = wanted.take().or((seen == number).then_some(record));
            Ok(())
        })?;
        let missing = || invalid!("{} has no game {number}: it holds {seen}", self.name);
        Ok((wanted.ok_or_else(missing)?, seen))
    }

    /// Gives `body` the games as an iterator, and warns of nothing.
    pub fn stream<T>(&self, body: impl FnOnce(mpsc::IntoIter<Record>) -> Result<T>) -> Result<T> {
        let (sender, receiver) = mpsc::sync_channel(1);
        let send = move |record| {
            Ok(sender.send(record).map_or(ControlFlow::Break(()), ControlFlow::Continue))
        };
        thread::scope(|scope| {
            let reader = scope.spawn(|| self.read(&mut Tally::default(), send));
            let made = body(receiver.into_iter())?;
            reader.join().expect("reading does not panic").map(|_| made)
        })
    }

    /// Hands each game to `take` until that has had enough, and counts them. It fails if there is
    /// no game.
    pub fn read(
        &self,
        tally: &mut Tally,
        take: impl FnMut(Record) -> Result<ControlFlow<()>>,
    ) -> Result<usize> {
        self.read_or(tally, |_, _| None, take)
    }

    /// As [`read`](Self::read), but `shortcut` may read a whole file in its own way and count its games.
    pub fn read_or(
        &self,
        tally: &mut Tally,
        mut shortcut: impl FnMut(&GameFile, &mut Tally) -> Option<usize>,
        mut take: impl FnMut(Record) -> Result<ControlFlow<()>>,
    ) -> Result<usize> {
        let (mut count, mut passed_over) = (0, 0);
        let mut read_file = |file: &GameFile, repeats: &BTreeSet<usize>, tally: &mut Tally| {
            if let Some(games) = repeats.is_empty().then(|| shortcut(file, tally)).flatten() {
                count += games;
                return Ok(ControlFlow::Continue(()));
            }
            let games = file.read().filter_map(|game| game.map_err(|it| tally.add(file, &it)).ok());
            for (_, record) in games.enumerate().filter(|(index, _)| !repeats.contains(index)) {
                if !self.filter.admits(&record) {
                    passed_over += 1;
                    continue;
                }
                count += 1;
                if take(record)?.is_break() {
                    return Ok(ControlFlow::Break(()));
                }
            }
            Ok::<_, crate::Error>(ControlFlow::Continue(()))
        };
        match &self.files {
            Files::One(file) => _ = read_file(file, &BTreeSet::new(), tally)?,
            Files::Folder(Folder { members, left_out }) => {
                tally.files_left_out.extend_from_slice(left_out);
                for member in members {
                    let repeats = &member.repeats;
                    if let Some(games) = member.foreign {
                        tally.skip(Skipped::OTHER_GAME, games - repeats.len());
                        continue;
                    }
                    tally.repeats += repeats.len();
                    let file = GameFile::open(&self.host, &member.path)?;
                    if member.annotated_repeats > 0 {
                        tally.doubt(|| format!(
                            "{}: games left out with their comments and variations, since another \
                             file has the same moves: {}",
                            file.name(),
                            member.annotated_repeats
                        ));
                    }
                    if read_file(&file, repeats, tally)?.is_break() {
                        break;
                    }
                }
            }
        }
        tally.filtered += passed_over;
        let Self { name, filter, .. } = self;
        ensure!(
            count > 0 || passed_over == 0,
            "{name} has no game of `{filter}` among its {passed_over}"
        );
        if count > 0 { Ok(count) } else { Err(self.fault()) }
    }

    /// Whether it holds no game that can be read, but would for another `--game`.
    pub fn is_of_other_game(&self) -> bool {
        match &self.files {
            Files::One(file) => file.first().is_err() && file.other_game().is_some(),
            Files::Folder(folder) => folder.members.iter().all(|member| member.foreign.is_some()),
        }
    }

    /// Why no game can be read.
    pub fn fault(&self) -> crate::Error {
        match &self.files {
            Files::One(file) => file.fault(),
            Files::Folder(folder) => match folder.members.first() {
                Some(member) => GameFile::open(&self.host, &member.path)
                    .map_or_else(|cause| cause, |file| file.fault()),
                None => invalid!("{} has no game or position in it", self.name),
            },
        }
    }
}
