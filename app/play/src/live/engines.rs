//! Engines as the front ends choose and describe them.

use othello_core::{EngineSpec, Role, Value};
use othello_host::{Host, Result};

use crate::review;

/// The name of the built-in analyst, in the config.
const ANALYST: &str = "analyst";

/// The analyst of the config, or the built-in one in a game that it cannot play.
pub fn analyst(host: &Host) -> Result<EngineSpec> {
    let name = host.config().tui.analyst.as_deref().unwrap_or(ANALYST);
    host.spec(name).or_else(|_| host.spec(ANALYST))
}

/// Whether an engine belongs in a list of opponents.
pub fn is_player(spec: &EngineSpec) -> bool {
    ![ANALYST, review::ENGINE].contains(&spec.name.as_str())
}

/// What a list of engines says of one.
pub fn about(host: &Host, spec: &EngineSpec) -> String {
    match loss(host, spec) {
        Some(loss) => format!("discs lost a move: {loss}"),
        None => format!("{}, {}", parts(spec), spec.limits),
    }
}

/// The name of an engine that the config does not name.
pub fn name(host: &Host, spec: &EngineSpec) -> String {
    loss(host, spec).map_or_else(|| parts(spec), |loss| format!("lose-{loss}"))
}

/// An engine's plugins, as a SPEC names them.
pub fn parts(spec: &EngineSpec) -> String {
    let evaluator = spec.evaluator.as_ref().map(|it| format!("+{}", it.name));
    format!("{}{}", spec.searcher.name, evaluator.unwrap_or_default())
}

/// The discs that an engine gives away on an average move, if it does so on purpose.
fn loss<'a>(host: &Host, spec: &'a EngineSpec) -> Option<&'a Value> {
    spec.searcher.options.get(&host.key_for(spec, Role::Handicap)?)
}
