//! A list of games to search, open and export: the user's own, an archive's or a file's.

use std::collections::HashSet;
use std::sync::Arc;

use jiff::Timestamp;
use jiff::tz::TimeZone;
use othello_core::{Detail, Line, Record};
use othello_formats::database::{Database, GameId};
use othello_formats::filter::{Filter, Words};
use othello_host::game_files::{self, Writer};
use othello_host::{Context as _, Host, Result, ensure};

use crate::explorer::Archives;
use crate::live::plan::Mode;
use crate::store::{Listing, Shelved, Store, Summary};
use crate::words;

const GAME_COLUMNS: [&str; 6] = ["Date", "Black", "White", "Result", "Event", "Moves"];
const OWN_COLUMNS: [&str; 6] = ["Changed", "Black", "White", "Result", "Notes", "Moves"];
const PROBLEM_COLUMNS: [&str; 4] = ["No.", "Empty", "To move", "Name"];

/// Which of the user's own games are listed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shelf {
    All,
    Unfinished,
}

#[derive(Clone)]
enum Source {
    Own { shelf: Shelf, found: Vec<Listing> },
    Archive { database: Arc<Database>, all: Vec<GameId>, found: Vec<GameId>, about: String },
    File { all: Arc<[Record]>, found: Vec<usize> },
}

/// Rows are made only when they are asked for, so a list may have any length.
#[derive(Clone)]
pub struct GameList {
    source: Source,
    words: Words,
    /// The moves that every game passes through, in some mirror image.
    through: Option<Line>,
}

impl GameList {
    pub fn of_store(store: &Store, shelf: Shelf) -> Result<Self> {
        let mut list = Self::of(Source::Own { shelf, found: Vec::new() });
        list.refresh(store).map(|()| list)
    }

    /// Every game that the filter admits. It waits for the files, unless they are ready.
    pub fn of_archives(host: &Host, archives: &Archives) -> Result<Self> {
        ensure!(!archives.paths().is_empty(), "there are no files of games to list");
        let games = &archives.read(host)?.games;
        Ok(Self::of_archive(games, games.games(), archives.filter(), None))
    }

    pub(crate) fn of_archive(
        database: &Arc<Database>,
        all: Vec<GameId>,
        filter: &Filter,
        through: Option<Line>,
    ) -> Self {
        let moves = through.as_ref().map(Line::transcript).filter(|it| !it.is_empty());
        let of = if filter.is_empty() { String::new() } else { format!(" of {filter}") };
        let about = of + &moves.map(|it| format!(" with {it}")).unwrap_or_default();
        let source =
            Source::Archive { database: Arc::clone(database), found: all.clone(), all, about };
        Self { through, ..Self::of(source) }
    }

    pub fn of_file(records: Vec<Record>) -> Self {
        Self::of(Source::File { found: (0..records.len()).collect(), all: records.into() })
    }

    fn of(source: Source) -> Self {
        Self { source, words: Words::default(), through: None }
    }

    pub fn title(&self) -> String {
        let count = |noun| words::counted(self.len() as u64, noun);
        match &self.source {
            Source::Own { shelf: Shelf::All, .. } => format!("My games: {}", self.len()),
            Source::Own { .. } => format!("Unfinished games: {}", self.len()),
            Source::Archive { about, .. } => count("game") + about,
            Source::File { .. } => count(if self.has_problems() { "problem" } else { "game" }),
        }
    }

