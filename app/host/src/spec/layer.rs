//! Applying the `key = value` pairs of one config file, or of one SPEC, to an engine.

use othello_core::{
    EngineSpec, Error, EvaluatorUse, OptionSpec, OptionType, Plugin, PluginKind, Value,
};

use super::Scope;
use crate::config::{self, LIBRARY, NEXT_BOOK, Setting, engine_key, engine_keys, layer_limits};
use crate::{Result, bail, invalid};

const PARTS: [(&str, PluginKind); 4] = [
    ("searcher", PluginKind::Searcher),
    ("evaluator", PluginKind::Evaluator),
    ("book", PluginKind::Book),
    (NEXT_BOOK, PluginKind::Book),
];

const NONE: [&str; 4] = ["none", "false", "off", "no"];

/// One `key = value`.
#[derive(Clone, Copy)]
pub(super) enum Pair<'a> {
    Typed(&'a str, &'a str),
    /// A setting in an `[engines.NAME]` table.
    Stored(&'a Setting),
}

impl Pair<'_> {
    pub(super) fn key(&self) -> String {
        match self {
            Self::Typed(key, _) => (*key).to_owned(),
            Self::Stored(setting) => setting.key()[2..].join("."),
        }
    }

    /// The value of an engine's own key, as it would be typed.
    fn text(&self, option: &OptionSpec) -> Result<String> {
        match self {
            Self::Typed(_, text) => Ok(text.trim().to_owned()),
            Self::Stored(setting) => match setting.value()? {
                Value::Text(_) if option.takes != OptionType::Text => {
                    Err(setting.refusal(&format!("{}, with no quotes", option.takes)))
                }
                value => Ok(value.to_string()),
            },
        }
    }

    fn blame(&self, cause: crate::Error) -> crate::Error {
        match self {
            Self::Typed(..) => cause,
            Self::Stored(setting) => setting.error(cause),
        }
    }
}

