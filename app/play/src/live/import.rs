//! Reading games from a paste or a file.

use std::path::{Path, PathBuf};

use othello_core::{Error, Line, Record, Source};
use othello_formats::database::Database;
use othello_formats::filter::Filter;
use othello_host::game_files::{GameFile, Input};
use othello_host::{Context as _, Host, Result, ensure};

/// The most bytes of a paste, before and after it is unpacked. A year of WTHOR fits.
pub const LONGEST: usize = 1 << 20;
/// The most games that are offered from one file.
pub const MOST_LISTED: usize = 20_000;

/// The games that were read, of which there is at least one.
#[derive(Clone)]
pub struct Imported {
    pub records: Vec<Record>,
    /// What was not used.
    pub notice: Option<String>,
    /// The file or folder, if it has more games than these, and the explorer can hold them all.
    pub archive: Option<PathBuf>,
}

impl From<Line> for Imported {
    fn from(line: Line) -> Self {
        Self { records: vec![Record::anonymous(line)], notice: None, archive: None }
    }
}

/// What a paste turns out to be.
pub enum Paste {
    /// Moves that go on from the game on the board, and that game with them.
    Moves(Line),
    /// It may be of another game, or hold nothing that can be read.
    File(Box<GameFile>),
}

impl Paste {
    /// Bare moves go on from `current` if they can, even if they could begin a game too.
    pub fn read(host: &Host, pasted: &[u8], current: Option<&Line>) -> Result<Self> {
        ensure!(pasted.len() <= LONGEST, "the paste is over the limit of {LONGEST} bytes");
        let file = GameFile::new(host, "the paste", Source::new(pasted), LONGEST as u64)?;
        let text = file.source().text();
        let is_new_game =
            text.trim_start().strip_prefix("1.").is_some_and(|it| !it.starts_with('.'));
        let goes_on = |it: &&Line| !it.has_standard_start() || !it.moves().is_empty();
        if let Some(current) =
            current.filter(goes_on).filter(|it| !is_new_game || it.moves().is_empty())
        {
            let mut line = current.clone();
            match line.play_transcript(text) {
                Ok(()) if line != *current => return Ok(Self::Moves(line)),
                // The reading that got further is the one that was meant.
                Err(fault) if file.first().is_err() && file.other_game().is_none() => {
                    if let Some(Error::Parse(as_game)) = file.first_fault().map(Error::from)
                        && as_game.span.start < fault.span.start
                    {
                        return Err(fault.into());
                    }
                }
                _ => {}
            }
        }
        Ok(Self::File(file.plain_errors().into()))
    }
}

/// Reads one or more games in any format, or else moves that go on from `current`.
pub fn paste(host: &Host, pasted: &str, current: Option<&Line>) -> Result<Imported> {
    let read = Paste::read(host, pasted.as_bytes(), current).and_then(|paste| match paste {
        Paste::Moves(line) => Ok(line.into()),
        Paste::File(file) => games(&Input::of_file(host, *file), None),
    });
    read.context("not pasted")
}

/// Reads those games of a file or a folder that `filter` admits.
pub fn file(host: &Host, path: &Path, filter: &Filter) -> Result<Imported> {
    let input = match path.is_dir() {
        true => Input::open(host, path)?,
        false => Input::of_file(host, GameFile::open(host, path)?.plain_errors()),
    };
    games(&input.only(filter.clone()), Database::holds(host.game()).then_some(path))
}

fn games(input: &Input, archive: Option<&Path>) -> Result<Imported> {
    let (mut records, tally) = input.at_most(MOST_LISTED + 1)?;
    let is_cut = records.len() > MOST_LISTED;
    records.truncate(MOST_LISTED);
    let archive = archive.filter(|_| is_cut).map(Path::to_owned);
    let cut = (is_cut && archive.is_none())
        .then(|| format!("only the first {MOST_LISTED} games are listed"));
    let notice = cut.into_iter().chain(tally.summary()).reduce(|a, b| format!("{a}; {b}"));
    Ok(Imported { records, notice, archive })
}
