//! Engines, books and exporters in child processes, so that a crash or a hang costs one move or
//! one log, and never the host.
//!
//! The child is this same program. It is no sandbox: a plugin keeps all the user's rights.

mod book;
pub mod child;
mod engine;
mod exporter;
mod host;
pub mod link;
pub mod messages;
mod recording;
mod session;
pub mod watchdog;

use std::sync::Arc;

use anyhow::Result;
use othello_core::{Book, Choice, Engine, EngineSpec, Exporter, Game, Options, Origin, Plugin};

use self::book::IsolatedBook;
use self::engine::IsolatedEngine;
use self::exporter::IsolatedExporter;
pub use self::host::HostArgs;
use self::messages::{Part, Start};
use self::session::Session;
use crate::context::Context;
use crate::{output, spec};

/// The engine for a game in the TUI or the arena: isolated if it has a loaded plugin, or if `spec`
/// asks for that.
pub fn engine(context: &Context, spec: &EngineSpec) -> Result<Box<dyn Engine>> {
    let is_isolated = spec.isolate.unwrap_or_else(|| !loaded_plugins(context, spec).is_empty());
    if is_isolated { spawn(context, spec) } else { context.engine(spec) }
}

fn spawn(context: &Context, spec: &EngineSpec) -> Result<Box<dyn Engine>> {
    let loaded = loaded_plugins(context, spec);
    let mut libraries = context.libraries.clone();
    libraries.retain(|path| loaded.iter().any(|it| it.origin == Origin::Library(path.clone())));
    let suspects = match loaded.as_slice() {
        [] => format!("searcher `{}`", spec.searcher.name),
        loaded => loaded.iter().map(ToString::to_string).collect::<Vec<_>>().join(" or "),
    };
    let mut hosted = spec.clone();
    hosted.threads = spec::threads(spec);
    let start = Start::new(libraries, Some((context.game, Part::Engine(Box::new(hosted)))));
    let session = Session::start(start, suspects)?;
    context.warn_of_book(spec.book.as_ref());
    Ok(Box::new(IsolatedEngine::new(session, context.game)))
}

/// The book of `plugin`, isolated if it is a loaded one.
pub fn book(plugin: &Plugin, game: Game, options: &Options) -> Result<Arc<dyn Book>> {
    Ok(match session_for(plugin, game, options, Part::Book)? {
        Some(session) => Arc::new(IsolatedBook::new(session, game)),
        None => plugin.build_book(game, options)?,
    })
}

/// The exporter of `plugin`, isolated if it is a loaded one.
pub fn exporter(plugin: &Plugin, game: Game, options: &Options) -> Result<Box<dyn Exporter>> {
    Ok(match session_for(plugin, game, options, Part::Exporter)? {
        Some(session) => Box::new(IsolatedExporter::new(session)?),
        None => plugin.build_exporter(game, options)?,
    })
}

fn session_for(
    plugin: &Plugin,
    game: Game,
    options: &Options,
    part: fn(Choice) -> Part,
) -> Result<Option<Session>> {
    let Origin::Library(library) = &plugin.origin else { return Ok(None) };
    let mut choice = Choice::new(&plugin.name);
    choice.options.clone_from(options);
    let start = Start::new(vec![library.clone()], Some((game, part(choice))));
    Ok(Some(Session::start(start, plugin.to_string())?))
}

/// The context with the plugins of every library as it is now built. It prints nothing.
pub fn reload(context: &Context) -> Result<Context> {
    let mut registry = othello_builtin::registry()?;
    for library in &context.libraries {
        // A build that crashes while it loads should do so in a child.
        Session::start(Start::new(vec![library.clone()], None), output::path_text(library))?;
        othello_loader::load_into(&mut registry, library)?;
    }
    Ok(Context { registry: Arc::new(registry), ..context.clone() })
}

fn loaded_plugins<'a>(context: &'a Context, spec: &EngineSpec) -> Vec<&'a Plugin> {
    let plugins = spec::choices(spec).flat_map(|(kind, it)| context.registry.find(kind, &it.name));
    plugins.filter(|plugin| plugin.origin != Origin::BuiltIn).collect()
}
