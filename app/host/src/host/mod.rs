//! The settings, the plugins and the game, and the engines that are made from them.

mod books;
mod engines;
mod settings;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use othello_core::{Engine, EngineSpec, Game, Registry};

use crate::Result;
use crate::config::Config;
use crate::isolation::{self, Libraries};
use crate::spec::{self, Scope, SpecFile};

/// What a [`Host`] loads. The default is what the program loads when it is given no flags.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct HostOptions {
    /// The config file, in place of the user's own and the working folder's.
    pub config: Option<PathBuf>,
    /// Shared libraries of plugins. They need [`enable_isolation`](crate::enable_isolation).
    pub libraries: Vec<PathBuf>,
    /// The game, in place of the config's.
    pub game: Option<String>,
}

/// The settings in force, the plugins that they load, and the chosen game. It is cheap to clone.
#[derive(Clone)]
pub struct Host(Scope);

impl Host {
    /// A host for Othello with the built-in settings and plugins. It reads no file.
    ///
    /// # Errors
    /// If a plugin that the program links is faulty.
    pub fn built_in() -> Result<Self> {
        Self::of(Config::default(), Vec::new(), None)
    }

    /// Reads the config files and loads the plugin libraries.
    ///
    /// # Errors
    /// Names the file, the line and the mistake, or the library that does not load.
    pub fn load(options: &HostOptions) -> Result<Self> {
        Self::with_config(Config::load(options.config.as_deref())?, options)
    }

    /// The game that engines and files are for.
    pub fn game(&self) -> Game {
        self.0.game
    }

    /// The same settings and plugins for another of the [`registry`](Self::registry)'s games.
    #[must_use]
    pub fn with_game(&self, game: Game) -> Self {
        Self(self.0.with_game(game))
    }

    /// Every plugin. Those of a library can be built only through the host.
    pub fn registry(&self) -> &Registry {
        &self.0.registry
    }

    /// Reads a SPEC: a named engine or `SEARCHER[+EVALUATOR]`, then any `,key=value`. The result's
    /// `threads` is 0 unless a count was given, and [`engine`](Self::engine) then chooses one.
    ///
    /// # Errors
    /// If a name, a key or a value is unknown or unfit for the game, or its library does not load.
    pub fn spec(&self, text: &str) -> Result<EngineSpec> {
        spec::parse(&self.0, text)
    }

    /// Builds an engine, in a child process if it has a loaded plugin.
    ///
    /// # Errors
    /// If a plugin refuses its options or cannot start.
    pub fn engine(&self, spec: &EngineSpec) -> Result<Box<dyn Engine>> {
        let (Scope { libraries, registry, game, .. }, mut settled) =
            (self.0.of_engine(spec)?, spec.clone());
        settled.threads = self.threads(spec);
        let engine = isolation::engine(&libraries, &registry, game, settled)?;
        let host = self.of_engine(spec)?;
        spec.books().for_each(|book| host.warn_of_book(Some(book)));
        Ok(engine)
    }
}

#[doc(hidden)]
impl Host {
    /// The host of `config`, whatever file `options` names.
    pub fn with_config(config: Config, options: &HostOptions) -> Result<Self> {
        let paths = [options.libraries.clone(), config.libraries()?].concat();
        Self::of(config, paths, options.game.as_deref())
    }

    fn of(mut config: Config, libraries: Vec<PathBuf>, game: Option<&str>) -> Result<Self> {
        let (libraries, registry) = Libraries::open(libraries)?;
        let lacks_libraries = config.drop_untrusted(&registry);
        let host = Self(Scope {
            game: match game {
                Some(name) => registry.game(name)?,
                None => config.game(&registry)?,
            },
            config: Arc::new(config),
            registry: Arc::new(registry),
            libraries: Arc::new(libraries),
            spec_file: Arc::default(),
            hash_mib: EngineSpec::DEFAULT_HASH_MIB,
            is_public: false,
        });
        // Without its libraries a sound file may name unknown plugins. They fail only when used.
        if !lacks_libraries {
            host.check_names()?;
        }
        Ok(host)
    }

    /// Checks every game, engine, plugin and option that the user's files name.
    pub fn check_names(&self) -> Result<()> {
        spec::check_names(&self.0)
    }

    pub fn config(&self) -> &Config {
        &self.0.config
    }

    pub fn libraries(&self) -> &Libraries {
        &self.0.libraries
    }

    pub fn spec_file(&self) -> &SpecFile {
        &self.0.spec_file
    }

    /// The same, for SPECs of which some come from a file.
    pub fn with_spec_file(&self, file: SpecFile) -> Self {
        Self(Scope { spec_file: Arc::new(file), ..self.0.clone() })
    }

    /// The same, with so many MiB for the table of an engine whose settings give none.
    pub fn with_hash(&self, hash_mib: usize) -> Self {
        Self(Scope { hash_mib, ..self.0.clone() })
    }

    /// The same without the user's own books: for other people, or for a run that must repeat. A
    /// SPEC may still name one.
    pub fn public(&self) -> Self {
        Self(Scope { is_public: true, ..self.0.clone() })
    }

    /// The same plugins under other settings, whose libraries are not loaded.
    pub fn with_settings(&self, config: Config) -> Self {
        Self(Scope { config: Arc::new(config), ..self.0.clone() })
    }

    /// The same, with these plugins in place of all others.
    pub fn with_registry(&self, registry: Registry) -> Self {
        Self(Scope { registry: Arc::new(registry), ..self.0.clone() })
    }

    /// The same, with the plugins of the library at `path` in place of their namesakes. This runs
    /// the library's code, so `path` must come from the user's command line or trusted files.
    pub fn with_library(&self, path: &Path) -> Result<Self> {
        self.0.with_library(path).map(Self)
    }

    /// The same, with the plugins that an engine would get from `library=text`.
    pub fn with_library_key(&self, text: &str) -> Result<Self> {
        spec::with_library(&self.0, text).map(Self)
    }

    /// The same, with the plugins of every library as it is now built.
    pub fn reload(&self) -> Result<Self> {
        let (libraries, registry) = self.libraries().reopen()?;
        Ok(Self(Scope { libraries: Arc::new(libraries), ..self.with_registry(registry).0 }))
    }

    /// The host that has the plugins of `spec`.
    pub fn of_engine(&self, spec: &EngineSpec) -> Result<Self> {
        self.0.of_engine(spec).map(Self)
    }

    /// The plugins that `spec` can be made of, for lists and forms.
    pub fn plugins_of(&self, spec: &EngineSpec) -> Arc<Registry> {
        self.0.of_engine(spec).map_or_else(|_| Arc::clone(&self.0.registry), |it| it.registry)
    }

    /// Whether `other` has the same game and the same build of every plugin.
    pub fn has_plugins_of(&self, other: &Self) -> bool {
        self.game() == other.game() && Arc::ptr_eq(&self.0.registry, &other.0.registry)
    }
}
