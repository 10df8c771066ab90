//! SPEC: a named engine or `SEARCHER[+EVALUATOR]`, then any `,key=value`.
//!
//! An engine is built in layers: each config file, then the SPEC, then the flags.

mod check;
mod layer;
mod library;
mod overrides;
mod paths;
mod scope;

use othello_core::text::printable;
use othello_core::{Choice, EngineSpec, Error, EvaluatorUse, OptionSpec, PluginKind, Value};

pub(crate) use self::check::check_names;
use self::layer::Pair;
use self::library::Given;
pub(crate) use self::library::with_library;
pub use self::overrides::Overrides;
pub use self::paths::{Pairs, SpecFile, written_command};
pub(crate) use self::scope::Scope;
use crate::config::{LIBRARY, NEXT_BOOK, Source, engine_key};
use crate::machine::{self, has_explicit_threads};
use crate::{Context as _, Result, ensure};

/// The engine that `text` describes, checked against the scope's game.
pub(crate) fn parse(scope: &Scope, text: &str) -> Result<EngineSpec> {
    build(scope, text.trim(), true).with_context(|| label(text))
}

/// What the searcher of a SPEC does with an evaluator, which the SPEC may be yet to get.
pub(crate) fn evaluator_use(scope: &Scope, text: &str) -> Result<EvaluatorUse> {
    let spec = build(scope, text.trim(), false).with_context(|| label(text))?;
    layer::evaluator_use(&scope.of_engine(&spec)?, &spec)
}

/// The name of the engine of `text`, even if that cannot be built.
pub fn name(text: &str) -> String {
    let named = split(text).into_iter().skip(1).rev().find_map(|part| {
        let (key, value) = part.split_once('=')?;
        (key.trim() == "name").then(|| value.trim().to_owned())
    });
    named.unwrap_or_else(|| text.trim().to_owned())
}

/// How a message names the engine of `text`.
pub fn label(text: &str) -> String {
    format!("engine `{}`", printable(text, 80))
}

fn build(scope: &Scope, text: &str, is_whole: bool) -> Result<EngineSpec> {
    let parts = split(text);
    let mut pairs = Vec::new();
    let mut head = parts[0].trim();
    if let Some((base, evaluator)) = head.split_once('+') {
        head = base.trim();
        pairs.push(Pair::Typed("evaluator", evaluator));
    }
    for part in parts[1..].iter().filter(|part| !part.trim().is_empty()) {
        let (key, value) = part.split_once('=').with_context(|| {
            format!("expected key=value, not `{}` (a value's comma is \\,)", printable(part, 40))
        })?;
        pairs.push(Pair::Typed(key.trim(), value));
    }

    let stored = scope.config.engine_layers(head).concat().into_iter().map(Pair::Stored);
    let library = Given::last(scope, &stored.chain(pairs.clone()).collect::<Vec<_>>())?;
    let scope = &library.load(scope)?;

    let engines = scope.config.engine_names();
    let mut spec = if engines.contains(&head) {
        let spec = named(scope, head)?;
        if library.setting.is_some() && !plays_every_game(scope, head)? {
            library.ensure_used(scope, &spec)?;
        }
        spec
    } else {
        let searchers = scope.registry.of_kind(PluginKind::Searcher).map(|it| it.name.as_str());
        let valid: Vec<&str> = engines.into_iter().chain(searchers).collect();
        if !valid.contains(&head) {
            ensure!(
                scope.registry.find(PluginKind::Evaluator, head).is_err(),
                "`{head}` is an evaluator: give it a searcher, as in `negascout+{head}`"
            );
            return Err(Error::unknown("engine or searcher", head, valid).into());
        }
        bare(scope, head)?
    };
    if text != head {
        text.clone_into(&mut spec.name);
    }
    layer::apply(scope, &mut spec, &pairs)?;
    for (kind, choice) in spec.choices_mut() {
        let plugin = scope.registry.find_for(kind, &choice.name, scope.game)?;
        paths::resolve_arguments(plugin, choice);
    }
    if is_whole && library.setting.is_none() {
        library.ensure_used(scope, &spec)?;
    }
    spec.library = library.path;
    Ok(spec)
}

/// Splits at each comma that no backslash escapes.
fn split(text: &str) -> Vec<String> {
    let mut parts: Vec<String> = Vec::new();
    for piece in text.split(',') {
        match parts.last_mut() {
            Some(part) if part.ends_with('\\') => {
                part.pop();
                part.extend([",", piece]);
            }
            _ => parts.push(piece.to_owned()),
        }
    }
    parts
}

fn bare(scope: &Scope, searcher: &str) -> Result<EngineSpec> {
    let mut spec = EngineSpec::new(searcher);
    spec.searcher = scope.config.choice(scope.registry.find(PluginKind::Searcher, searcher)?)?;
    (spec.threads, spec.hash_mib) = (machine::AUTOMATIC_THREADS, scope.hash_mib);
    Ok(spec)
}

