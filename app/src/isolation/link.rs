//! A child's line to its parent.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::sync::{Arc, Mutex};
use std::thread;
use std::time::Duration;

use serde::Serialize;
use serde::de::DeserializeOwned;

/// How long a child may take to tidy up once its parent has gone.
pub const FAREWELL: Duration = Duration::from_millis(500);

#[derive(Clone)]
pub struct Link(Arc<Mutex<dyn Write + Send>>);

impl Link {
    /// Takes over standard input and output, before any plugin can use them. A thread hands each
    /// message to `listen`, and then `None` when the parent has gone. Soon after that the process
    /// ends, even if a plugin hangs.
    pub fn open<M: DeserializeOwned>(
        mut listen: impl FnMut(Option<M>) + Send + 'static,
    ) -> io::Result<Self> {
        let (input, output) = take_stdio()?;
        thread::Builder::new().spawn(move || {
            let lines = BufReader::new(input).lines().map_while(Result::ok);
            lines.map_while(|it| serde_json::from_str(&it).ok()).for_each(|it| listen(Some(it)));
            listen(None);
            drop(listen);
            thread::sleep(FAREWELL);
            exit_now();
        })?;
        Ok(Self(Arc::new(Mutex::new(output))))
    }

    /// That the parent has gone shows on the input.
    pub fn send(&self, message: &impl Serialize) {
        if let (Ok(text), Ok(mut output)) = (serde_json::to_string(message), self.0.lock()) {
            let _ = output.write_all((text + "\n").as_bytes());
        }
    }
}

/// Afterwards a plugin reads nothing from standard input, and what it prints joins standard error.
#[cfg(unix)]
#[allow(unsafe_code)]
fn take_stdio() -> io::Result<(impl Read + Send, impl Write + Send)> {
    use std::fs::File;
    use std::os::fd::{AsFd, AsRawFd};

    let input = File::from(io::stdin().as_fd().try_clone_to_owned()?);
    let output = File::from(io::stdout().as_fd().try_clone_to_owned()?);
    let nothing = File::open("/dev/null")?;
    for (from, to) in [(nothing.as_raw_fd(), 0), (2, 1)] {
        // SAFETY: both are open, and no `File` owns a standard stream.
        if unsafe { libc::dup2(from, to) } < 0 {
            return Err(io::Error::last_os_error());
        }
    }
    Ok((input, output))
}

/// Here the parent skips whole lines that a plugin prints.
#[cfg(not(unix))]
fn take_stdio() -> io::Result<(impl Read + Send, impl Write + Send)> {
    Ok((io::stdin(), io::stdout()))
}

/// Runs no exit handler, since a hung plugin may hold what one needs.
#[allow(unsafe_code)]
fn exit_now() -> ! {
    // SAFETY: it takes no pointer.
    unsafe { libc::_exit(1) }
}
