//! What this machine can give an engine.

use othello_core::{EngineSpec, Value};

use crate::output;

/// The `threads` of an engine for which nobody gave a count.
pub const AUTOMATIC_THREADS: usize = 0;

/// The option that limits a searcher that simulates, as `nodes` does any other.
pub const SIMULATIONS: &str = "simulations";

/// The cores that this process may use.
pub fn cores() -> usize {
    std::thread::available_parallelism().map_or(1, usize::from)
}

/// Whether the config, the SPEC or a flag gave `spec` its thread count.
pub fn has_explicit_threads(spec: &EngineSpec) -> bool {
    spec.threads != AUTOMATIC_THREADS
}

/// The threads that `spec` searches on. It warns if that is fewer than were asked for.
pub fn threads(spec: &EngineSpec) -> usize {
    let cores = cores();
    if spec.threads > cores {
        output::warn(format_args!("threads lowered from {} to {cores}, the cores", spec.threads));
    }
    if has_explicit_threads(spec) {
        spec.threads.min(cores)
    } else {
        automatic_threads(spec, cores)
    }
}

/// The threads for work that nobody plays beside: those that were asked for, or one for each core.
pub fn every_core(spec: &EngineSpec) -> usize {
    if has_explicit_threads(spec) { threads(spec) } else { cores() }
}

/// Whether a size alone limits the search, and no time. Such a search is meant to repeat exactly.
pub fn is_repeatable(spec: &EngineSpec) -> bool {
    let is_counted = matches!(spec.searcher.options.get(SIMULATIONS), Some(Value::Int(1..)));
    let limits = if is_counted { spec.limits } else { spec.limits.or_default() };
    limits.time.is_none() && limits.clock.is_none()
}

fn automatic_threads(spec: &EngineSpec, cores: usize) -> usize {
    match cores {
        _ if is_repeatable(spec) => 1,
        4.. => (cores - 2).min(4),
        _ => cores,
    }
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
    use othello_core::Limits;

    use super::*;

    #[test]
    fn big_machines_keep_two_cores_spare() {
        let threads =
            [1, 2, 3, 4, 5, 6, 64].map(|cores| automatic_threads(&EngineSpec::new("any"), cores));
        assert_eq!(threads, [1, 2, 3, 2, 3, 4, 4]);
    }

    #[test]
    fn a_solve_takes_the_table_that_it_needs_and_the_machine_can_spare() {
        let sizes = [0, 28, 29, 32, 60].map(|left| hash_mib_to_solve(left, 16 << 10));
        assert_eq!(sizes, [64, 64, 128, 1024, 4096]);
        assert_eq!(hash_mib_to_solve(30, 128), 32);
    }

    #[test]
    fn a_search_without_a_time_limit_gets_one_thread() {
        let mut spec = EngineSpec::new("any");
        for limits in [Limits::depth(9), Limits::nodes(9)] {
            spec.limits = limits;
            assert_eq!(automatic_threads(&spec, 8), 1);
        }
        spec.limits = Limits::default();
        spec.searcher.options.set("simulations", Value::Int(9));
        assert_eq!(automatic_threads(&spec, 8), 1);
    }
}
