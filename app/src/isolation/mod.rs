//! Engines, books and exporters in child processes, so that a crash or a hang costs one move or
//! one log, and never the host.
//!
//! The child is this same program. It is no sandbox: a plugin keeps all the user's rights.

mod book;
pub mod child;
mod declaration;
mod engine;
mod exporter;
mod host;
mod libraries;
pub mod link;
pub mod messages;
mod recording;
mod session;
pub mod watchdog;

use std::sync::Arc;

use anyhow::Result;
use othello_core::{Book, Choice, Engine, EngineSpec, Exporter, Options, Plugin, Registry};
use othello_loader::Build;

use self::book::IsolatedBook;
use self::engine::IsolatedEngine;
use self::exporter::IsolatedExporter;
pub use self::host::HostArgs;
pub use self::libraries::{Libraries, Unloadable, overlay};
use self::messages::Part;
use self::session::Session;
use crate::context::Context;
use crate::spec;

/// The engine of `spec`: isolated if it has a loaded plugin, unless `spec` says otherwise.
pub fn engine(context: &Context, spec: &EngineSpec) -> Result<Box<dyn Engine>> {
    let (context, mut spec) = (context.of_engine(spec)?, spec.clone());
    spec.threads = spec::threads(&spec);
    let (game, book) = (context.game, spec.book.clone());
    tracing::debug!(?spec, %game, "building an engine");

    let plugins = spec::choices(&spec).flat_map(|(kind, it)| context.registry.find(kind, &it.name));
    let loaded = plugins.filter_map(|it| Some((it.to_string(), context.libraries.build_of(it)?)));
    let (mut suspects, mut builds): (Vec<String>, Vec<Arc<Build>>) = loaded.unzip();
    // The engine's own library comes last, since it takes the place of its namesakes.
    builds.sort_by_key(|it| (Some(it.path()) == spec.library.as_deref(), it.path().to_owned()));
    builds.dedup_by(|a, b| Arc::ptr_eq(a, b));

    let engine: Box<dyn Engine> = if spec.isolate.unwrap_or(!builds.is_empty()) {
        if suspects.is_empty() {
            suspects.push(format!("searcher `{}`", spec.searcher.name));
        }
        let part = Some((game, Part::Engine(Box::new(spec))));
        Box::new(IsolatedEngine::new(Session::start(builds, part, suspects.join(" or "))?, game))
    } else if builds.is_empty() {
        context.registry.engine(game, &spec)?
    } else {
        registry_of(builds.iter().map(|build| build.plugins()))?.engine(game, &spec)?
    };
    context.warn_of_book(book.as_ref());
    Ok(engine)
}

/// The built-in plugins and those of some `libraries`, each in place of its earlier namesakes.
fn registry_of(
    mut libraries: impl Iterator<Item = othello_core::Result<Vec<Plugin>>>,
) -> othello_core::Result<Registry> {
    libraries.try_fold(othello_builtin::registry()?, |earlier, own| overlay(&own?, &earlier))
}

/// The book of `plugin`, isolated if it is a loaded one.
pub fn book(context: &Context, plugin: &Plugin, options: &Options) -> Result<Arc<dyn Book>> {
    Ok(match session_for(context, plugin, options, Part::Book)? {
        Some(session) => Arc::new(IsolatedBook::new(session, context.game)),
        None => plugin.build_book(context.game, options)?,
    })
}

/// The exporter of `plugin`, isolated if it is a loaded one.
pub fn exporter(
    context: &Context,
    plugin: &Plugin,
    options: &Options,
) -> Result<Box<dyn Exporter>> {
    Ok(match session_for(context, plugin, options, Part::Exporter)? {
        Some(session) => Box::new(IsolatedExporter::new(session)?),
        None => plugin.build_exporter(context.game, options)?,
    })
}

fn session_for(
    context: &Context,
    plugin: &Plugin,
    options: &Options,
    part: fn(Choice) -> Part,
) -> Result<Option<Session>> {
    let Some(build) = context.libraries.build_of(plugin) else { return Ok(None) };
    let mut choice = Choice::new(&plugin.name);
    choice.options.clone_from(options);
    Ok(Some(Session::start(vec![build], Some((context.game, part(choice))), plugin.to_string())?))
}

/// The context with the plugins of every library as it is now built. It prints nothing.
pub fn reload(context: &Context) -> Result<Context> {
    let (libraries, registry) = context.libraries.reopen()?;
    Ok(Context { registry: Arc::new(registry), libraries: Arc::new(libraries), ..context.clone() })
}
