//! Who takes part.

use othello_core::Stop;
use othello_host::{ErrorKind, Host, Result, ensure};

use super::grid::Grid;
use crate::arena::event::MatchEvent;
use crate::arena::options::MatchOptions;
use crate::arena::report::Report;
use crate::arena::run::Run;
use crate::arena::store::Kind;
use crate::arena::{contest, startup};

#[derive(Default)]
pub struct Tournament {
    /// SPECs. The grid's come after them.
    pub engines: Vec<String>,
    /// Whether the first engine plays each of the others, who do not meet.
    pub gauntlet: bool,
    pub grid: Grid,
    pub options: MatchOptions,
}

impl Tournament {
    pub fn play(
        self,
        host: &Host,
        stop: &Stop,
        on_event: &mut dyn FnMut(MatchEvent),
    ) -> Result<Report> {
        let specs = self.grid.expand(host, self.engines)?;
        ensure!(
            specs.len() >= 2,
            "a tournament needs two engines or more: name them, or give --searchers or a TOML file"
        );
        let engines = specs.iter().map(|text| match self.options.engine(host, text) {
            Err(cause) if cause.kind() == ErrorKind::Library => {
                Ok(startup::placeholder(text, &cause))
            }
            engine => engine,
        });
        let mut engines = engines.collect::<Result<Vec<_>>>()?;
        let kind = if self.gauntlet { Kind::Gauntlet } else { Kind::RoundRobin };
        let run = Run::new(host, &self.options, kind, &mut engines)?;
        Ok(contest::play(run, engines, stop, on_event)?.1)
    }
}
