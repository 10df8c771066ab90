//! One file or paste, with the importer that recognises it.

use std::path::Path;

use othello_core::text::path_text;
use othello_core::{Error, Importer, PluginKind, Record, Skipped, Source};

use super::unpack::unpack;
use crate::{Host, Result, ensure, invalid, located, warn};

/// The most bytes of a file, before and after it is unpacked.
pub const LARGEST_FILE: u64 = 256 << 20;

/// So many faulty games in a row mean that the rest is no archive.
const MOST_FAULTS_IN_A_ROW: usize = 100_000;

pub struct GameFile {
    host: Host,
    name: String,
    source: Source,
    format: Option<Format>,
    quotes_faults: bool,
}

struct Format {
    name: String,
    importer: Box<dyn Importer>,
}

impl GameFile {
    pub fn open(host: &Host, path: &Path) -> Result<Self> {
        let source = Source::read(path, LARGEST_FILE)?;
        Self::new(host, &path_text(path), source, LARGEST_FILE)
    }

    /// `name` says in errors where the text came from.
    pub fn of_text(host: &Host, name: &str, text: &str) -> Result<Self> {
        Self::new(host, name, Source::new(text), LARGEST_FILE)
    }

    /// If `source` is packed, it may unpack to `limit` bytes.
    pub fn new(host: &Host, name: &str, source: Source, limit: u64) -> Result<Self> {
        let source = unpack(name, source, limit)?;
        let is_blank = source.bytes().trim_ascii().is_empty()
            || source.bytes().len() < 1 << 16 && source.text().trim().is_empty();
        ensure!(!is_blank, "{name} is empty: expected a position or a game");
        let format = detect(host, &source)?;
        Ok(Self { host: host.clone(), name: name.to_owned(), source, format, quotes_faults: true })
    }

    /// The same file, read for the game of `host`.
    pub fn of_game(self, host: &Host) -> Result<Self> {
        Ok(Self { format: detect(host, &self.source)?, host: host.clone(), ..self })
    }

    /// Makes errors one line, which does not quote the text at fault.
    #[must_use]
    pub fn plain_errors(self) -> Self {
        Self { quotes_faults: false, ..self }
    }

    pub fn name(&self) -> &str {
        &self.name
    }

    /// The name of its importer, if one recognises it.
    pub fn format(&self) -> Option<&str> {
        self.format.as_ref().map(|format| format.name.as_str())
    }

    pub fn source(&self) -> &Source {
        &self.source
    }

    /// Whether it holds no games, but is read with the files that do.
    pub fn is_companion(&self) -> bool {
        self.format.as_ref().is_some_and(|format| format.importer.is_companion(&self.source))
    }

    /// Which volume of an archive it is, if its format has volumes.
    pub fn volume(&self) -> Option<u64> {
        self.format.as_ref()?.importer.volume(&self.source)
    }

    /// Each game or the reason why it is skipped, and the doubts about the file.
    pub fn read(&self) -> impl Iterator<Item = Result<Record, Skipped>> + Send {
        let formats = self.format.iter();
        let games = formats.flat_map(|it| it.importer.import(self.host.game(), &self.source));
        games.scan(0, |faults, game| {
            *faults = game.as_ref().map_or_else(|it| *faults + usize::from(!it.is_doubt()), |_| 0);
            if *faults > MOST_FAULTS_IN_A_ROW {
                warn(format_args!(
                    "{} is read no further: it is over the limit of {MOST_FAULTS_IN_A_ROW} faulty \
                     games in a row",
                    self.name
                ));
                return None;
            }
            Some(game)
        })
    }

    /// The first game that can be read.
    pub fn first(&self) -> Result<Record> {
        self.read().find_map(Result::ok).ok_or_else(|| self.fault())
    }

    /// Why the first game is skipped that is.
    pub fn first_fault(&self) -> Option<Skipped> {
        self.read().filter_map(Result::err).find(|it| !it.is_doubt())
    }

    /// Why no game can be read.
    pub fn fault(&self) -> crate::Error {
        let name = &self.name;
        match (self.other_game(), self.first_fault()) {
            (Some(game), _) => invalid!("{name} is a file of {game}: add --game {game}"),
            (_, Some(fault)) if self.quotes_faults => self.quoted(&fault),
            (_, Some(fault)) => fault.cause.into(),
            _ => invalid!("{name} has no game or position in it"),
        }
    }

    /// `fault` as an error that quotes its line.
    pub fn quoted(&self, fault: &Skipped) -> crate::Error {
        match &fault.cause {
            Error::Parse(it) => located(&self.name, self.source.text(), it.span.clone(), it),
            cause => invalid!("{}: {cause}", self.name),
        }
    }

    /// `fault` on one line, after its place.
    pub fn placed(&self, fault: &Skipped) -> String {
        let Error::Parse(cause) = &fault.cause else {
            return format!("{}: {}", self.name, fault.cause);
        };
        let text = self.source.text();
        let before = &text[..text.floor_char_boundary(cause.span.start)];
        let line = before.bytes().filter(|&byte| byte == b'\n').count() + 1;
        let column = before.chars().rev().take_while(|&it| it != '\n').count() + 1;
        format!("{}:{line}:{column}: {cause}", self.name)
    }

    /// The name of another game as whose file this does read.
    pub fn other_game(&self) -> Option<&'static str> {
        const ENOUGH: usize = 256 << 10;
        let bytes = self.source.bytes();
        let start = Source::new(&bytes[..bytes.len().min(ENOUGH)]);
        let reads = |host: Host| {
            let format = detect(&host, &start).ok()??;
            let first = format
                .importer
                .import(host.game(), &start)
                .find(|it| !it.as_ref().is_err_and(Skipped::is_doubt));
            // One move may be legal on another board by chance.
            (first?.ok()?.line().moves().len() != 1
                || host.game().grid().numbered != self.host.game().grid().numbered)
                .then_some(host.game().name())
        };
        let others = self.host.registry().games().filter(|&game| game != self.host.game());
        others.map(|game| self.host.with_game(game)).find_map(reads)
    }
}

fn detect(host: &Host, source: &Source) -> Result<Option<Format>> {
    let mut plugins: Vec<_> = host.registry().for_game(PluginKind::Importer, host.game()).collect();
    plugins.sort_by_key(|plugin| std::cmp::Reverse(plugin.rank));
    for plugin in plugins {
        let importer =
            plugin.build_importer(host.game(), &host.config().choice(plugin)?.options)?;
        if importer.recognises(source) {
            return Ok(Some(Format { name: plugin.name.clone(), importer }));
        }
    }
    Ok(None)
}
