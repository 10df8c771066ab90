//! config.toml: the user's files, layered over the built-in one.

mod check;
mod file;
mod keys;
mod parsers;
mod settings;
mod trust;
mod tui;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use etcetera::BaseStrategy;
use othello_core::{Choice, Game, OptionType, Plugin, Registry, Value};
use same_file::is_same_file;

pub use self::file::{DEFAULTS, File, Setting, Source, runs_program, toml_text};
pub use self::keys::{LIBRARY, NEXT_BOOK, engine_keys, layer_limits, parse_clock, parse_key};
pub(crate) use self::keys::{engine_key, set_key};
pub use self::parsers::{key, simd_level, within};
use self::settings::Settings;
pub(crate) use self::trust::is_engine_library;
pub use self::tui::{Switch, ThemeName, TuiSettings};
use crate::{Context as _, Result};

pub const FILE_NAME: &str = "config.toml";

/// The folder of the user's own config.toml and plugins/.
pub fn user_folder() -> Option<PathBuf> {
    Some(etcetera::choose_base_strategy().ok()?.config_dir().join("othello"))
}

/// The settings in force.
#[derive(Clone, Debug)]
pub struct Config {
    pub tui: TuiSettings,
    /// Where game logs and the TUI's diagnostics go.
    pub log_folder: PathBuf,
    /// Where the user's own books are, unless these are the built-in settings alone.
    pub book_folder: Option<PathBuf>,
    /// The files that were read. Each overrides those before it.
    pub files: Vec<Arc<File>>,
    /// The settings of all those files, in the same order.
    settings: Settings,
}

impl Default for Config {
    fn default() -> Self {
        Self::of(vec![File::built_in()]).expect("the built-in settings are valid")
    }
}

impl Config {
    /// Reads the `named` file, or else the user's own and then the working folder's.
    pub fn load(named: Option<&Path>) -> Result<Self> {
        let mut files = vec![File::built_in()];
        if let Some(path) = named {
            files.push(File::read(path, Source::Trusted)?);
            return Self::of_user(files);
        }
        let own = user_folder().map(|folder| folder.join(FILE_NAME)).filter(|path| path.is_file());
        if let Some(path) = &own {
            files.push(File::read(path, Source::Trusted)?);
        }
        let found = Path::new(FILE_NAME);
        if found.is_file() && !own.is_some_and(|own| is_same_file(own, found).unwrap_or(false)) {
            files.push(File::read(found, Source::Found)?);
        }
        Self::of_user(files)
    }

    fn of_user(files: Vec<Arc<File>>) -> Result<Self> {
        let base = etcetera::choose_base_strategy().ok();
        let book_folder = base.map(|base| base.data_dir().join("othello").join("books"));
        Ok(Self { book_folder, ..Self::of(files)? })
    }

    fn of(files: Vec<Arc<File>>) -> Result<Self> {
        let (mut tui, mut log_folder) = (TuiSettings::default(), PathBuf::from("logs"));
        let mut all = Vec::new();
        for file in &files {
            tracing::debug!(target: "othello::config", file = file.name, "reading settings");
            let settings = file.settings()?;
            check::version(&settings)?;
            for setting in settings {
                check::shape(&setting)?;
                match setting.key()[..] {
                    ["log_folder"] => log_folder = setting.path()?,
                    ["tui", _] => tui.set(&setting)?,
                    _ => {}
                }
                all.push(setting);
            }
        }
        Ok(Self { tui, log_folder, book_folder: None, files, settings: Settings::new(all) })
    }

    /// Every setting, overridden or not, the weakest first.
    pub fn settings(&self) -> &[Setting] {
        self.settings.all()
    }

    /// The setting in force for `key`.
    pub fn get(&self, key: &[&str]) -> Option<&Setting> {
        self.settings.near(key).rfind(|setting| setting.key() == key)
    }

    /// The game to play when none is given.
    pub fn game(&self, registry: &Registry) -> Result<Game> {
        let setting = self.get(&["game"]).context("no game is set")?;
        registry.game(setting.text()?).map_err(|cause| setting.error(cause))
    }

    /// The name of the engine that plays `game` when none is given.
    pub fn default_engine(&self, game: Game) -> Result<&str> {
        let own = self.get(&["default_engines", game.name()]);
        own.or_else(|| self.get(&["default_engine"])).context("no default engine is set")?.text()
    }

    /// The names of the engines, in the order written.
    pub fn engine_names(&self) -> Vec<&str> {
        self.settings.engine_names().iter().map(String::as_str).collect()
    }

    /// What each file says of the engine called `name`, the weakest first.
    pub fn engine_layers(&self, name: &str) -> Vec<Vec<&Setting>> {
        let own: Vec<&Setting> = self.settings.near(&["engines", name]).collect();
        own.chunk_by(|a, b| Arc::ptr_eq(&a.file, &b.file)).map(<[_]>::to_vec).collect()
    }

    /// The names of the exporters that write each game.
    pub fn exporters(&self) -> Result<Vec<&str>> {
        self.get(&["exporters"])
            .map_or(Ok(&[][..]), Setting::list)?
            .iter()
            .map(Setting::text)
            .collect()
    }

    /// `plugin` with the options of its `[options.NAME]` table.
    pub fn choice(&self, plugin: &Plugin) -> Result<Choice> {
        let mut choice = Choice::new(&plugin.name);
        for setting in self.settings.near(&["options", &plugin.name]) {
            if let [_, _, key] = setting.key()[..]
                && let Ok(option) = plugin.find_option(key)
            {
                let value = setting.read(option)?;
                // The files that the defaults name are built in too, so they need not exist.
                let is_missing = option.takes == OptionType::Path
                    && matches!(&value, Value::Text(path) if !Path::new(path).exists());
                if !(is_missing && self.repeats_default(setting)) {
                    setting.give(plugin, option, &mut choice)?;
                }
            }
        }
        Ok(choice)
    }

    fn repeats_default(&self, setting: &Setting) -> bool {
        let mut defaults =
            self.settings.near(&setting.key()).filter(|it| it.file.source == Source::BuiltIn);
        defaults.any(|it| it.key() == setting.key() && it.to_string() == setting.to_string())
    }
}
