//! Opening books and exporters.

use std::sync::{Arc, Mutex, PoisonError};

use othello_books::values;
use othello_core::{Book, Books, Choice, EngineSpec, Exporter, Options, Plugin, PluginKind};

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
        self.naming_choice(self.default_spec().ok().as_ref())
    }

    fn naming_choice(&self, spec: Option<&EngineSpec>) -> Result<Option<Choice>> {
        let own = spec.and_then(|spec| spec.books().find(|book| book.name != values::NAME));
        let book =
            own.map_or_else(|| self.0.default_choice(PluginKind::Book), |it| Ok(Some(it.clone())))?;
        Ok(book.filter(|book| book.name != values::NAME))
    }

    /// The book of values that learns, with the options that `spec` gives it, or else the config.
    pub fn values_choice(&self, spec: Option<&EngineSpec>) -> Result<Choice> {
        let own = spec.and_then(|spec| spec.books().find(|book| book.name == values::NAME));
        let configured = || self.0.choice(self.registry().find(PluginKind::Book, values::NAME)?);
        own.map_or_else(configured, |book| Ok(book.clone()))
    }

    /// The names and the values of this game's openings: the default engine's books, with the game's
    /// own for what those lack.
    pub fn book(&self) -> Result<Arc<dyn Book>> {
        let spec = self.default_spec().ok();
        self.open_books(spec.as_ref(), Some(self.values_choice(spec.as_ref())?))
    }

    /// The books of `spec`, with the game's own for names if it has no other.
    pub fn book_of(&self, spec: &EngineSpec) -> Result<Arc<dyn Book>> {
        self.of_engine(spec)?.open_books(Some(spec), None)
    }

    fn open_books(&self, spec: Option<&EngineSpec>, last: Option<Choice>) -> Result<Arc<dyn Book>> {
        let mut choices: Vec<Choice> = spec.iter().flat_map(|it| it.books()).cloned().collect();
        for choice in self.naming_choice(spec)?.into_iter().chain(last) {
            choices.extend((!choices.contains(&choice)).then_some(choice));
        }
        let open = |it: &Choice| Ok((format!("book `{}`", it.name), self.open_book(it)?));
        Ok(Arc::new(Books(choices.iter().map(open).collect::<Result<_>>()?)))
    }

    /// The host that has a book's plugin. The default engine's may come from its library.
    pub fn of_book(&self, choice: &Choice) -> Result<Self> {
        let owner = self.default_spec().ok().filter(|spec| spec.books().any(|it| it == choice));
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
