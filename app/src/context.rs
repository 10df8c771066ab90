//! What every command starts from.

use std::path::PathBuf;
use std::sync::{Arc, Mutex, PoisonError};

use anyhow::Result;
use othello_core::{Book, Choice, Engine, EngineSpec, Game, PluginKind, Registry};

use crate::args::SetupArgs;
use crate::config::{self, Config};
use crate::{output, spec};

/// The settings in force, the plugins that they load, and the chosen game.
#[derive(Clone)]
pub struct Context {
    pub config: Arc<Config>,
    pub registry: Arc<Registry>,
    pub game: Game,
    /// The shared libraries whose plugins are in the registry.
    pub libraries: Vec<PathBuf>,
    /// Whether standard output takes only JSON objects, one a line.
    pub json: bool,
}

impl Context {
    pub fn load(args: &SetupArgs) -> Result<Self> {
        Self::of(Config::load(args.config.as_deref())?, args)
    }

    /// The context of `config`, whatever file `args` names.
    pub fn of(mut config: Config, args: &SetupArgs) -> Result<Self> {
        let mut registry = othello_builtin::registry()?;
        let mut libraries: Vec<PathBuf> = Vec::new();
        for library in args.plugin.iter().cloned().chain(config.libraries()?) {
            if !libraries.iter().any(|loaded| config::is_same_file(loaded, &library)) {
                tracing::debug!(?library, "loading plugins");
                othello_loader::load_into(&mut registry, &library)?;
                libraries.push(library);
            }
        }
        let lacks_libraries = config.drop_untrusted(&registry);
        let game = match &args.game {
            Some(name) => registry.game(name)?,
            None => config.game(&registry)?,
        };
        let (config, registry) = (Arc::new(config), Arc::new(registry));
        let context = Self { config, registry, game, libraries, json: args.json };
        // Without its libraries a sound file may name unknown plugins. They fail only when used.
        if !lacks_libraries {
            config::check_names(&context)?;
        }
        Ok(context)
    }

    /// The same settings and plugins for another game.
    pub fn with_game(&self, game: Game) -> Self {
        Self { game, ..self.clone() }
    }

    /// Whether `other` has the same game and the same build of every plugin.
    pub fn has_plugins_of(&self, other: &Self) -> bool {
        self.game == other.game && Arc::ptr_eq(&self.registry, &other.registry)
    }

    /// The engine that a SPEC describes, or the default one.
    pub fn spec(&self, text: Option<&str>) -> Result<EngineSpec> {
        spec::parse(self, text.map_or_else(|| self.config.default_engine(self.game), Ok)?)
    }

    /// The engines that the config names and that can play this game, the default first.
    pub fn named_engines(&self) -> Vec<EngineSpec> {
        let default = self.config.default_engine(self.game).ok();
        let mut names = self.config.engine_names();
        names.sort_by_key(|&name| Some(name) != default);
        names.into_iter().filter_map(|name| self.spec(Some(name)).ok()).collect()
    }

    /// Builds an engine in this process.
    pub fn engine(&self, spec: &EngineSpec) -> Result<Box<dyn Engine>> {
        let mut spec = spec.clone();
        spec.threads = spec::threads(&spec);
        tracing::debug!(?spec, game = %self.game, "building an engine");
        let engine = self.registry.engine(self.game, &spec)?;
        self.warn_of_book(spec.book.as_ref());
        Ok(engine)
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
                output::warn(format_args!("{cause:#}"));
            }
        }
    }

    /// The game's default plugin of one kind, with its configured options.
    pub fn default_choice(&self, kind: PluginKind) -> Result<Option<Choice>> {
        self.registry.default_for(kind, self.game).map(|it| self.config.choice(it)).transpose()
    }

    /// The book that names this game's openings: the default engine's, or else the game's own.
    pub fn book_choice(&self) -> Result<Option<Choice>> {
        let own = self.spec(None).ok().and_then(|spec| spec.book);
        own.map_or_else(|| self.default_choice(PluginKind::Book), |book| Ok(Some(book)))
    }

    /// That book, opened.
    pub fn book(&self) -> Result<Option<Arc<dyn Book>>> {
        self.book_choice()?.map(|choice| self.open_book(&choice)).transpose()
    }

    /// Opens a book, and warns of what had to be left out of it.
    pub fn open_book(&self, choice: &Choice) -> Result<Arc<dyn Book>> {
        let plugin = self.registry.find_for(PluginKind::Book, &choice.name, self.game)?;
        let book = crate::isolation::book(plugin, self.game, &choice.options)?;
        book.warnings().iter().for_each(output::warn);
        Ok(book)
    }
}