    /// What stands in place of the rows when there is none.
    pub fn if_empty(&self) -> &'static str {
        match &self.source {
            _ if !self.words.is_empty() => "No game has these words.",
            Source::Own { shelf: Shelf::All, .. } => {
                "Every game that you play, paste or annotate is kept here."
            }
            Source::Own { .. } => "No game is unfinished.",
            _ => "No game is found.",
        }
    }

    pub fn len(&self) -> usize {
        match &self.source {
            Source::Own { found, .. } => found.len(),
            Source::Archive { found, .. } => found.len(),
            Source::File { found, .. } => found.len(),
        }
    }

    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    pub fn is_own(&self) -> bool {
        matches!(self.source, Source::Own { .. })
    }

    /// Whether it holds positions, and no moves.
    pub fn has_problems(&self) -> bool {
        matches!(&self.source, Source::File { all, .. } if all.iter().all(is_problem))
    }

    /// The positions that are listed, if it has only those.
    pub fn problems(&self) -> Vec<Record> {
        match &self.source {
            Source::File { all, found } if self.has_problems() => {
                found.iter().map(|&index| all[index].clone()).collect()
            }
            _ => Vec::new(),
        }
    }

    pub fn words(&self) -> &Words {
        &self.words
    }

    /// Lists only the games that hold every word of `text`.
    pub fn search(&mut self, store: &Store, text: &str) -> Result<()> {
        self.words = Words::new(text);
        self.refresh(store)
    }

    /// Makes the list anew, since the store may have changed.
    pub fn refresh(&mut self, store: &Store) -> Result<()> {
        let (words, has_problems) = (&self.words, self.has_problems());
        match &mut self.source {
            Source::Own { shelf, found } => {
                *found = store.list(u32::MAX)?;
                found.retain(|it| *shelf == Shelf::All || it.summary.is_unfinished());
                found.retain(|it| words.is_empty() || words.are_in(&own_text(it)));
            }
            Source::Archive { database, all, found, .. } => *found = database.search(all, words),
            Source::File { all, found } => {
                let text = |index| file_cells(all, index, has_problems).join(" ");
                *found = (0..all.len())
                    .filter(|&it| words.is_empty() || words.are_in(&text(it)))
                    .collect();
            }
        }
        Ok(())
    }

    pub fn columns(&self) -> &'static [&'static str] {
        match &self.source {
            Source::Own { .. } => &OWN_COLUMNS,
            _ if self.has_problems() => &PROBLEM_COLUMNS,
            _ => &GAME_COLUMNS,
        }
    }

    /// The cells of so many rows, from row `first` on.
    pub fn rows(&self, first: usize, count: usize) -> Vec<Vec<String>> {
        let (rows, has_problems) =
            (first..self.len().min(first.saturating_add(count)), self.has_problems());
        let cells = |row: usize| match &self.source {
            Source::Own { found, .. } => own_cells(&found[row]),
            Source::Archive { database, found, .. } => game_cells(&database.record(found[row])),
            Source::File { all, found } => file_cells(all, found[row], has_problems),
        };
        rows.map(cells).collect()
    }

    /// The entry in `row`, if it is one of the user's own.
    pub fn listing(&self, row: usize) -> Option<&Listing> {
        let Source::Own { found, .. } = &self.source else { return None };
        found.get(row)
    }

    /// The game in `row`, as its source has it.
    pub fn get(&self, host: &Host, store: &Store, row: usize) -> Result<Shelved> {
        ensure!(row < self.len(), "there is no game to choose");
        Ok(match &self.source {
            Source::Own { found, .. } => store.get(host, found[row].id)?,
            Source::Archive { database, found, .. } => Shelved::study(database.record(found[row])),
            Source::File { all, found } => Shelved::study(all[found[row]].clone()),
        })
    }

    /// That game with whatever the user has added to it before, and the ply to show first.
    pub fn open(&self, host: &Host, store: &Store, row: usize) -> Result<(Shelved, usize)> {
        let game = self.get(host, store, row)?;
        let game = if self.is_own() { game } else { store.find(host, game.record) };
        let ply = self.ply_in(game.record.line());
        Ok((game, ply))
    }

    /// Where `line` reaches the position that the list is about, or else its end.
    pub fn ply_in(&self, line: &Line) -> usize {
        let through = self.through.as_ref().map(|it| it.position().canonical());
        let found = line.positions().iter().position(|it| Some(it.canonical()) == through);
        found.filter(|&ply| ply > 0).unwrap_or(line.moves().len())
    }

    /// The listed games as one file in `format`, and what was done, in words. Only JSON holds the
    /// games of several boards, so any other format gets those of the host's.
    pub fn export(&self, host: &Host, store: &Store, format: &str) -> Result<(Vec<u8>, String)> {
        let exporter = || game_files::exporter(host, format);
        let (mut writer, mut bytes) = (Writer::new(exporter()?, format), Vec::new());
        let fits = |&row: &usize| {
            self.listing(row)
                .is_none_or(|it| format == "json" || it.summary.game == host.game().name())
        };
        let rows: Vec<usize> = (0..self.len()).filter(fits).collect();
        // A game goes out as it opens, with the user's notes.
        let own = store.list(u32::MAX).unwrap_or_default().into_iter();
        let own: HashSet<_> =
            own.map(|it| it.summary.transcript).filter(|_| !self.is_own()).collect();
        for &row in &rows {
            let mut record = self.get(host, store, row)?.record;
            if own.contains(&record.line().transcript()) {
                record = store.find(host, record).record;
            }
            bytes.extend(writer.add(&record)?);
        }
        let (written, left_out) = writer.account();
        (written > 0).then_some(()).with_context(|| format!("no listed game fits {format}"))?;
        let mut text = words::counted(written as u64, "game");
        if written < self.len() {
            text += &format!(" of {}, since {format} cannot hold the rest", self.len());
        }
        let is_reviewed = rows.iter().filter_map(|&row| self.listing(row)).any(|it| it.is_reviewed);
        let left_out = left_out.into_iter().chain(is_reviewed.then(|| "reviews".to_owned()));
        let left_out = left_out.reduce(|all, it| format!("{all}, {it}"));
        Ok((bytes, text + &left_out.map(|it| format!(", without {it}")).unwrap_or_default()))
    }
}

