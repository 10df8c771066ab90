//! What every command starts from.

use std::path::PathBuf;
use std::sync::Arc;

use anyhow::Result;
use othello_core::{Book, Engine, EngineSpec, Game, Options, PluginKind, Registry};

use crate::cli::args::SetupArgs;
use crate::config::Config;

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
        let mut registry = othello_builtin::registry()?;
        for library in &args.plugin {
            othello_loader::load_into(&mut registry, library)?;
        }
        let game = registry.game(args.game.as_deref().unwrap_or("othello"))?;
        let (config, libraries) = (Arc::default(), args.plugin.clone());
        Ok(Self { config, registry: Arc::new(registry), game, libraries, json: args.json })
    }

    /// The same settings and plugins for another game.
    pub fn with_game(&self, game: Game) -> Self {
        Self { game, ..self.clone() }
    }

    /// The engine that a SPEC describes, or the default one.
    pub fn spec(&self, text: Option<&str>) -> Result<EngineSpec> {
        crate::spec::parse(self, text.unwrap_or("negascout"))
    }

    /// The engines that the config names and that can play this game, the default first.
    pub fn named_engines(&self) -> Vec<EngineSpec> {
        self.spec(None).into_iter().collect()
    }

    /// Builds an engine in this process.
    pub fn engine(&self, spec: &EngineSpec) -> Result<Box<dyn Engine>> {
        Ok(self.registry.engine(self.game, spec)?)
    }

    /// The book that names this game's openings.
    pub fn book(&self) -> Result<Option<Arc<dyn Book>>> {
        let plugin = self.registry.default_for(PluginKind::Book, self.game);
        Ok(plugin.map(|plugin| plugin.build_book(self.game, &Options::default())).transpose()?)
    }
}
