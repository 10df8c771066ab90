//! Opening books and exporters.

use std::sync::{Arc, Mutex, PoisonError};

use othello_core::{Book, Choice, Exporter, Options, Plugin, PluginKind};

use super::Host;
use crate::{Result, isolation, warn};

#[doc(hidden)]
impl Host {
    /// The exporter of `plugin`, in a child process if it is a loaded one.
    pub fn exporter(&self, plugin: &Plugin, options: &Options) -> Result<Box<dyn Exporter>> {
        isolation::exporter(self.libraries(), self.game(), plugin, options)
    }

    /// The game's default plugin of one kind, with its configured options.
    pub fn default_choice(&self, kind: PluginKind) -> Result<Option<Choice>> {
        self.0.default_choice(kind)
    }

    /// Warns of what has to be left out of `book`. Engines keep their copies to themselves, so this
    /// opens the book once more, however many engines share it.
    pub fn warn_of_book(&self, book: Option<&Choice>) {
        static OPENED: Mutex<Vec<Choice>> = Mutex::new(Vec::new());
        let mut opened = OPENED.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(book) = book.filter(|book| !opened.contains(book)) {
            opened.push(book.clone());
            drop(opened);
            if let Err(cause) = self.open_book(book) {
                warn(format_args!("{cause}"));
            }
        }
    }

    /// The book that names this game's openings: the default engine's, or else the game's own.
    pub fn book_choice(&self) -> Result<Option<Choice>> {
        let own = self.default_spec().ok().and_then(|spec| spec.book);
        own.map_or_else(|| self.0.default_choice(PluginKind::Book), |book| Ok(Some(book)))
    }

    /// That book, opened.
    pub fn book(&self) -> Result<Option<Arc<dyn Book>>> {
        self.book_choice()?.map(|choice| self.open_book(&choice)).transpose()
    }

    /// The host that has a book's plugin. The default engine's may come from its library.
    pub fn of_book(&self, choice: &Choice) -> Result<Self> {
        let owner = self.default_spec().ok().filter(|spec| spec.book.as_ref() == Some(choice));
        owner.map_or_else(|| Ok(self.clone()), |spec| self.of_engine(&spec))
    }

    /// Opens a book, and warns of what had to be left out of it.
    pub fn open_book(&self, choice: &Choice) -> Result<Arc<dyn Book>> {
        let host = self.of_book(choice)?;
        let plugin = host.registry().find_for(PluginKind::Book, &choice.name, self.game())?;
        let book = isolation::book(host.libraries(), self.game(), plugin, &choice.options)?;
        book.warnings().iter().for_each(warn);
        Ok(book)
    }
}
