//! SPEC: a named engine or `SEARCHER[+EVALUATOR]`, then any `,key=value`.
//!
//! An engine is built in layers: each config file, then the SPEC, then the flags.

mod keys;
mod layer;
mod library;
mod machine;
mod paths;

use anyhow::{Context as _, Result, bail, ensure};
use othello_core::text::printable;
use othello_core::{EngineSpec, Error, EvaluatorUse, OptionSpec, PluginKind, Value};

pub use self::keys::{engine_keys, layer_limits, parse_clock, parse_key};
use self::layer::Pair;
pub use self::layer::{choices, choices_mut};
use self::library::Given;
pub use self::library::{LIBRARY, UnusedLibrary, with_library};
pub use self::machine::{
    SIMULATIONS, cores, every_core, has_explicit_threads, hash_mib_to_solve, is_repeatable,
    memory_mib, threads,
};
pub use self::paths::{FOLDER, Pairs, SpecFile, written_command};
use crate::config::Source;
use crate::context::Context;

/// The engine that `text` describes, checked against the context's game.
///
/// Its `threads` is 0 unless a count was given: see [`threads`] and [`has_explicit_threads`].
/// If its library does not load, the error is an [`Unloadable`](crate::isolation::Unloadable).
pub fn parse(context: &Context, text: &str) -> Result<EngineSpec> {
    build(context, text.trim(), true).with_context(|| label(text))
}

/// What the searcher of a SPEC does with an evaluator, which the SPEC may be yet to get.
pub fn evaluator_use(context: &Context, text: &str) -> Result<EvaluatorUse> {
    let spec = build(context, text.trim(), false).with_context(|| label(text))?;
    layer::evaluator_use(&context.of_engine(&spec)?, &spec)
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

fn build(context: &Context, text: &str, is_whole: bool) -> Result<EngineSpec> {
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

    let stored = context.config.engine_layers(head).concat().into_iter().map(Pair::Stored);
    let library = Given::last(context, &stored.chain(pairs.clone()).collect::<Vec<_>>())?;
    let context = &library.load(context)?;

    let engines = context.config.engine_names();
    let mut spec = if engines.contains(&head) {
        let spec = named(context, head)?;
        if library.setting.is_some() && !plays_every_game(context, head)? {
            library.ensure_used(context, &spec)?;
        }
        spec
    } else {
        let searchers = context.registry.of_kind(PluginKind::Searcher).map(|it| it.name.as_str());
        let valid: Vec<&str> = engines.into_iter().chain(searchers).collect();
        if !valid.contains(&head) {
            ensure!(
                context.registry.find(PluginKind::Evaluator, head).is_err(),
                "`{head}` is an evaluator: give it a searcher, as in `negascout+{head}`"
            );
            bail!(Error::unknown("engine or searcher", head, valid));
        }
        bare(context, head)?
    };
    if text != head {
        text.clone_into(&mut spec.name);
    }
    layer::apply(context, &mut spec, &pairs)?;
    for (kind, choice) in choices_mut(&mut spec) {
        let plugin = context.registry.find_for(kind, &choice.name, context.game)?;
        paths::resolve_arguments(plugin, choice);
    }
    if is_whole && library.setting.is_none() {
        library.ensure_used(context, &spec)?;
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

fn bare(context: &Context, searcher: &str) -> Result<EngineSpec> {
    let mut spec = EngineSpec::new(searcher);
    spec.searcher =
        context.config.choice(context.registry.find(PluginKind::Searcher, searcher)?)?;
    (spec.threads, spec.hash_mib) = (machine::AUTOMATIC_THREADS, context.hash_mib);
    Ok(spec)
}

/// The engine that the config calls `name`, in a context that has the plugins of its library.
///
/// It plays without a book that is for another game. The default engine and the built-in ones
/// must play every game, so they also give up such an evaluator.
pub fn named(context: &Context, name: &str) -> Result<EngineSpec> {
    let Context { config, registry, game, .. } = context;
    let searcher = registry.default_for(PluginKind::Searcher, *game).context("no searcher")?;
    let mut spec = bare(context, &searcher.name)?;
    name.clone_into(&mut spec.name);
    let layers = config.engine_layers(name);
    for settings in &layers {
        let pairs: Vec<Pair<'_>> = settings.iter().copied().map(Pair::Stored).collect();
        layer::apply(context, &mut spec, &pairs)?;
    }

    let is_unfit = |kind, name: &str| registry.find_for(kind, name, *game).is_err();
    spec.book.take_if(|book| is_unfit(PluginKind::Book, &book.name));
    if plays_every_game(context, name)? {
        spec.evaluator.take_if(|evaluator| is_unfit(PluginKind::Evaluator, &evaluator.name));
        layer::supply_evaluator(context, &mut spec)?;
    }
    Ok(spec)
}

fn plays_every_game(context: &Context, name: &str) -> Result<bool> {
    let settings = context.config.engine_layers(name).concat();
    let is_built_in = settings.iter().any(|setting| setting.file.source == Source::BuiltIn);
    Ok(is_built_in || context.config.default_engine(context.game)? == name)
}

/// The declaration behind a key of a SPEC.
pub fn option(context: &Context, spec: &EngineSpec, key: &str) -> Result<OptionSpec> {
    match keys::engine_key(key) {
        Some(option) => Ok(option.clone()),
        None => Ok(layer::plugin_option(&context.of_engine(spec)?, spec, key)?.1.clone()),
    }
}

/// Applies one `key=value` of a SPEC, and changes nothing else. It never loads a new library.
pub fn set(context: &Context, spec: &mut EngineSpec, key: &str, value: &str) -> Result<()> {
    let context = &context.of_engine(spec)?;
    layer::set(context, spec, &Pair::Typed(key, value))?;
    layer::supply_evaluator(context, spec)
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
    let plugins = choices(spec).map(|(kind, it)| (kind.to_string(), Value::Text(it.name.clone())));
    let own = own.into_iter().filter_map(|(key, value)| Some((key.to_owned(), value?)));
    let options = choices(spec).flat_map(|(_, choice)| {
        choice.options.iter().map(|(key, value)| (format!("{}.{key}", choice.name), value.clone()))
    });
    plugins.chain(own).chain(options).collect()
}
