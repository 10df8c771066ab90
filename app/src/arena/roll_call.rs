//! Engines that do not start. One stops a match, but in a tournament it forfeits and the rest play on.

use std::collections::HashMap;
use std::sync::Arc;

use anyhow::{Error, Result, bail};
use othello_core::text::printable;
use othello_core::{EngineSpec, Line, Side, Value};

use super::played::{Forfeit, Played};
use super::stable::Stable;
use crate::isolation::Unloadable;
use crate::{output, spec};

/// The entry of a tournament whose SPEC is `text`, and whose library does not load. It has no
/// plugins, only the `cause`.
pub fn stand_in(text: &str, cause: &Unloadable) -> EngineSpec {
    let mut entry = EngineSpec::new("");
    entry.name = spec::name(text);
    entry.searcher.options.set("cause", Value::Text(cause.to_string()));
    entry
}

/// Why `entry` has no plugins, if it is a [`stand_in`].
pub fn unloadable(entry: &EngineSpec) -> Option<&str> {
    entry.searcher.options.text("cause").ok().filter(|_| entry.searcher.name.is_empty())
}

pub struct RollCall {
    is_tournament: bool,
    /// Why each engine of these names did not start. It is not tried again, since that can be slow.
    absent: HashMap<String, String>,
}

impl RollCall {
    /// Starts all `engines` before the first game. At least one must start.
    pub fn take(
        stable: &mut Stable<'_>,
        engines: &[Arc<EngineSpec>],
        is_tournament: bool,
    ) -> Result<Self> {
        let mut absent = HashMap::new();
        for spec in engines {
            let started = unloadable(spec).map_or_else(|| stable.start(spec), |it| bail!("{it}"));
            let Err(cause) = started else { continue };
            absent.insert(spec.name.clone(), reason(&cause));
            let error = failure(spec, cause);
            if !is_tournament {
                return Err(error);
            }
            if absent.len() == engines.len() {
                return Err(error.context("no engine starts"));
            }
            output::warn(format_args!("{error:#}"));
        }
        Ok(Self { is_tournament, absent })
    }

    /// Starts Black's engine and then White's, or gives the game that is forfeited for want of one.
    pub fn summon(
        &self,
        stable: &mut Stable<'_>,
        specs: &[Arc<EngineSpec>; 2],
        number: u64,
        opening: &Line,
    ) -> Result<Option<Played>> {
        let mut forfeited = None;
        let unplayed = || Played::new(number, specs.each_ref().map(|it| &*it.name), opening);
        for (side, spec) in Side::BOTH.into_iter().zip(specs) {
            if let Some(reason) = self.absent.get(&spec.name) {
                let forfeit = Forfeit { absent: true, ..Forfeit::new(side, opening, reason) };
                forfeited.get_or_insert_with(unplayed).concede(forfeit);
            }
        }
        for (side, spec) in Side::BOTH.into_iter().zip(specs) {
            if forfeited.is_none()
                && let Err(cause) = stable.start(spec)
            {
                if !self.is_tournament {
                    return Err(failure(spec, cause));
                }
                forfeited.insert(unplayed()).concede(Forfeit::new(side, opening, &reason(&cause)));
            }
        }
        Ok(forfeited)
    }
}

fn reason(cause: &Error) -> String {
    format!("did not start; {cause:#}")
}

fn failure(spec: &EngineSpec, cause: Error) -> Error {
    cause.context(format!("engine `{}` does not start", printable(&spec.name, 80)))
}
