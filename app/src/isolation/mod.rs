//! Engines in child processes, so that a crash or a hang costs one move and never the host.
//!
//! The child is this same program. It is no sandbox: a plugin keeps all the user's rights.

pub mod child;
mod engine;
mod host;
pub mod link;
pub mod messages;
pub mod watchdog;

use std::sync::Arc;

use anyhow::Result;
use othello_core::{Engine, EngineSpec, Origin, Plugin};

use self::engine::Isolated;
pub use self::host::HostArgs;
use self::messages::Start;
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
    let mut spec = spec.clone();
    spec.threads = spec::threads(&spec);
    let start = Start::new(libraries, Some((context.game.name().to_owned(), spec)));
    Ok(Box::new(Isolated::start(start, suspects)?))
}

/// The context with the plugins of every library as it is now built. It prints nothing.
pub fn reload(context: &Context) -> Result<Context> {
    let mut registry = othello_builtin::registry()?;
    for library in &context.libraries {
        // A build that crashes while it loads should do so in a child.
        Isolated::start(Start::new(vec![library.clone()], None), output::path_text(library))?;
        othello_loader::load_into(&mut registry, library)?;
    }
    Ok(Context { registry: Arc::new(registry), ..context.clone() })
}

fn loaded_plugins<'a>(context: &'a Context, spec: &EngineSpec) -> Vec<&'a Plugin> {
    let plugins = spec::choices(spec).flat_map(|(kind, it)| context.registry.find(kind, &it.name));
    plugins.filter(|plugin| plugin.origin != Origin::BuiltIn).collect()
}
