//! The user's files of games, read when they are first looked at.

use std::cell::OnceCell;
use std::path::PathBuf;
use std::rc::Rc;
use std::sync::{Arc, OnceLock};

use othello_formats::database::Database;
use othello_host::Host;

use crate::explorer;
use crate::work::{Crew, Task};

/// What came of reading the files: their games and how many were skipped, or the fault.
pub type Opened = Result<(Database, usize), String>;

/// Clones share the games, so that they are read once for all studies.
#[derive(Clone, Default)]
pub struct Archives {
    pub paths: Vec<PathBuf>,
    opened: Arc<OnceLock<Opened>>,
    task: Rc<OnceCell<Task<(), ()>>>,
}

impl Archives {
    pub(super) fn new(paths: &[PathBuf]) -> Self {
        Self { paths: paths.to_vec(), ..Self::default() }
    }

    /// Starts to read the files, unless that has been done.
    pub(super) fn open(&self, host: &Host, crew: &Crew) {
        let (paths, opened) = (self.paths.clone(), Arc::clone(&self.opened));
        let host = host.clone();
        self.task.get_or_init(|| {
            crew.spawn(move |_| {
                let result = explorer::open(&host, &paths).map_err(|it| it.to_string());
                opened.get_or_init(|| result.map(|(games, tally)| (games, tally.skipped())));
                Ok(())
            })
        });
    }

    pub fn opened(&self) -> Option<&Opened> {
        self.opened.get()
    }
}
