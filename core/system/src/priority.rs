//! Sharing the processor with a front end.

/// Lets the user's terminal or browser run before this thread, and before those that it starts.
/// Only on Linux does a thread hand its priority down, so elsewhere the whole process yields.
#[cfg_attr(windows, allow(unsafe_code))]
pub fn yield_to_interface() {
    #[cfg(target_os = "linux")]
    let _ = rustix::process::nice(5);
    #[cfg(all(unix, not(target_os = "linux")))]
    if rustix::process::getpriority_process(None).is_ok_and(|niceness| niceness < 5) {
        let _ = rustix::process::setpriority_process(None, 5);
    }
    #[cfg(windows)]
    // SAFETY: the handle of the current process is always valid.
    unsafe {
        use windows_sys::Win32::System::Threading::{
            BELOW_NORMAL_PRIORITY_CLASS, GetCurrentProcess, GetPriorityClass,
            NORMAL_PRIORITY_CLASS, SetPriorityClass,
        };
        if GetPriorityClass(GetCurrentProcess()) == NORMAL_PRIORITY_CLASS {
            SetPriorityClass(GetCurrentProcess(), BELOW_NORMAL_PRIORITY_CLASS);
        }
    }
}

#[cfg(all(test, windows))]
#[allow(unsafe_code)]
mod tests {
    use windows_sys::Win32::System::Threading::{
        GetCurrentProcess, GetPriorityClass, NORMAL_PRIORITY_CLASS,
    };

    #[test]
    fn the_process_yields() {
        super::yield_to_interface();
        // SAFETY: the handle of the current process is always valid.
        assert_ne!(unsafe { GetPriorityClass(GetCurrentProcess()) }, NORMAL_PRIORITY_CLASS);
    }
}
