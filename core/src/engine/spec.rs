use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use crate::simd::Level;
use crate::{Error, EvaluatorUse, Game, Limits, Options, PluginKind, Registry, Result};

const PARTS: [PluginKind; 4] =
    [PluginKind::Searcher, PluginKind::Evaluator, PluginKind::Book, PluginKind::Book];

/// A plugin, by name, and the options given to it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Choice {
    /// The plugin's name.
    pub name: String,
    /// The options that differ from its defaults.
    pub options: Options,
    /// The folder of the config file that gave the plugin a command, if one did.
    #[doc(hidden)]
    #[serde(skip)]
    pub command_folder: Option<PathBuf>,
}

impl Choice {
    /// The plugin called `name`, with its defaults.
    pub fn new(name: &str) -> Self {
        Self { name: name.to_owned(), options: Options::default(), command_folder: None }
    }
}

/// Everything that makes one engine.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct EngineSpec {
    /// What the engine is called in menus, logs and tables.
    pub name: String,
    /// The searcher.
    pub searcher: Choice,
    /// The evaluator. A searcher that needs one gets the game's default.
    pub evaluator: Option<Choice>,
    /// The book. It is used only in games from the standard start.
    pub book: Option<Choice>,
    /// The book to go on in when that one has no move. An engine with no `book` uses neither.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub next_book: Option<Choice>,
    /// The limits that front ends give each move.
    pub limits: Limits,
    /// The most threads to search on.
    pub threads: usize,
    /// The most memory for tables and trees, in MiB.
    pub hash_mib: usize,
    /// How many of its first moves in a game the engine plays at random.
    pub random_moves: u32,
    /// The instructions to use, if not the best that the CPU has.
    pub simd: Option<Level>,
    /// Whether front ends run the engine in a child process. If unset, they do so in games where
    /// a loaded plugin plays.
    pub isolate: Option<bool>,
    /// The shared library from which front ends take this engine's plugins, in place of any others
    /// of their names. A [`Registry`] loads nothing: it uses the plugins that it holds.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub library: Option<PathBuf>,
    /// Whether a tuner has nudged the options. An error model that was fitted before still holds.
    #[doc(hidden)]
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub is_nudged: bool,
}

impl EngineSpec {
    /// The memory for tables and trees when none is given, in MiB.
    pub const DEFAULT_HASH_MIB: usize = 64;

    /// An engine of the searcher called `searcher`, on one thread and with no book.
    pub fn new(searcher: &str) -> Self {
        Self {
            name: searcher.to_owned(),
            searcher: Choice::new(searcher),
            evaluator: None,
            book: None,
            next_book: None,
            limits: Limits::default(),
            threads: 1,
            hash_mib: Self::DEFAULT_HASH_MIB,
            random_moves: 0,
            simd: None,
            isolate: None,
            library: None,
            is_nudged: false,
        }
    }

    /// The plugins that the engine is made of.
    pub fn choices(&self) -> impl Iterator<Item = (PluginKind, &Choice)> {
        let next_book = self.next_book.as_ref().filter(|_| self.uses_next_book());
        let choices =
            [Some(&self.searcher), self.evaluator.as_ref(), self.book.as_ref(), next_book];
        PARTS.into_iter().zip(choices).filter_map(|(kind, choice)| Some((kind, choice?)))
    }

    /// The same, to be changed.
    pub fn choices_mut(&mut self) -> impl Iterator<Item = (PluginKind, &mut Choice)> {
        let uses_next_book = self.uses_next_book();
        let next_book = self.next_book.as_mut().filter(|_| uses_next_book);
        let choices =
            [Some(&mut self.searcher), self.evaluator.as_mut(), self.book.as_mut(), next_book];
        PARTS.into_iter().zip(choices).filter_map(|(kind, choice)| Some((kind, choice?)))
    }

    /// The books that the engine asks, in order.
    pub fn books(&self) -> impl Iterator<Item = &Choice> {
        self.choices().filter(|(kind, _)| *kind == PluginKind::Book).map(|(_, book)| book)
    }

    fn uses_next_book(&self) -> bool {
        self.book
            .as_ref()
            .zip(self.next_book.as_ref())
            .is_some_and(|(it, next)| it.name != next.name)
    }

    /// The evaluator that the engine plays `game` with.
    ///
    /// # Errors
    /// If the searcher is unknown, takes no evaluator but is given one, or needs one that the
    /// game lacks.
    pub fn evaluator_for(&self, registry: &Registry, game: Game) -> Result<Option<Choice>> {
        let searcher = registry.find_for(PluginKind::Searcher, &self.searcher.name, game)?;
        match (searcher.evaluator_use, &self.evaluator) {
            (EvaluatorUse::Never, Some(_)) => {
                Err(Error::new(format!("{searcher} takes no evaluator")))
            }
            (EvaluatorUse::Required, None) => registry
                .default_for(PluginKind::Evaluator, game)
                .map(|plugin| Some(Choice::new(&plugin.name)))
                .ok_or_else(|| Error::new(format!("{game} has no evaluator for {searcher}"))),
            (_, chosen) => Ok(chosen.clone()),
        }
    }
}
