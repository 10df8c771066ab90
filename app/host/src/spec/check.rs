//! Checks every name in the user's config files against the plugins.

use std::path::PathBuf;

use othello_core::{Error, PluginKind};

use super::Scope;
use crate::Result;
use crate::config::{Setting, Source, is_engine_library};

/// Checks every game, engine, plugin and option that the user's files name.
pub fn check_names(scope: &Scope) -> Result<()> {
    let Scope { config, registry, .. } = scope;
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
            ["options", plugin, _] => plugin_option(scope, plugin, setting, 1)?,
            _ => {}
        }
    }
    for name in engines {
        let settings = config.engine_layers(name).concat();
        // An engine's own library is loaded, and the engine checked, only once it is asked for.
        if settings.iter().any(is_users) && !settings.iter().any(|it| is_engine_library(it)) {
            // Which options an engine has can depend on the game, by its default evaluator.
            let in_game = |game| super::named(&scope.with_game(game), name);
            if !registry.games().any(|game| in_game(game).is_ok()) {
                in_game(scope.game)?;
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
pub(super) fn plugin_option(
    scope: &Scope,
    name: &str,
    setting: &Setting,
    part: usize,
) -> Result<()> {
    let check = |scope: &Scope| declared_option(scope, name, setting, part);
    // It may be for the build in some engine's own library, or in one that does not load today.
    let may_fit =
        |path: PathBuf| scope.with_library(&path).ok().is_none_or(|it| check(&it).is_ok());
    check(scope)
        .or_else(|cause| scope.config.engine_libraries().any(may_fit).then_some(()).ok_or(cause))
}

fn declared_option(scope: &Scope, name: &str, setting: &Setting, part: usize) -> Result<()> {
    let plugins = || scope.registry.configurable();
    // Plugins of different kinds may share a name.
    let namesakes = plugins().filter(|plugin| plugin.name == name);
    match namesakes.map(|plugin| plugin.find_option(setting.name())).max_by_key(Result::is_ok) {
        Some(Ok(option)) => setting.read(option).map(drop),
        Some(Err(cause)) => Err(setting.key_error(usize::MAX, cause)),
        None => {
            let valid = plugins().filter(|it| !it.options.is_empty()).map(|it| &*it.name);
            Err(setting.key_error(part, Error::unknown("plugin", name, valid)))
        }
    }
}
