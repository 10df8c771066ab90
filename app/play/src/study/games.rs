//! The archives' games at the position on the board.

use othello_core::Move;
use othello_formats::database::Branch;
use othello_formats::filter::Filter;
use othello_host::{Context as _, Result, ensure};

use super::Study;
use crate::game_list::GameList;

impl Study {
    /// Explores only the games that `filter` admits.
    pub fn filter(&mut self, filter: Filter) {
        self.kit.archives = self.kit.archives.only(filter);
        self.refresh_tab();
    }

    /// The games that played `mv` here, or else all that went on from here.
    pub fn games_behind(&self, mv: Option<Move>) -> Result<GameList> {
        let archives = &self.kit.archives;
        let selection = archives.ready().and_then(Result::ok).context("no games have been read")?;
        let mut branches = selection.games.explore(self.position());
        branches.retain(|branch| mv.is_none_or(|mv| branch.moves.contains(&mv)));
        ensure!(!branches.is_empty(), "no game goes on from here");
        let mut line = self.line_so_far();
        mv.map_or(Ok(()), |mv| line.play(mv))?;
        let games = selection.games.games_of(&branches);
        Ok(GameList::of_archive(&selection.games, games, archives.filter(), Some(line)))
    }

    /// Whether the archives can be looked at. If not, a task begins to read them.
    pub(super) fn has_read_archives(&mut self) -> bool {
        let (host, archives) = (self.kit.host.clone(), self.kit.archives.clone());
        let is_ready = archives.paths().is_empty() || archives.ready().is_some();
        if !is_ready && self.reading.is_none() {
            // The archives keep the fault.
            self.reading = Some(self.kit.crew.spawn(move |_| archives.read(&host).map(drop)));
        }
        is_ready
    }

    pub(super) fn explore(&self) -> Option<Vec<Branch>> {
        let (games, here) = (&self.kit.archives.ready()?.ok()?.games, self.position());
        let mut branches = games.explore(here);
        // Of moves that mirror each other, the one that a game has written stands for all.
        for branch in branches.iter_mut().filter(|it| it.moves.len() > 1) {
            let record = games.record(branch.games[0]);
            let written = record.plies().find(|ply| ply.position == here).map(|ply| ply.mv);
            branch.moves.sort_by_key(|&mv| Some(mv) != written);
        }
        Some(branches)
    }
}
