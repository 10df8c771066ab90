//! Searching positions into a book, and saving it on the way.

use std::collections::HashSet;
use std::path::Path;
use std::sync::Arc;
use std::time::{Duration, Instant};

use othello_books::values::{Job, Key, Lookup, Table, Tree};
use othello_core::{Line, Stop};
use othello_host::{Result, ensure};

use super::file::BookFile;
use super::searchers::Searchers;

/// What drop-out expansion counts for each move of a line, in hundredths of a disc. With none, it
/// would follow the best line to the end of the game before it looked at any other.
pub const MOVE_COST: u32 = 25;

/// How the work is watched and ended.
pub struct Watch<'a> {
    /// Ends it at once, with an error.
    pub stop: &'a Stop,
    /// After this no position is added, but the book is still put in order.
    pub deadline: Option<Instant>,
    /// The time between saves.
    pub checkpoints: Duration,
    /// Hears the searches done, and the positions of the book's own, after each search.
    pub progress: &'a mut dyn FnMut(u64, u64),
}

pub struct Builder<'a> {
    pub tree: Tree,
    pub searchers: Searchers,
    /// Whether this builder is the one to search a position. The shards of a run divide them.
    pub is_ours: Box<dyn Fn(&Key) -> bool + 'a>,
    pub searches: u64,
    file: BookFile,
    watch: Watch<'a>,
    saved: Instant,
}

impl<'a> Builder<'a> {
    /// A builder that goes on with the book at `path`, if there is one, over a `base`.
    pub fn open(
        path: &Path,
        base: Option<Arc<Table>>,
        searchers: Searchers,
        watch: Watch<'a>,
    ) -> Result<Self> {
        let (ours, theirs) = (searchers.scale, base.as_ref().map(|base| base.scale()));
        ensure!(
            theirs.is_none_or(|it| it == ours),
            "the engine's scores are in {}, and the book's are not",
            ours.unit_name()
        );
        let mut tree = Tree::new(ours, base);
        let (file, is_ours) = (BookFile::open(path, &mut tree)?, Box::new(|_: &Key| true));
        Ok(Self { tree, searchers, is_ours, searches: 0, file, watch, saved: Instant::now() })
    }

    /// Does `work`, and saves what it has found even if it fails or is stopped.
    pub fn saving(&mut self, work: impl FnOnce(&mut Self) -> Result<()>) -> Result<()> {
        let worked = work(self);
        self.file.save(&mut self.tree).and(worked)
    }

    /// Adds the positions of `line` that the book lacks.
    pub fn add_line(&mut self, line: &Line) -> Result<()> {
        self.add(line.positions().iter().rev().filter_map(Key::of_choice).collect())
    }

    /// Adds the positions that the book lacks. The later ones of a game should come first, so that
    /// no checkpoint holds a position without the moves that its search left out.
    pub fn add(&mut self, keys: Vec<Key>) -> Result<()> {
        let (mut planned, mut new) = (HashSet::new(), Vec::new());
        for key in keys {
            new.extend((self.tree.get(&key)?.is_none() && planned.insert(key)).then_some(key));
        }
        new.retain(&self.is_ours);
        self.search(&new, &planned, self.watch.deadline)
    }

    /// Finds a new leaf for each position whose leaf has joined the book.
    pub fn settle(&mut self) -> Result<()> {
        let outdated: Vec<Key> =
            self.tree.outdated().iter().copied().filter(&self.is_ours).collect();
        self.search(&outdated, &HashSet::new(), None)
    }

    /// Adds up to `count` positions below `root` by drop-out expansion.
    pub fn expand(&mut self, root: Key, mut count: u64, move_cost: u32) -> Result<()> {
        while count > 0 && !is_past(self.watch.deadline) {
            let mut batch = self.tree.drop_out(root, move_cost, &self.is_ours)?;
            if batch.is_empty() {
                break;
            }
            batch.truncate(count.try_into().unwrap_or(usize::MAX));
            for key in &batch {
                count -= u64::from(self.tree.get(key)?.is_none());
            }
            self.search(&batch, &HashSet::new(), self.watch.deadline)?;
            self.settle()?;
        }
        Ok(())
    }

    /// Searches again each position below `root` whose leaf is less than `depth` deep.
    pub fn deepen_all(&mut self, root: Key, depth: u32) -> Result<()> {
        let mut shallow = self.tree.shallow_below(root, depth)?;
        shallow.retain(&self.is_ours);
        self.search(&shallow, &HashSet::new(), self.watch.deadline)
    }

    /// Searches again at the end of the best line of each of `keys`, until every such line ends in a
    /// search of `depth`. A line that then looks worse gives way to another.
    pub fn deepen_lines(&mut self, keys: &[Key], depth: u32) -> Result<()> {
        let mut done = HashSet::new();
        while !is_past(self.watch.deadline) {
            let mut shallow = Vec::new();
            for &key in keys {
                shallow.extend(self.tree.shallow_source(key, depth)?.filter(|&it| done.insert(it)));
            }
            shallow.retain(&self.is_ours);
            if shallow.is_empty() {
                break;
            }
            self.search(&shallow, &HashSet::new(), self.watch.deadline)?;
        }
        Ok(())
    }

    fn search(
        &mut self,
        keys: &[Key],
        planned: &HashSet<Key>,
        deadline: Option<Instant>,
    ) -> Result<()> {
        if keys.is_empty() {
            return Ok(());
        }
        let Self { tree, searchers, searches, file, watch, saved, .. } = self;
        let jobs: Vec<Job> =
            keys.iter().map(|&key| tree.job(key, planned)).collect::<Result<_, _>>()?;
        let jobs = jobs.into_iter().take_while(|_| !is_past(deadline));
        searchers.search(jobs, watch.stop, |job, best| {
            tree.record(job, best);
            *searches += 1;
            if Instant::now() >= *saved + watch.checkpoints {
                let started = Instant::now();
                file.save(tree)?;
                // However large the book, most of the time goes on searching.
                *saved = Instant::now() + 4 * started.elapsed();
            }
            (watch.progress)(*searches, tree.count());
            Ok(())
        })?;
        Ok(tree.back_up()?)
    }
}

fn is_past(deadline: Option<Instant>) -> bool {
    deadline.is_some_and(|deadline| Instant::now() >= deadline)
}
