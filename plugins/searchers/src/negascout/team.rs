//! What the threads of one search know of each other.
//!
//! Every thread runs the whole search, and learns from the others through the table (Lazy SMP). So
//! that they do different work, a thread puts off a move that another is inside, and comes back to
//! it once the rest are done. That is ABDADA (Jean-Christophe Weill), with its marks in a small
//! table of their own.

use std::sync::OnceLock;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicU64, AtomicUsize};

use rayon::{ThreadPool, ThreadPoolBuilder};

const CLAIMS: usize = 1 << 12;

/// A value on cache lines of its own, so that writing it slows no reader of another.
#[derive(Default)]
#[repr(align(128))]
struct Apart<T>(T);

pub(super) struct Team {
    /// The threads besides the caller's. They start with the first search and sleep between searches.
    pool: OnceLock<Option<ThreadPool>>,
    /// The keys of positions that a thread is inside. It is empty when there is one thread.
    claims: Vec<AtomicU64>,
    /// The nodes of each thread.
    nodes: Vec<Apart<AtomicU64>>,
    /// How many steps of the schedule need no more work: all of them, once the search is over.
    steps_done: AtomicUsize,
}

impl Team {
    pub(super) fn new(threads: usize) -> Self {
        Self {
            pool: OnceLock::new(),
            claims: (0..if threads > 1 { CLAIMS } else { 0 }).map(|_| AtomicU64::new(0)).collect(),
            nodes: (0..threads).map(|_| Apart::default()).collect(),
            steps_done: AtomicUsize::new(0),
        }
    }

    /// Runs `lead` on this thread, and `help` on another for each of the `helpers`. The search is
    /// done for all once `lead` ends, even by a panic.
    pub(super) fn run<H: Send, R>(
        &self,
        helpers: impl Iterator<Item = H>,
        help: impl Fn(H) + Sync,
        lead: impl FnOnce() -> R,
    ) -> R {
        struct Leading<'a>(&'a Team);
        impl Drop for Leading<'_> {
            fn drop(&mut self) {
                self.0.finish_steps(usize::MAX);
            }
        }

        self.nodes.iter().for_each(|nodes| nodes.0.store(0, Relaxed));
        self.steps_done.store(0, Relaxed);
        let Some(pool) = self.pool() else { return lead() };
        pool.in_place_scope(|scope| {
            let (_leading, help) = (Leading(self), &help);
            helpers.for_each(|helper| scope.spawn(move |_| help(helper)));
            lead()
        })
    }

    fn pool(&self) -> Option<&ThreadPool> {
        let start = || {
            let builder = ThreadPoolBuilder::new().num_threads(self.nodes.len() - 1);
            // Threads that the system refuses only make the search slower.
            let built = builder.thread_name(|index| format!("search-{}", index + 1)).build();
            built.inspect_err(|cause| tracing::warn!("cannot start search threads: {cause}")).ok()
        };
        self.pool.get_or_init(|| self.has_helpers().then(start).flatten()).as_ref()
    }

    pub(super) fn finish_steps(&self, steps: usize) {
        self.steps_done.fetch_max(steps, Relaxed);
    }

    pub(super) fn is_past(&self, step: usize) -> bool {
        self.steps_done.load(Relaxed) > step
    }

    #[inline(always)]
    pub(super) fn has_helpers(&self) -> bool {
        !self.claims.is_empty()
    }

    /// Counts `nodes` more for the thread with this `index`, which alone may call this.
    pub(super) fn add_nodes(&self, index: usize, nodes: u64) {
        let count = &self.nodes[index].0;
        count.store(count.load(Relaxed) + nodes, Relaxed);
    }

    pub(super) fn nodes(&self) -> u64 {
        self.nodes.iter().map(|nodes| nodes.0.load(Relaxed)).sum()
    }

    /// Marks the position of `key` as taken, unless it is already. A race or a clash of keys costs
    /// only repeated work.
    #[inline(always)]
    pub(super) fn claim(&self, key: u64) -> Option<Claim<'_>> {
        let slot = &self.claims[key as usize % CLAIMS];
        (slot.load(Relaxed) != key).then(|| {
            slot.store(key, Relaxed);
            Claim(slot)
        })
    }
}

/// Frees a position when dropped.
pub(super) struct Claim<'a>(&'a AtomicU64);

impl Drop for Claim<'_> {
    #[inline(always)]
    fn drop(&mut self) {
        self.0.store(0, Relaxed);
    }
}
