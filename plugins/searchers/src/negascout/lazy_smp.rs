//! The parallel search: Lazy SMP with ABDADA.
//!
//! Every thread runs the whole search, and they share results through the TT (Lazy SMP). To spread the
//! work, a thread defers a move that another is searching, and returns to it after the other moves.
//! That is ABDADA (Jean-Christophe Weill), with its [`Claims`] in a small table apart from the TT.

use std::sync::OnceLock;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicU64, AtomicUsize};

use rayon::{ThreadPool, ThreadPoolBuilder};

use super::claims::Claims;

/// A value on cache lines of its own, to avoid false sharing.
#[derive(Default)]
#[repr(align(128))]
struct CachePadded<T>(T);

pub(super) struct LazySmp {
    /// The helper threads. They start with the first search and sleep between searches.
    pool: OnceLock<Option<ThreadPool>>,
    pub(super) claims: Claims<{ 1 << 12 }>,
    /// The nodes of each thread.
    nodes: Vec<CachePadded<AtomicU64>>,
    /// How many iterations are finished. It is `usize::MAX` once the search is over. It only tells a
    /// thread to stop: the results themselves pass through a lock.
    iterations_done: AtomicUsize,
}

impl LazySmp {
    pub(super) fn new(threads: usize) -> Self {
        Self {
            pool: OnceLock::new(),
            claims: Claims::new(),
            nodes: (0..threads).map(|_| CachePadded::default()).collect(),
            iterations_done: AtomicUsize::new(0),
        }
    }

    /// Runs `main` on this thread, and `help` on another for each of the `helpers`. The helpers stop
    /// once `main` returns or panics.
    pub(super) fn run<H: Send, R>(
        &self,
        helpers: impl Iterator<Item = H>,
        help: impl Fn(H) + Sync,
        main: impl FnOnce() -> R,
    ) -> R {
        struct StopHelpers<'a>(&'a LazySmp);
        impl Drop for StopHelpers<'_> {
            fn drop(&mut self) {
                self.0.finish_iterations(usize::MAX);
            }
        }

        self.nodes.iter().for_each(|nodes| nodes.0.store(0, Relaxed));
        self.iterations_done.store(0, Relaxed);
        let Some(pool) = self.pool() else { return main() };
        pool.in_place_scope(|scope| {
            let (_stop_helpers, help) = (StopHelpers(self), &help);
            helpers.for_each(|helper| scope.spawn(move |_| help(helper)));
            main()
        })
    }

    fn pool(&self) -> Option<&ThreadPool> {
        let start = || {
            let builder = ThreadPoolBuilder::new().num_threads(self.nodes.len() - 1);
            // If the system refuses the threads, the main thread searches alone.
            let built = builder.thread_name(|index| format!("search-{}", index + 1)).build();
            built.inspect_err(|cause| tracing::warn!("cannot start search threads: {cause}")).ok()
        };
        self.pool.get_or_init(|| self.has_helpers().then(start).flatten()).as_ref()
    }

    pub(super) fn finish_iterations(&self, iterations: usize) {
        self.iterations_done.fetch_max(iterations, Relaxed);
    }

    pub(super) fn is_past(&self, iteration: usize) -> bool {
        self.iterations_done.load(Relaxed) > iteration
    }

    #[inline(always)]
    pub(super) fn has_helpers(&self) -> bool {
        self.nodes.len() > 1
    }

    /// Counts `nodes` more for the thread with this `index`, which alone may call this.
    pub(super) fn add_nodes(&self, index: usize, nodes: u64) {
        let count = &self.nodes[index].0;
        count.store(count.load(Relaxed) + nodes, Relaxed);
    }

    pub(super) fn nodes(&self) -> u64 {
        self.nodes.iter().map(|nodes| nodes.0.load(Relaxed)).sum()
    }
}
