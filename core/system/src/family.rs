//! Ties the life of an engine, and of whatever it starts, to ours.

use std::io;
use std::process::{Child, Command};
use std::thread;

/// An engine's processes, which are killed when this is dropped.
///
/// On Unix they form a process group, led by a watcher that waits on a pipe from us and kills the
/// group once it closes. That holds even if we are killed and, unlike `PR_SET_PDEATHSIG`, reaches
/// the engine behind a wrapper script and does not depend on the thread that started it. The
/// group also keeps the terminal's Ctrl-C from the engine, whose death would look like its fault.
///
/// On Windows a job object does the same.
pub struct Family {
    /// The watcher, if there is one, and then the engine.
    members: Vec<Child>,
    #[cfg(windows)]
    job: crate::windows::job::Job,
}

impl Family {
    /// Starts `command` as the engine.
    ///
    /// # Errors
    /// If it, or its watcher, cannot start.
    pub fn spawn(command: &mut Command) -> io::Result<Self> {
        let mut family = Self {
            members: Vec::new(),
            #[cfg(windows)]
            job: crate::windows::job::Job::new()?,
        };
        #[cfg(unix)]
        {
            use std::os::unix::process::CommandExt;
            use std::process::Stdio;

            let mut watcher = Command::new("/bin/sh");
            watcher.args(["-c", "trap '' HUP INT TERM; read -r _; kill -s KILL 0"]).env_clear();
            watcher.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null());
            let watcher = watcher.process_group(0).spawn().map_err(|cause| {
                io::Error::other(format!("no /bin/sh to watch over it: {cause}"))
            })?;
            command.process_group(watcher.id().cast_signed());
            family.members.push(watcher);
            family.members.push(command.spawn()?);
        }
        #[cfg(windows)]
        family.members.push(family.job.spawn(command)?);
        Ok(family)
    }

    /// The process that the command started.
    pub fn engine(&mut self) -> &mut Child {
        self.members.last_mut().expect("a family has its engine")
    }
}

impl Drop for Family {
    fn drop(&mut self) {
        let mut members = std::mem::take(&mut self.members);
        for member in &mut members {
            // Only the watcher still has its input here, and closing that sets it off.
            if member.stdin.take().is_none() {
                let _ = member.kill();
            }
        }
        // A large engine is slow to die, and a stopped search may not wait for that.
        let _ = thread::Builder::new().spawn(move || {
            for mut member in members {
                let _ = member.wait();
            }
        });
    }
}
