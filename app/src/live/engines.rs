//! Engines as the front ends choose and describe them.

use anyhow::Result;
use othello_core::{EngineSpec, Value};

use crate::context::Context;
use crate::review;

/// The searcher that loses discs on purpose.
pub const HANDICAP: &str = "handicap";

/// The name of the built-in analyst, in the config.
const ANALYST: &str = "analyst";

/// The analyst of the config, or the built-in one in a game that it cannot play.
pub fn analyst(context: &Context) -> Result<EngineSpec> {
    let name = context.config.tui.analyst.as_deref().unwrap_or(ANALYST);
    context.spec(Some(name)).or_else(|_| context.spec(Some(ANALYST)))
}

/// Whether an engine belongs in a list of opponents.
pub fn is_player(spec: &EngineSpec) -> bool {
    ![ANALYST, review::ENGINE].contains(&spec.name.as_str())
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
