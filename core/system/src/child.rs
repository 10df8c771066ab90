//! This program as a child process of its own.

use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};
use std::process::Command;

/// The command that starts `program` out of reach of the terminal's Ctrl-C, since a death by that
/// would look like a crash.
pub fn sheltered(program: &Path) -> Command {
    let mut command = Command::new(program);
    #[cfg(unix)]
    std::os::unix::process::CommandExt::process_group(&mut command, 0);
    #[cfg(windows)]
    std::os::windows::process::CommandExt::creation_flags(
        &mut command,
        windows_sys::Win32::System::Threading::CREATE_NEW_PROCESS_GROUP,
    );
    command
}

/// The path that starts this program again.
///
/// # Errors
/// If the system does not say where the program is.
pub fn running_build() -> io::Result<PathBuf> {
    // This still names the running build after a newer one has been installed.
    #[cfg(target_os = "linux")]
    if let Ok(path) = std::fs::read_link("/proc/self/exe")
        && !path.exists()
    {
        return Ok("/proc/self/exe".into());
    }
    std::env::current_exe()
}

/// Standard input and output, for the caller alone. Afterwards a plugin reads nothing from the one,
/// and what it prints to the other joins standard error.
///
/// # Errors
/// If a stream is closed.
pub fn take_stdio() -> io::Result<(File, File)> {
    cfg_select! {
        windows => crate::windows::stdio::take(),
        _ => {
            use std::os::fd::AsFd;

            let input = File::from(io::stdin().as_fd().try_clone_to_owned()?);
            let output = File::from(io::stdout().as_fd().try_clone_to_owned()?);
            rustix::stdio::dup2_stdin(File::open("/dev/null")?)?;
            rustix::stdio::dup2_stdout(io::stderr())?;
            Ok((input, output))
        }
    }
}

/// On Windows, makes what a plugin starts end with this process, and a crash show no dialog.
pub fn contain_plugins() {
    #[cfg(windows)]
    let _ = crate::windows::job::Job::new().and_then(crate::windows::job::Job::enter);
}

/// Ends the process with no exit handler, since a hung plugin may hold what one needs.
#[cfg_attr(windows, allow(unsafe_code))]
pub fn exit_now() -> ! {
    // There even `_exit` waits for each library to tidy up.
    #[cfg(windows)]
    // SAFETY: the handle of the current process is always valid.
    unsafe {
        use windows_sys::Win32::System::Threading::{GetCurrentProcess, TerminateProcess};
        TerminateProcess(GetCurrentProcess(), 1);
    }
    signal_hook::low_level::exit(1)
}
