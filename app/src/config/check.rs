//! Finding the mistakes in a config file.

use std::path::PathBuf;

use anyhow::Result;
use othello_core::{Error, PluginKind, Value, version};

use super::trust::is_engine_library;
use super::{Setting, Source};
use crate::context::Context;
use crate::spec;

const VERSION: u32 = 1;

const KEYS: [&str; 10] = [
    "version",
    "game",
    "default_engine",
    "default_engines",
    "exporters",
    "log_folder",
    "libraries",
    "engines",
    "options",
    "tui",
];

/// Refuses a file of a newer format, before anything else in it can be misread.
pub fn version(settings: &[Setting]) -> Result<()> {
    let Some(setting) = settings.iter().find(|it| it.key() == ["version"]) else { return Ok(()) };
    match *setting.value()? {
        Value::Int(found) => version::check(found, VERSION).map_err(|cause| setting.error(cause)),
        _ => Err(setting.refusal(&format!("{VERSION}, with no quotes"))),
    }
}

/// Checks all that can be known of a setting before the plugins are loaded.
pub fn shape(setting: &Setting) -> Result<()> {
    let is_name_mark = |c: char| c.is_alphanumeric() || matches!(c, '-' | '_' | '.' | ' ');
    let misplaced = |form: &str| Err(setting.key_error(usize::MAX, format!("expected {form}")));
    match setting.key()[..] {
        ["game" | "default_engine" | "log_folder"] | ["default_engines", _] => {
            setting.text().map(drop)
        }
        ["exporters" | "libraries"] => {
            setting.list()?.iter().try_for_each(|item| item.text().map(drop))
        }
        ["engines", name, _, ..] if name.trim().is_empty() || !name.chars().all(is_name_mark) => {
            Err(setting.key_error(1, "an engine's name is made of letters, digits, - and _"))
        }
        ["engines", _, spec::LIBRARY] => setting.text().map(drop),
        ["version"] | ["tui", _] | ["engines", _, _, ..] | ["options", _, _] => Ok(()),
        ["engines", ..] => misplaced("an [engines.NAME] table of keys"),
        ["options", ..] => misplaced("an [options.PLUGIN] table of keys"),
        ["default_engines", ..] => misplaced("default_engines.GAME = \"NAME\""),
        ["tui", ..] => misplaced("a [tui] table of keys"),
        [name, ..] if KEYS.contains(&name) => misplaced(&format!("`{name} = ...`, not a table")),
        _ => Err(setting.key_error(0, unknown_key(setting.key()[0]))),
    }
}

/// An engine's key may have strayed to the top of the file, misspelt or not.
fn unknown_key(name: &str) -> String {
    let engine_keys = spec::engine_keys().iter().map(|option| option.name.as_str());
    let is_near = |key: &&str| strsim::damerau_levenshtein(key, name) <= key.len() / 4;
    match engine_keys.into_iter().find(is_near) {
        Some(key) if key == name => format!("`{key}` belongs under [engines.default]"),
        Some(key) => {
            format!("unknown key `{name}`; did you mean `{key}`, under [engines.default]?")
        }
        None => Error::unknown("key", name, KEYS).to_string(),
    }
}

/// Checks every game, engine, plugin and option that the user's files name.
pub fn check_names(context: &Context) -> Result<()> {
    let Context { config, registry, .. } = context;
    config.game(registry)?;
    let engines = config.engine_names();
    let is_users = |setting: &&Setting| setting.file.source != Source::BuiltIn;
    for setting in config.settings().iter().filter(is_users) {
        match setting.key()[..] {
            ["default_engine"] | ["tui", "analyst"] => engine_name(setting, &engines)?,
            ["default_engines", game] => {
                registry.game(game).map_err(|cause| setting.key_error(1, cause))?;
                engine_name(setting, &engines)?;
            }
            ["exporters"] => {
                for item in setting.list()? {
                    let found = registry.find(PluginKind::Exporter, item.text()?);
                    found.map_err(|cause| item.error(cause))?;
                }
            }
            ["options", plugin, _] => plugin_option(context, plugin, setting, 1)?,
            _ => {}
        }
    }
    for name in engines {
        let settings = config.engine_layers(name).concat();
        // An engine's own library is loaded, and the engine checked, only once it is asked for.
        if settings.iter().any(is_users) && !settings.iter().any(|it| is_engine_library(it)) {
            // Which options an engine has can depend on the game, by its default evaluator.
            let in_game = |game| spec::named(&context.with_game(game), name);
            if !registry.games().any(|game| in_game(game).is_ok()) {
                in_game(context.game)?;
            }
        }
    }
    Ok(())
}

fn engine_name(setting: &Setting, engines: &[&str]) -> Result<()> {
    let name = setting.text()?;
    if engines.contains(&name) {
        return Ok(());
    }
    Err(setting.error(Error::unknown("engine", name, engines.iter().copied())))
}

/// Checks an option of the plugin called `name`, which is this `part` of the setting's key.
pub fn plugin_option(context: &Context, name: &str, setting: &Setting, part: usize) -> Result<()> {
    let check = |context: &Context| declared_option(context, name, setting, part);
    // It may be for the build in some engine's own library, or in one that does not load today.
    let may_fit =
        |path: PathBuf| context.with_library(&path).ok().is_none_or(|it| check(&it).is_ok());
    check(context)
        .or_else(|cause| context.config.engine_libraries().any(may_fit).then_some(()).ok_or(cause))
}

fn declared_option(context: &Context, name: &str, setting: &Setting, part: usize) -> Result<()> {
    let plugins = context.registry.plugins();
    // Plugins of different kinds may share a name.
    let namesakes = plugins.iter().filter(|plugin| plugin.name == name);
    match namesakes.map(|plugin| plugin.find_option(setting.name())).max_by_key(Result::is_ok) {
        Some(Ok(option)) => setting.read(option).map(drop),
        Some(Err(cause)) => Err(setting.key_error(usize::MAX, cause)),
        None => {
            let valid = plugins.iter().filter(|it| !it.options.is_empty()).map(|it| &*it.name);
            Err(setting.key_error(part, Error::unknown("plugin", name, valid)))
        }
    }
}
