//! What every screen works with.

use std::sync::Arc;

use anyhow::Result;
use othello_core::{Book, EngineSpec, Line};

use super::event::Notice;
use super::menu::{Seat, Settings};
use super::study::Archives;
use crate::context::Context;
use crate::live::{Reviewed, Tools};
use crate::review;
use crate::work::{Crew, Thinker};

/// The plugins and helpers for one game, as the settings stood when it was made.
#[derive(Clone)]
pub struct Kit {
    pub context: Context,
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
        let context = settings.context.clone();
        let old = old.filter(|old| old.context.has_plugins_of(&context));
        let thinker = |spec: &EngineSpec| {
            let mut known =
                old.into_iter().flat_map(|old| old.compared.iter().chain([&old.analyst]));
            let known = known.find(|it| *it.spec == *spec).cloned();
            known.unwrap_or_else(|| Thinker::new(crew, &context, spec))
        };
        let (book, notice) = match old.map_or_else(|| context.book(), |old| Ok(old.book.clone())) {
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
            context,
        };
        (kit, notice)
    }

    pub fn tools(&self) -> Tools {
        Tools { context: self.context.clone(), crew: self.crew.clone(), book: self.book.clone() }
    }

    /// Reviews `line` with an engine of its own.
    pub fn review(&self, line: &Line) -> Result<Reviewed> {
        let spec = review::spec(&self.context)?;
        Ok(Reviewed::start(&Thinker::new(&self.crew, &self.context, &spec), line, None))
    }
}