/// Whether `record` is only a position.
pub fn is_problem(record: &Record) -> bool {
    record.plies().all(|ply| ply.is_pass())
}

fn file_cells(all: &[Record], index: usize, is_problem: bool) -> Vec<String> {
    let (record, position) = (&all[index], all[index].line().position());
    if !is_problem {
        return game_cells(record);
    }
    let empty = position.moves_left().map_or("-".to_owned(), |it| it.to_string());
    let name = record.tag(othello_formats::plain::TITLE).unwrap_or(&record.event).to_owned();
    vec![(index + 1).to_string(), empty, position.side().to_string(), name]
}

fn game_cells(record: &Record) -> Vec<String> {
    let summary = Summary::of(record, Mode::Study);
    let [mut black, white] = names(&summary);
    if !record.has(Detail::Players) {
        black = record.tag(othello_formats::plain::TITLE).unwrap_or_default().to_owned();
    }
    let result = result(&summary);
    vec![summary.date, black, white, result, summary.event, summary.transcript]
}

fn own_cells(Listing { summary, changed, is_reviewed, .. }: &Listing) -> Vec<String> {
    let time = Timestamp::try_from(*changed).map(|it| TimeZone::system().to_datetime(it));
    let time = time.map(|it| it.strftime("%Y-%m-%d %H:%M").to_string()).unwrap_or_default();
    let [black, white] =
        if summary.is_anonymous() { ["Study".into(), String::new()] } else { names(summary) };
    let notes = [
        is_reviewed.then(|| "reviewed".to_owned()),
        (summary.notes > 0).then(|| words::counted(summary.notes as u64, "note")),
        (summary.variations > 0).then(|| words::counted(summary.variations as u64, "line")),
        (summary.game != "othello").then(|| summary.game.clone()),
    ];
    let notes = notes.into_iter().flatten().collect::<Vec<_>>().join(", ");
    vec![time, black, white, result(summary), notes, summary.transcript.clone()]
}

/// All that a search looks at.
fn own_text(listing: &Listing) -> String {
    let Summary { game, mode, date, event, words, .. } = &listing.summary;
    format!("{} {game} {} {date} {event} {words}", own_cells(listing).join(" "), mode.name())
}

fn names(summary: &Summary) -> [String; 2] {
    if summary.is_anonymous() { Default::default() } else { summary.players.clone() }
}

fn result(summary: &Summary) -> String {
    summary.result.clone().unwrap_or_else(|| match summary.is_over {
        true => "finished".to_owned(),
        false => format!("move {}", summary.moves),
    })
}
