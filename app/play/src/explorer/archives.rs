//! The user's files of games, read when they are first looked at, and the filter over them.

use std::path::PathBuf;
use std::sync::{Arc, OnceLock};

use othello_formats::database::Database;
use othello_formats::filter::Filter;
use othello_host::{Host, Result, invalid};

use crate::words;

/// The games that a filter admits.
pub struct Selection {
    pub games: Arc<Database>,
    /// The players that the filter names, each with a count of games.
    pub players: Vec<(String, usize)>,
    /// How many games of the files could not be read.
    pub skipped: usize,
}

impl Selection {
    pub fn new(all: Arc<Database>, filter: &Filter, skipped: usize) -> Self {
        let games = if filter.is_empty() { all } else { Arc::new(all.select(filter)) };
        let players = if filter.player.is_empty() { Vec::new() } else { games.players(filter) };
        Self { games, players, skipped }
    }

    /// How many games there are, and whose.
    pub fn text(&self) -> String {
        words::games_of(self.games.len(), &self.players)
    }
}

type Once<T> = Arc<OnceLock<Result<T, String>>>;

/// Clones share the games, so that they are read once for all studies and tabs.
#[derive(Clone, Default)]
pub struct Archives {
    paths: Vec<PathBuf>,
    filter: Filter,
    all: Once<(Arc<Database>, usize)>,
    selected: Once<Selection>,
}

impl Archives {
    pub fn new(paths: &[PathBuf]) -> Self {
        Self { paths: paths.to_vec(), ..Self::default() }
    }

    pub fn paths(&self) -> &[PathBuf] {
        &self.paths
    }

    pub fn filter(&self) -> &Filter {
        &self.filter
    }

    /// The same files under another `filter`. A colour counts only with a player.
    #[must_use]
    pub fn only(&self, mut filter: Filter) -> Self {
        filter.side.take_if(|_| filter.player.is_empty());
        match filter == self.filter {
            true => self.clone(),
            false => Self { filter, selected: Once::default(), ..self.clone() },
        }
    }

    /// The games, unless the files are still to be read.
    pub fn ready(&self) -> Option<Result<&Selection, &str>> {
        let all = self.all.get()?;
        let select =
            || all.clone().map(|(all, skipped)| Selection::new(all, &self.filter, skipped));
        Some(self.selected.get_or_init(select).as_ref().map_err(String::as_str))
    }

    /// The games. It waits for the files, so it is for a task's thread.
    pub fn read(&self, host: &Host) -> Result<&Selection> {
        self.all.get_or_init(|| {
            let opened = super::open(host, &self.paths, &Filter::default())
                .map_err(|cause| cause.to_string());
            opened.map(|(games, tally)| (Arc::new(games), tally.skipped()))
        });
        self.ready().expect("the files have been read").map_err(|cause| invalid!("{cause}"))
    }
}
