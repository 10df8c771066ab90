//! What the names in a SPEC mean.

use std::path::Path;
use std::sync::Arc;

use othello_core::text::path_text;
use othello_core::{Choice, EngineSpec, Game, Plugin, PluginKind, Registry, Role, Value};

use super::SpecFile;
use crate::config::Config;
use crate::isolation::{self, Libraries};
use crate::{Result, ensure};

/// The settings and plugins in which a SPEC is read, and the game that it is for.
#[derive(Clone)]
pub struct Scope {
    pub config: Arc<Config>,
    /// A loaded plugin has no code here: [`isolation`] builds it.
    pub registry: Arc<Registry>,
    pub libraries: Arc<Libraries>,
    pub game: Game,
    /// The file, if any, that some of the SPECs come from.
    pub spec_file: Arc<SpecFile>,
    /// The MiB for the table of an engine whose settings give none.
    pub hash_mib: usize,
    /// Whether books do without what the user has taught them.
    pub is_public: bool,
}

impl Scope {
    pub fn with_game(&self, game: Game) -> Self {
        Self { game, ..self.clone() }
    }

    /// The same, with the plugins of the library at `path` in place of their namesakes. This runs
    /// the library's code, so `path` must come from the user's command line or trusted files.
    pub fn with_library(&self, path: &Path) -> Result<Self> {
        let registry = isolation::overlay(&self.libraries.load(path)?.plugins, &self.registry)?;
        Ok(Self { registry: Arc::new(registry), ..self.clone() })
    }

    /// The scope in which the plugins of `spec` are found. As `spec` may come from a stored game,
    /// its library must be one that the user has named.
    pub fn of_engine(&self, spec: &EngineSpec) -> Result<Self> {
        let Some(path) = &spec.library else { return Ok(self.clone()) };
        ensure!(
            self.libraries.loaded(path).is_some() || self.config.names_library(path),
            "{} is not loaded: name it with `library` in --engine or in your config file",
            path_text(path)
        );
        self.with_library(path)
    }

    /// The game's default plugin of one kind, with its configured options.
    pub fn default_choice(&self, kind: PluginKind) -> Result<Option<Choice>> {
        self.registry.default_for(kind, self.game).map(|it| self.choice(it)).transpose()
    }

    /// `plugin` with its configured options. A book that learns gets a file for this game.
    pub fn choice(&self, plugin: &Plugin) -> Result<Choice> {
        let mut choice = self.config.choice(plugin)?;
        if let Some(own) = plugin.option_for(Role::OwnBook) {
            let usual =
                self.config.book_folder.as_ref().map(|it| it.join(format!("{}.book", self.game)));
            let usual = usual.and_then(|it| Some(Value::Text(it.to_str()?.to_owned())));
            match choice.options.get(&own.name).cloned().or(usual) {
                Some(_) if self.is_public => choice.options.set(&own.name, own.default.clone()),
                Some(file) => choice.options.set(&own.name, file),
                None => {}
            }
        }
        Ok(choice)
    }
}
