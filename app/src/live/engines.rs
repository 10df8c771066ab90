//! Engines as the front ends choose and describe them.

use anyhow::Result;
use othello_core::{EngineSpec, Value};

use crate::context::Context;

/// The searcher that loses discs on purpose.
pub const HANDICAP: &str = "handicap";

/// The analyst of the config, or the default engine in a game that it cannot play.
pub fn analyst(context: &Context) -> Result<EngineSpec> {
    context.spec(context.config.tui.analyst.as_deref()).or_else(|_| context.spec(None))
}

/// What a list of engines says of one.
pub fn about(spec: &EngineSpec) -> String {
    match loss(spec) {
        Some(loss) => format!("discs lost a move: {loss}"),
        None => format!("{}, {}", parts(spec), spec.limits),
    }
}

/// The name of an engine that the config does not name.
pub fn name(spec: &EngineSpec) -> String {
    loss(spec).map_or_else(|| parts(spec), |loss| format!("lose-{loss}"))
}

/// An engine's plugins, as a SPEC names them.
pub fn parts(spec: &EngineSpec) -> String {
    let evaluator = spec.evaluator.as_ref().map(|it| format!("+{}", it.name));
    format!("{}{}", spec.searcher.name, evaluator.unwrap_or_default())
}

fn loss(spec: &EngineSpec) -> Option<&Value> {
    spec.searcher.options.get("loss").filter(|_| spec.searcher.name == HANDICAP)
}
