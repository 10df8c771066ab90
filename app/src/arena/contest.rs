//! Playing a match or a tournament to its report.

use std::sync::Arc;

use othello_core::EngineSpec;
use othello_host::Result;

use super::played::Played;
use super::report;
use super::runner::{Event, Run};
use super::standings::Standings;
use super::store::Manifest;
use crate::output;

struct Contest {
    manifest: Manifest,
    engines: Vec<Arc<EngineSpec>>,
    standings: Standings,
}

impl Event for Contest {
    fn engines(&self, _: u64) -> Option<&[Arc<EngineSpec>]> {
        Some(&self.engines)
    }

    fn count(&mut self, game: &Played) -> Result<()> {
        self.standings.count(game);
        Ok(())
    }

    fn is_decided(&self) -> bool {
        self.standings.is_decided()
    }

    fn status(&self) -> String {
        report::status(&self.manifest, &self.standings)
    }
}

pub fn play(mut run: Run<'_>, engines: Vec<EngineSpec>) -> Result<()> {
    let mut contest = Contest {
        manifest: run.manifest.clone(),
        engines: engines.into_iter().map(Arc::new).collect(),
        standings: Standings::new(&run.manifest),
    };
    let is_finished = run.play(&mut contest)?;
    let page = report::of_contest(run.host, &run.manifest, &contest.standings)?;
    page.publish(output::is_json(), run.folder.as_mut(), &run.manifest)?;
    run.conclude(is_finished)
}