/// Applies `pairs` over what `spec` had from the layers below. Its library is loaded already.
pub(super) fn apply(scope: &Scope, spec: &mut EngineSpec, pairs: &[Pair<'_>]) -> Result<()> {
    // The plugins come first, since they decide which other keys there are.
    let mut pairs: Vec<&Pair<'_>> = pairs.iter().filter(|pair| pair.key() != LIBRARY).collect();
    let rank = |pair: &Pair<'_>| PARTS.iter().position(|part| part.0 == pair.key());
    pairs.sort_by_key(|pair| rank(pair).unwrap_or(PARTS.len()));
    let (plugins, others) = pairs.split_at(pairs.partition_point(|pair| rank(pair).is_some()));

    let name = |spec: &EngineSpec| spec.book.as_ref().map(|book| book.name.clone());
    let earlier_book = name(spec);
    plugins.iter().try_for_each(|pair| set(scope, spec, pair))?;
    // Whoever swaps the book means that one alone.
    let is_swapped = name(spec).is_some_and(|new| earlier_book.is_some_and(|old| old != new));
    if is_swapped && plugins.iter().all(|pair| pair.key() != NEXT_BOOK) {
        spec.next_book = None;
    }
    supply_evaluator(scope, spec)?;
    let under = std::mem::take(&mut spec.limits);
    others.iter().try_for_each(|pair| set(scope, spec, pair))?;
    spec.limits = layer_limits(under, spec.limits);
    Ok(())
}

/// Gives a searcher that needs an evaluator, and has none, the game's default.
pub(super) fn supply_evaluator(scope: &Scope, spec: &mut EngineSpec) -> Result<()> {
    if spec.evaluator.is_none() && evaluator_use(scope, spec)? == EvaluatorUse::Required {
        spec.evaluator = scope.default_choice(PluginKind::Evaluator)?;
    }
    Ok(())
}

pub(super) fn evaluator_use(scope: &Scope, spec: &EngineSpec) -> Result<EvaluatorUse> {
    Ok(scope.registry.find(PluginKind::Searcher, &spec.searcher.name)?.evaluator_use)
}

pub(super) fn set(scope: &Scope, spec: &mut EngineSpec, pair: &Pair<'_>) -> Result<()> {
    let key = pair.key();
    if let Some(option) = engine_key(&key) {
        let text = pair.text(option)?;
        let result = match PARTS.iter().find(|part| part.0 == key) {
            Some((NEXT_BOOK, _)) => set_next_book(scope, spec, &text),
            Some(&(_, kind)) => set_plugin(scope, spec, kind, &text),
            None => config::set_key(spec, &key, &text),
        };
        return result.map_err(|cause| pair.blame(cause));
    }
    let (plugin, option) = match (plugin_option(scope, spec, &key), pair) {
        (Ok(found), _) => found,
        (Err(cause), Pair::Typed(..)) => return Err(cause),
        // A file may keep the options of a plugin that it has swapped out.
        (Err(cause), Pair::Stored(setting)) => match setting.key()[2..] {
            [plugin, _] => return super::check::plugin_option(scope, plugin, setting, 2),
            _ => return Err(setting.key_error(2, cause)),
        },
    };
    let choice =
        spec.choices_mut().find(|it| Some(it.0) == plugin.kind() && it.1.name == plugin.name);
    let (_, choice) = choice.ok_or_else(|| invalid!("the engine has no {plugin}"))?;
    match *pair {
        Pair::Typed(key, text) => scope.spec_file.give((plugin, option), (key, text), choice),
        Pair::Stored(setting) => setting.give(plugin, option, choice),
    }
}

fn set_plugin(scope: &Scope, spec: &mut EngineSpec, kind: PluginKind, name: &str) -> Result<()> {
    if spec.choices().find(|it| it.0 == kind).is_some_and(|(_, choice)| choice.name == name) {
        return Ok(());
    }
    let next_book = spec.next_book.clone().filter(|it| kind == PluginKind::Book && it.name == name);
    let choice = match name {
        _ if next_book.is_some() => next_book,
        _ if NONE.contains(&name) && kind != PluginKind::Searcher => None,
        "auto" if kind == PluginKind::Evaluator => None,
        "true" | "on" | "yes" if kind == PluginKind::Book => scope.default_choice(kind)?,
        _ => Some(scope.choice(scope.registry.find(kind, name)?)?),
    };
    match (kind, choice) {
        (PluginKind::Searcher, Some(searcher)) => spec.searcher = searcher,
        (PluginKind::Evaluator, Some(_)) if evaluator_use(scope, spec)? == EvaluatorUse::Never => {
            bail!("searcher `{}` takes no evaluator", spec.searcher.name)
        }
        (PluginKind::Evaluator, evaluator) => spec.evaluator = evaluator,
        (_, book) => spec.book = book,
    }
    // A searcher that can do without an evaluator inherits none.
    if kind == PluginKind::Searcher && evaluator_use(scope, spec)? != EvaluatorUse::Required {
        spec.evaluator = None;
    }
    Ok(())
}

fn set_next_book(scope: &Scope, spec: &mut EngineSpec, name: &str) -> Result<()> {
    if NONE.contains(&name) {
        spec.next_book = None;
    } else if spec.next_book.as_ref().is_none_or(|book| book.name != name) {
        spec.next_book = Some(scope.choice(scope.registry.find(PluginKind::Book, name)?)?);
    }
    Ok(())
}

/// The option behind `key` or `plugin.key`, and the plugin that has it.
pub(super) fn plugin_option<'a>(
    scope: &'a Scope,
    spec: &EngineSpec,
    key: &str,
) -> Result<(&'a Plugin, &'a OptionSpec)> {
    let mut options = Vec::new();
    for (kind, choice) in spec.choices() {
        let plugin = scope.registry.find(kind, &choice.name)?;
        let declared = plugin.options.iter();
        options.extend(declared.map(|it| (format!("{}.{}", choice.name, it.name), plugin, it)));
    }
    let mut matches: Vec<_> =
        options.iter().filter(|(full, _, option)| full == key || option.name == key).collect();
    // A bare key that the next book shares with another plugin is the other's.
    if matches.len() > 1 {
        let next_book = spec.books().nth(1).map(|book| (Some(PluginKind::Book), &book.name));
        matches.retain(|(_, plugin, _)| next_book != Some((plugin.kind(), &plugin.name)));
    }
    match matches[..] {
        [&(_, plugin, option)] => Ok((plugin, option)),
        [(first, ..), (second, ..), ..] => bail!("`{key}` is ambiguous: write {first} or {second}"),
        [] if key.contains('.') => {
            Err(Error::unknown("key", key, options.iter().map(|it| it.0.as_str())).into())
        }
        [] => {
            let valid = engine_keys().iter().chain(options.iter().map(|it| it.2));
            Err(Error::unknown("key", key, valid.map(|option| option.name.as_str())).into())
        }
    }
}
