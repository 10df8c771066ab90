//! What this machine can give an engine.

use std::hash::{BuildHasher, RandomState};

use othello_core::EngineSpec;
#[doc(hidden)]
pub use othello_system::{is_strangers, yield_to_interface};

use crate::warn;

/// The `threads` of an engine for which nobody gave a count.
pub const AUTOMATIC_THREADS: usize = 0;

/// The cores that this process may use.
pub fn cores() -> usize {
    std::thread::available_parallelism().map_or(1, usize::from)
}

/// Whether the config, the SPEC or a flag gave `spec` its thread count.
pub fn has_explicit_threads(spec: &EngineSpec) -> bool {
    spec.threads != AUTOMATIC_THREADS
}

/// So many `threads`, or with a warning as many as there are cores.
pub fn within_cores(threads: usize) -> usize {
    let cores = cores();
    if threads > cores {
        warn(format_args!("threads lowered from {threads} to {cores}, the cores"));
    }
    threads.min(cores)
}

/// The threads for work that nobody plays beside: those that were asked for, or one for each core.
pub fn every_core(spec: &EngineSpec) -> usize {
    if has_explicit_threads(spec) { within_cores(spec.threads) } else { cores() }
}

/// The threads of an engine that plays on time, on a machine that has other work too.
pub(crate) fn automatic_threads(cores: usize) -> usize {
    if cores >= 4 { (cores - 2).min(4) } else { cores }
}

/// A seed that differs each time. It is short enough to type again, and to pass through any JSON reader.
pub fn fresh_seed() -> u64 {
    // A forked process has its parent's random state.
    RandomState::new().hash_one(std::process::id()) >> 32
}

/// The memory that this process may use, in MiB.
pub fn memory_mib() -> i64 {
    const UNKNOWN: i64 = 1 << 20;
    othello_system::usable_memory().map_or(UNKNOWN, |bytes| bytes >> 20)
}

/// The table that suits a solve of so many `moves_left`, on a machine with `memory_mib`. It doubles
/// with each move, up to a quarter of the memory.
pub fn hash_mib_to_solve(moves_left: u32, memory_mib: i64) -> usize {
    /// The most moves for which the usual table is enough.
    const USUAL: u32 = 28;
    let wanted = (EngineSpec::DEFAULT_HASH_MIB as i64) << moves_left.saturating_sub(USUAL).min(20);
    wanted.min(memory_mib / 4).max(1) as usize
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn big_machines_keep_two_cores_spare() {
        let threads = [1, 2, 3, 4, 5, 6, 64].map(automatic_threads);
        assert_eq!(threads, [1, 2, 3, 2, 3, 4, 4]);
    }

    #[test]
    fn a_solve_takes_the_table_that_it_needs_and_the_machine_can_spare() {
        let sizes = [0, 28, 29, 32, 60].map(|left| hash_mib_to_solve(left, 16 << 10));
        assert_eq!(sizes, [64, 64, 128, 1024, 4096]);
        assert_eq!(hash_mib_to_solve(30, 128), 32);
    }
}
