//! Games in and out: the one way to read a file or a paste, whatever its format.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use anyhow::{Context as _, Result, anyhow, bail, ensure};
use othello_core::{Error, Exporter, Importer, PluginKind, Record, Skipped, Source};

use crate::context::Context;
use crate::{arena, isolation, output};

const LARGEST_FILE: u64 = 256 << 20;

/// So many faulty games in a row mean that the rest is no archive.
const MOST_FAULTS_IN_A_ROW: usize = 100_000;

/// The importer that takes whatever no other recognises.
const BARE: &str = "transcript";

/// The suffixes of the files that are taken from a folder.
const SUFFIXES: [&str; 7] = ["wtb", "ggf", "sgf", "pgn", "pdn", "obf", "json"];

/// How many games were skipped, for each reason.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Tally(pub BTreeMap<&'static str, usize>);

impl Tally {
    pub fn add(&mut self, skipped: &Skipped) {
        *self.0.entry(skipped.reason).or_default() += 1;
    }

    /// A line for each reason.
    pub fn lines(&self) -> impl Iterator<Item = String> {
        self.0.iter().map(|(reason, count)| format!("games skipped for {reason}: {count}"))
    }

    pub fn warn(&self) {
        self.lines().for_each(output::warn);
    }
}

/// A file or a paste, with the importer that recognises it.
pub struct GameFile {
    context: Context,
    name: String,
    source: Source,
    format: String,
    importer: Box<dyn Importer>,
    quotes_faults: bool,
}

impl GameFile {
    pub fn open(context: &Context, path: &Path) -> Result<Self> {
        Self::new(context, output::path_text(path), Source::read(path, LARGEST_FILE)?)
    }

    /// `name` says in errors where the text came from.
    pub fn of_text(context: &Context, name: &str, text: &str) -> Result<Self> {
        Self::new(context, name.to_owned(), Source::new(text))
    }

    /// What a command's argument gives: a file, standard input for `-`, or else the game itself.
    pub fn of_argument(context: &Context, argument: &Path) -> Result<Self> {
        if argument == Path::new("-") {
            let mut bytes = Vec::new();
            let mut input = std::io::Read::take(std::io::stdin(), LARGEST_FILE + 1);
            let size =
                std::io::copy(&mut input, &mut bytes).context("cannot read standard input")?;
            ensure!(
                size <= LARGEST_FILE,
                "standard input is over the limit of {LARGEST_FILE} bytes"
            );
            return Self::new(context, "standard input".to_owned(), Source::new(bytes));
        }
        let Some(text) = argument.to_str().filter(|_| !argument.exists()) else {
            return Self::open(context, argument);
        };
        let typed = Self::of_text(context, "GAME", text)?;
        let is_suffix = |it: &str| it.len() > 1 && it.chars().all(char::is_alphabetic);
        let names_a_file = text.rsplit_once('.').is_some_and(|(_, suffix)| is_suffix(suffix))
            || !text.contains(|c: char| c.is_ascii_digit() || c == '-' || c == '.');
        if names_a_file && typed.game(0).is_err() {
            Self::open(context, argument)
        } else {
            Ok(typed)
        }
    }

    fn new(context: &Context, name: String, source: Source) -> Result<Self> {
        let is_blank = source.bytes().trim_ascii().is_empty()
            || source.bytes().len() < 1 << 16 && source.text().trim().is_empty();
        ensure!(!is_blank, "{name} is empty: expected a position or a game");
        let (format, importer) = detect(context, &source)?;
        Ok(Self { context: context.clone(), name, source, format, importer, quotes_faults: true })
    }

    /// Makes errors one line, which does not quote the text at fault.
    #[must_use]
    pub fn plain_errors(self) -> Self {
        Self { quotes_faults: false, ..self }
    }

    pub fn name(&self) -> &str {
        &self.name
    }

    /// The name of its importer.
    pub fn format(&self) -> &str {
        &self.format
    }

    pub fn source(&self) -> &Source {
        &self.source
    }

    /// The games that can be read. The others are counted in `skipped`.
    pub fn games<'a>(&'a self, skipped: &'a mut Tally) -> impl Iterator<Item = Record> + Send + 'a {
        let games = self.importer.import(self.context.game, &self.source);
        let games = games.scan(0, |faults, game| {
            *faults = if game.is_ok() { 0 } else { *faults + 1 };
            if *faults > MOST_FAULTS_IN_A_ROW {
                output::warn(format_args!(
                    "{} is read no further: it is over the limit of {MOST_FAULTS_IN_A_ROW} faulty \
                     games in a row",
                    self.name
                ));
                return None;
            }
            Some(game)
        });
        games.filter_map(|game| game.map_err(|fault| skipped.add(&fault)).ok())
    }

    /// How many games can be read, and how many cannot. It fails if none can.
    pub fn count(&self) -> Result<(usize, Tally)> {
        let mut skipped = Tally::default();
        match self.games(&mut skipped).count() {
            0 => Err(self.fault()),
            count => Ok((count, skipped)),
        }
    }

