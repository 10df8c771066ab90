//! Sharing the processor with a front end.

/// Lets the user's terminal or browser run before this thread, and before those that it starts.
/// Only on Linux does a thread have a priority of this kind.
pub fn yield_to_interface() {
    #[cfg(target_os = "linux")]
    let _ = rustix::process::nice(5);
}