/// The engine that the config calls `name`, in a scope that has the plugins of its library.
///
/// It plays without a book that is for another game. The default engine and the built-in ones
/// must play every game, so they also give up such an evaluator.
pub(crate) fn named(scope: &Scope, name: &str) -> Result<EngineSpec> {
    let Scope { config, registry, game, .. } = scope;
    let searcher = registry.default_for(PluginKind::Searcher, *game).context("no searcher")?;
    let mut spec = bare(scope, &searcher.name)?;
    name.clone_into(&mut spec.name);
    let layers = config.engine_layers(name);
    for settings in &layers {
        let pairs: Vec<Pair<'_>> = settings.iter().copied().map(Pair::Stored).collect();
        layer::apply(scope, &mut spec, &pairs)?;
    }

    let is_unfit = |kind, name: &str| registry.find_for(kind, name, *game).is_err();
    spec.next_book.take_if(|book| is_unfit(PluginKind::Book, &book.name));
    if spec.book.as_ref().is_some_and(|book| is_unfit(PluginKind::Book, &book.name)) {
        spec.book = spec.next_book.take();
    }
    if plays_every_game(scope, name)? {
        spec.evaluator.take_if(|evaluator| is_unfit(PluginKind::Evaluator, &evaluator.name));
        layer::supply_evaluator(scope, &mut spec)?;
    }
    Ok(spec)
}

fn plays_every_game(scope: &Scope, name: &str) -> Result<bool> {
    let settings = scope.config.engine_layers(name).concat();
    let is_built_in = settings.iter().any(|setting| setting.file.source == Source::BuiltIn);
    Ok(is_built_in || scope.config.default_engine(scope.game)? == name)
}

/// The declaration behind a key of a SPEC.
pub(crate) fn option(scope: &Scope, spec: &EngineSpec, key: &str) -> Result<OptionSpec> {
    match engine_key(key) {
        Some(option) => Ok(option.clone()),
        None => Ok(layer::plugin_option(&scope.of_engine(spec)?, spec, key)?.1.clone()),
    }
}

/// Applies one `key=value` of a SPEC, and changes nothing else. It never loads a new library.
pub(crate) fn set(scope: &Scope, spec: &mut EngineSpec, key: &str, value: &str) -> Result<()> {
    let scope = &scope.of_engine(spec)?;
    layer::set(scope, spec, &Pair::Typed(key, value))?;
    layer::supply_evaluator(scope, spec)
}

/// Each plugin of `spec`, with the key that names it.
pub fn parts(spec: &EngineSpec) -> impl Iterator<Item = (String, &Choice)> {
    let others = spec.choices().filter(|(kind, _)| *kind != PluginKind::Book);
    let books = ["book", NEXT_BOOK].map(String::from).into_iter().zip(spec.books());
    others.map(|(kind, choice)| (kind.to_string(), choice)).chain(books)
}

/// The keys and values that give `spec`.
pub fn settings(spec: &EngineSpec) -> Vec<(String, Value)> {
    let int = |number: u64| Value::Int(number.try_into().unwrap_or(i64::MAX));
    let clock = spec.limits.clock.map(|clock| {
        format!("{}+{}", clock.remaining.as_secs_f64(), clock.increment.as_secs_f64())
    });
    let has_own_hash = spec.hash_mib != EngineSpec::DEFAULT_HASH_MIB;
    let own = [
        ("book", spec.book.is_none().then_some(Value::Flag(false))),
        (LIBRARY, spec.library.as_ref().map(|it| Value::Text(it.to_string_lossy().into_owned()))),
        ("time", spec.limits.time.map(|time| Value::Float(time.as_secs_f64()))),
        ("clock", clock.map(Value::Text)),
        ("depth", spec.limits.depth.map(|depth| int(depth.into()))),
        ("nodes", spec.limits.nodes.map(int)),
        ("threads", has_explicit_threads(spec).then(|| int(spec.threads as u64))),
        ("hash", has_own_hash.then(|| int(spec.hash_mib as u64))),
        ("random_moves", (spec.random_moves > 0).then(|| int(spec.random_moves.into()))),
        ("simd", spec.simd.map(|level| Value::Text(level.to_string()))),
        ("isolate", spec.isolate.map(Value::Flag)),
    ];
    let plugins = parts(spec).map(|(key, it)| (key, Value::Text(it.name.clone())));
    let own = own.into_iter().filter_map(|(key, value)| Some((key.to_owned(), value?)));
    let options = spec.choices().flat_map(|(_, choice)| {
        choice.options.iter().map(|(key, value)| (format!("{}.{key}", choice.name), value.clone()))
    });
    plugins.chain(own).chain(options).collect()
}
