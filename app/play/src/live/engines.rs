//! Engines as the front ends choose and describe them.

use othello_core::{EngineSpec, Role, Value};
use othello_host::{Host, Result};

use crate::{review, words};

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

/// The built-in levels from weak to strong, as a round robin ranks them. See docs/config.md.
const LEVELS: [(&str, &str); 11] = [
    ("lose-8", "Easiest"),
    ("beginner", "Very easy"),
    ("teacher-easy", "Very easy"),
    ("amateur", "Easy"),
    ("teacher-normal", "Easy"),
    ("professional", "Medium"),
    ("lose-4", "Medium"),
    ("teacher-hard", "Medium"),
    ("lose-2", "Hard"),
    ("lose-1", "Very hard"),
    ("lose-half", "Expert"),
];

/// An engine's place in a list that goes from weak to strong. Any that is no level comes last.
pub fn rank(spec: &EngineSpec) -> usize {
    LEVELS.iter().position(|level| level.0 == spec.name).unwrap_or(LEVELS.len())
}

/// How hard an engine is to beat, if that is known.
pub fn level(host: &Host, spec: &EngineSpec) -> Option<&'static str> {
    let is_unbounded = spec.limits.depth.is_none() && spec.limits.nodes.is_none();
    let strongest = is_unbounded && review::has_default_parts(host, spec);
    LEVELS.get(rank(spec)).map(|level| level.1).or(strongest.then_some("Strongest"))
}

/// What a list of engines says of one.
pub fn about(host: &Host, spec: &EngineSpec) -> String {
    let level = level(host, spec);
    let manner = match (loss(host, spec), level.and(spec.limits.depth)) {
        // No game can be lost by more than all its discs.
        (Some(loss), _) => {
            let discs = if loss.to_string() == "1" { "disc" } else { "discs" };
            format!("gives away {loss} {discs} a move, until far behind")
        }
        (None, Some(depth)) => format!("looks {} ahead", words::counted(depth.into(), "move")),
        (None, None) if level.is_some() => {
            format!("plays its best, with {}", spec.limits.or_default())
        }
        (None, None) => format!("{}, {}", parts(spec), spec.limits),
    };
    level.map_or(manner.clone(), |level| format!("{level}: {manner}"))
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
