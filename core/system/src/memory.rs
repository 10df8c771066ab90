//! How much memory there is.

use sysinfo::{MemoryRefreshKind, System};

/// The bytes that this process may use: the machine's, or fewer if a container, a batch job or a
/// service has a limit.
pub fn usable_memory() -> Option<i64> {
    physical_bytes().into_iter().chain(crate::cgroup::memory_limit()).min()
}

fn physical_bytes() -> Option<i64> {
    let mut system = System::new().ok()?;
    system.refresh_memory_specifics(MemoryRefreshKind::nothing().with_ram());
    i64::try_from(system.total_memory()).ok().filter(|&bytes| bytes > 0)
}
