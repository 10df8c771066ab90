//! How much memory there is.

/// The bytes that this process may use: the machine's, or fewer if a container, a batch job or a
/// service has a limit.
pub fn usable_memory() -> Option<i64> {
    physical_bytes().into_iter().chain(crate::cgroup::memory_limit()).min()
}

#[cfg(unix)]
#[allow(unsafe_code)]
fn physical_bytes() -> Option<i64> {
    // SAFETY: `sysconf` takes no pointer, and answers -1 to a name that it does not know.
    let query = |name| unsafe { libc::sysconf(name) } as i64;
    let (pages, size) = (query(libc::_SC_PHYS_PAGES), query(libc::_SC_PAGESIZE));
    (pages > 0 && size > 0).then(|| pages.saturating_mul(size))
}

#[cfg(not(unix))]
fn physical_bytes() -> Option<i64> {
    None
}
