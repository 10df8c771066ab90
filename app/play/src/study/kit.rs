//! The engines, the book and the archives that games, studies and drills share.

use std::sync::Arc;

use othello_core::{Book, EngineSpec, Line};
use othello_host::{Error, Host, Result};

use crate::explorer::{Archives, Popularity};
use crate::live::{Judged, Tools};
use crate::review::{self, DEEPEST, Patience, Verdict};
use crate::store::Store;
use crate::work::{Crew, Task, Thinker};

/// The plugins and helpers for one game, as the settings stood when it was made.
#[derive(Clone)]
pub struct Kit {
    pub host: Host,
    pub crew: Crew,
    /// The engine that scores moves, gives hints and grades drills.
    pub analyst: Thinker,
    /// The evaluators that are compared, each in an engine.
    pub compared: Vec<Thinker>,
    /// The names and the values of openings.
    pub book: Option<Arc<dyn Book>>,
    /// Whether the book only names openings, as `--no-book` asks.
    pub ignores_values: bool,
    pub archives: Archives,
    /// For reading only, and never for long.
    pub store: Arc<Store>,
    /// How long a server lets a review run.
    pub patience: Option<Patience>,
}

impl Kit {
    /// Takes over from `old` whatever has not changed. The error says what is missing.
    pub fn new(
        crew: &Crew,
        host: Host,
        analyst: &EngineSpec,
        compared: &[EngineSpec],
        archives: &Archives,
        store: &Arc<Store>,
        old: Option<&Self>,
    ) -> (Self, Option<Error>) {
        let old = old.filter(|old| old.host.has_plugins_of(&host));
        let thinker = |spec: &EngineSpec| {
            let mut known =
                old.into_iter().flat_map(|old| old.compared.iter().chain([&old.analyst]));
            let known = known.find(|it| *it.spec == *spec).cloned();
            known.unwrap_or_else(|| Thinker::new(crew, &host, spec))
        };
        let (book, fault) =
            match old.and_then(|old| old.book.clone()).map_or_else(|| host.book(), Ok) {
                Ok(book) => (Some(book), None),
                Err(error) => (None, Some(error.context("the book is not used"))),
            };
        let kit = Self {
            crew: crew.clone(),
            analyst: thinker(analyst),
            compared: compared.iter().map(thinker).collect(),
            book,
            ignores_values: false,
            archives: archives.clone(),
            store: Arc::clone(store),
            patience: None,
            host,
        };
        (kit, fault)
    }

    pub fn tools(&self) -> Tools {
        Tools { host: self.host.clone(), crew: self.crew.clone(), book: self.book.clone() }
    }

    /// The book, if its values are wanted.
    pub fn values(&self) -> Option<Arc<dyn Book>> {
        self.book.clone().filter(|_| !self.ignores_values)
    }

    /// How often a review can be deepened.
    pub fn deepest(&self) -> u32 {
        self.patience.map_or(DEEPEST, |it| it.deepest)
    }

    /// The engine that reviews, on a thread of its own unless the crew shares its threads.
    pub(crate) fn reviewer(&self) -> Result<Thinker> {
        Ok(Thinker::new(&self.crew, &self.host, &review::spec(&self.host)?))
    }

    pub(crate) fn review(&self, line: &Line, level: u32) -> Result<Task<Judged, Verdict>> {
        Ok(Judged::ask(&self.reviewer()?, self.values(), line, level, self.patience))
    }

    /// What tells how likely a reply is. It waits for the archives, unless they are ready.
    pub(crate) fn popularity(&self) -> Popularity {
        let has_files = !self.archives.paths().is_empty();
        let selection = has_files.then(|| self.archives.read(&self.host).ok()).flatten();
        Popularity { games: selection.map(|it| Arc::clone(&it.games)), book: self.values() }
    }
}
