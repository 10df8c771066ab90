//! Engines that do not start. One stops a match, but in a tournament it forfeits and the rest play on.

use std::collections::HashMap;
use std::sync::Arc;

use anyhow::{Error, Result};
use othello_core::text::printable;
use othello_core::{EngineSpec, Line, Side};

use super::played::{Forfeit, Played};
use super::stable::Stable;
use crate::output;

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
            let Err(cause) = stable.start(spec) else { continue };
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