    /// One of the games that can be read, counted from 0.
    pub fn game(&self, index: usize) -> Result<Record> {
        match self.games(&mut Tally::default()).nth(index) {
            Some(record) => Ok(record),
            None => bail!("{} has no game {}: it holds {}", self.name, index + 1, self.count()?.0),
        }
    }

    /// Why no game can be read.
    pub fn fault(&self) -> anyhow::Error {
        let Self { context, name, source, .. } = self;
        if let Some(game) = self.other_game() {
            return anyhow!("{name} is a file of {game}: add --game {game}");
        }
        match self.importer.import(context.game, source).find_map(Result::err).map(Error::from) {
            None => anyhow!("{name} holds no {} game", context.game),
            Some(cause) if !self.quotes_faults => cause.into(),
            Some(Error::Parse(mut it)) => {
                let before = &source.text()[..it.span.start];
                let starts_line = before.is_empty() || before.ends_with('\n');
                if self.format == BARE && starts_line && source.path().is_some() {
                    it.message += " (the file is in no known format, so it is read as bare text)";
                }
                output::located(name, source.text(), it.span, it.message)
            }
            Some(cause) => anyhow!("{name}: {cause}"),
        }
    }

    /// The name of another game as whose file this does read.
    pub fn other_game(&self) -> Option<&'static str> {
        const ENOUGH: usize = 256 << 10;
        let bytes = self.source.bytes();
        let start = Source::new(&bytes[..bytes.len().min(ENOUGH)]);
        let reads = |context: Context| {
            let (format, importer) = detect(&context, &start).ok()?;
            let record = importer.import(context.game, &start).flatten().next()?;
            // Bare moves may be legal on another board by chance.
            (format != BARE || record.line().moves().is_empty()).then_some(context.game.name())
        };
        let others = self.context.registry.games().filter(|&game| game != self.context.game);
        others.map(|game| self.context.with_game(game)).find_map(reads)
    }
}

fn detect(context: &Context, source: &Source) -> Result<(String, Box<dyn Importer>)> {
    let mut plugins: Vec<_> =
        context.registry.for_game(PluginKind::Importer, context.game).collect();
    plugins.sort_by_key(|plugin| std::cmp::Reverse(plugin.rank));
    for plugin in plugins {
        let importer =
            plugin.build_importer(context.game, &context.config.choice(plugin)?.options)?;
        if importer.recognises(source) {
            return Ok((plugin.name.clone(), importer));
        }
    }
    bail!("no importer recognises it")
}

/// `paths`, with each folder replaced by the files of games in it, in the order of their names.
pub fn files_in(paths: &[PathBuf]) -> Result<Vec<PathBuf>> {
    let ends_in = |path: &Path, suffixes: &[&str]| {
        let suffix = path.extension().unwrap_or_default();
        suffixes.iter().any(|known| suffix.eq_ignore_ascii_case(known)) && path.is_file()
    };
    let mut files = Vec::new();
    for path in paths {
        if !path.is_dir() {
            files.push(path.clone());
            continue;
        }
        // The other JSON files of an arena's folder hold no games.
        let journal = path.join(arena::JOURNAL);
        if journal.is_file() {
            files.push(journal);
            continue;
        }
        let name = output::path_text(path);
        let entries = path.read_dir().with_context(|| format!("cannot read {name}"))?;
        let (mut found, rest): (Vec<_>, Vec<_>) =
            entries.flatten().map(|it| it.path()).partition(|it| ends_in(it, &SUFFIXES));
        // Beside another format, the logs would hold the same games again.
        if found.is_empty() {
            found.extend(rest.into_iter().filter(|it| {
                ends_in(it, &["log"]) && !it.ends_with(crate::diagnostics::FILE_NAME)
            }));
        }
        ensure!(
            !found.is_empty(),
            "{name} holds no file that ends in .{} or .log",
            SUFFIXES.join(", .")
        );
        found.sort();
        files.extend(found);
    }
    Ok(files)
}

/// The formats of this game that other programs read. The rest are our own logs.
pub fn exchange_formats(context: &Context) -> impl Iterator<Item = &'static str> {
    let fits =
        |name: &&str| context.registry.find_for(PluginKind::Exporter, name, context.game).is_ok();
    ["ggf", "sgf", "pgn", "pdn", "json", "transcript"].into_iter().filter(fits)
}

/// The exporter called `format`, with its configured options.
pub fn exporter(context: &Context, format: &str) -> Result<Box<dyn Exporter>> {
    let plugin = context.registry.find_for(PluginKind::Exporter, format, context.game)?;
    isolation::exporter(plugin, context.game, &context.config.choice(plugin)?.options)
}

/// `record` as the exporter called `format` writes it.
pub fn export(context: &Context, format: &str, record: &Record) -> Result<String> {
    let mut bytes = Vec::new();
    exporter(&context.with_game(record.line().game()), format)?.export(record, &mut bytes)?;
    String::from_utf8(bytes).with_context(|| format!("{format} is not text"))
}
