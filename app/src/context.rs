//! What every command starts from.

use std::path::Path;
use std::sync::{Arc, Mutex, PoisonError};

use anyhow::{Result, ensure};
use othello_core::{Book, Choice, Engine, EngineSpec, Game, PluginKind, Registry};

use crate::args::SetupArgs;
use crate::config::{self, Config};
use crate::isolation::{self, Libraries, Unloadable};
use crate::spec::SpecFile;
use crate::{output, spec};

/// The settings in force, the plugins that they load, and the chosen game.
#[derive(Clone)]
pub struct Context {
    pub config: Arc<Config>,
    /// A loaded plugin has no code here: [`isolation`] builds it.
    pub registry: Arc<Registry>,
    pub game: Game,
    pub libraries: Arc<Libraries>,
    /// The file, if any, that some of the command's SPECs come from.
    pub spec_file: Arc<SpecFile>,
    /// The MiB for the table of an engine whose settings give none.
    pub hash_mib: usize,
    /// Whether standard output takes only JSON objects, one a line.
    pub json: bool,
}

impl Context {
    pub fn load(args: &SetupArgs) -> Result<Self> {
        Self::of(Config::load(args.config.as_deref())?, args)
    }

    /// The context of `config`, whatever file `args` names.
    pub fn of(mut config: Config, args: &SetupArgs) -> Result<Self> {
        let paths = args.plugin.iter().cloned().chain(config.libraries()?);
        let (libraries, registry) = Libraries::open(paths)?;
        let lacks_libraries = config.drop_untrusted(&registry);
        let game = match &args.game {
            Some(name) => registry.game(name)?,
            None => config.game(&registry)?,
        };
        let (config, registry) = (Arc::new(config), Arc::new(registry));
        let (libraries, spec_file) = (Arc::new(libraries), Arc::default());
        let (hash_mib, json) = (EngineSpec::DEFAULT_HASH_MIB, args.json);
        let context = Self { config, registry, game, libraries, spec_file, hash_mib, json };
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

    /// The same, with the plugins of the library at `path` in place of their namesakes. This runs
    /// the library's code, so `path` must come from the user's command line or trusted files.
    pub fn with_library(&self, path: &Path) -> Result<Self> {
        let registry = isolation::overlay(&self.libraries.load(path)?.plugins, &self.registry)?;
        Ok(Self { registry: Arc::new(registry), ..self.clone() })
    }

    /// The context in which the plugins of `spec` are found. As `spec` may come from a stored game,
    /// its library must be one that the user has named.
    pub fn of_engine(&self, spec: &EngineSpec) -> Result<Self> {
        let Some(path) = &spec.library else { return Ok(self.clone()) };
        ensure!(
            self.libraries.loaded(path).is_some() || self.config.names_library(path),
            "{} is not loaded: name it with `library` in --engine or in your config file",
            output::path_text(path)
        );
        self.with_library(path)
    }

    /// The plugins that `spec` can be made of, for lists and forms.
    pub fn plugins_of(&self, spec: &EngineSpec) -> Arc<Registry> {
        self.of_engine(spec).map_or_else(|_| Arc::clone(&self.registry), |it| it.registry)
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
        names.into_iter().filter_map(|name| self.named_engine(name)).collect()
    }

    /// The engine that the config calls `name`, if it can play this game and its library loads.
    pub fn named_engine(&self, name: &str) -> Option<EngineSpec> {
        let warn = |cause: &anyhow::Error| {
            if cause.is::<Unloadable>() || cause.is::<spec::UnusedLibrary>() {
                output::warn(format_args!("{cause:#}"));
            }
        };
        self.spec(Some(name)).inspect_err(warn).ok()
    }

    /// Builds an engine, in a child process if it has a loaded plugin.
    pub fn engine(&self, spec: &EngineSpec) -> Result<Box<dyn Engine>> {
        isolation::engine(self, spec)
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

    /// The context in which a book is found. The default engine's may come from its library.
    pub fn of_book(&self, choice: &Choice) -> Result<Self> {
        let owner = self.spec(None).ok().filter(|spec| spec.book.as_ref() == Some(choice));
        owner.map_or_else(|| Ok(self.clone()), |spec| self.of_engine(&spec))
    }

    /// Opens a book, and warns of what had to be left out of it.
    pub fn open_book(&self, choice: &Choice) -> Result<Arc<dyn Book>> {
        let context = self.of_book(choice)?;
        let plugin = context.registry.find_for(PluginKind::Book, &choice.name, self.game)?;
        let book = isolation::book(&context, plugin, &choice.options)?;
        book.warnings().iter().for_each(output::warn);
        Ok(book)
    }
}
