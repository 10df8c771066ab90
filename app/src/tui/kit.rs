//! What every screen works with.

use std::sync::Arc;

use othello_core::{Book, EngineSpec, Line};
use othello_host::{Host, Result};
use othello_play::live::{Reviewed, Tools};
use othello_play::review;
use othello_play::work::{Crew, Thinker};

use super::event::Notice;
use super::menu::{Seat, Settings};
use super::study::Archives;

/// The plugins and helpers for one game, as the settings stood when it was made.
#[derive(Clone)]
pub struct Kit {
    pub host: Host,
    pub crew: Crew,
    /// The engine that scores moves, gives hints and grades drills.
    pub analyst: Thinker,
    /// The evaluators that are compared, each in an engine.
    pub compared: Vec<Thinker>,
    /// The book that names openings.
    pub book: Option<Arc<dyn Book>>,
    pub archives: Archives,
}

impl Kit {
    /// Takes over from `old` whatever has not changed. The notice says what is missing.
    pub fn new(crew: &Crew, settings: &Settings, old: Option<&Self>) -> (Self, Option<Notice>) {
        let host = settings.host.clone();
        let old = old.filter(|old| old.host.has_plugins_of(&host));
        let thinker = |spec: &EngineSpec| {
            let mut known =
                old.into_iter().flat_map(|old| old.compared.iter().chain([&old.analyst]));
            let known = known.find(|it| *it.spec == *spec).cloned();
            known.unwrap_or_else(|| Thinker::new(crew, &host, spec))
        };
        let (book, notice) = match old.map_or_else(|| host.book(), |old| Ok(old.book.clone())) {
            Ok(book) => (book, None),
            Err(error) => (None, Some(error.context("openings are not named").into())),
        };
        let archives =
            old.map(|old| old.archives.clone()).filter(|it| it.paths == settings.archives);
        let kit = Self {
            crew: crew.clone(),
            analyst: thinker(&settings.engine(Seat::Analyst)),
            compared: settings.compared().iter().map(thinker).collect(),
            book,
            archives: archives.unwrap_or_else(|| Archives::new(&settings.archives)),
            host,
        };
        (kit, notice)
    }

    pub fn tools(&self) -> Tools {
        Tools { host: self.host.clone(), crew: self.crew.clone(), book: self.book.clone() }
    }

    /// Reviews `line` with an engine of its own.
    pub fn review(&self, line: &Line) -> Result<Reviewed> {
        let spec = review::spec(&self.host)?;
        Ok(Reviewed::start(&Thinker::new(&self.crew, &self.host, &spec), line, None))
    }
}
