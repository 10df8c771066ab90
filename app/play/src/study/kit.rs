//! The engines, the book and the archives that games, studies and drills share.

use std::path::PathBuf;
use std::sync::Arc;

use othello_core::{Book, EngineSpec, Line};
use othello_host::{Error, Host, Result};

use super::Archives;
use crate::live::{Reviewed, Tools};
use crate::review;
use crate::work::{Crew, Thinker};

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
}

impl Kit {
    /// Takes over from `old` whatever has not changed. The error says what is missing.
    pub fn new(
        crew: &Crew,
        host: Host,
        analyst: &EngineSpec,
        compared: &[EngineSpec],
        paths: &[PathBuf],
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
        let archives = old.map(|old| old.archives.clone()).filter(|it| it.paths == paths);
        let kit = Self {
            crew: crew.clone(),
            analyst: thinker(analyst),
            compared: compared.iter().map(thinker).collect(),
            book,
            ignores_values: false,
            archives: archives.unwrap_or_else(|| Archives::new(paths)),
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

    /// Reviews `line` with an engine of its own.
    pub(super) fn review(&self, line: &Line) -> Result<Reviewed> {
        let spec = review::spec(&self.host)?;
        Ok(Reviewed::start(&Thinker::new(&self.crew, &self.host, &spec), self.values(), line, None))
    }
}
