//! A running engine. A thread serves each of its pipes, so that it can never block us.

mod launch;

use std::io::{BufReader, Read, Write};
use std::process::{ExitStatus, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::sync::{Arc, Mutex};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use othello_core::text::printable;
use othello_core::{Error, Result, Stop};
use othello_system::Family;

pub use self::launch::Launch;
use crate::lines;
use crate::rules::{TIMED_OUT, UNANSWERED};

/// How often a wait looks at its stop flag.
const TICK: Duration = Duration::from_millis(5);
/// How long an engine that is ending gets to do so.
const GRACE: Duration = Duration::from_millis(500);

/// Why a wait ended without its reply.
#[derive(Debug)]
pub enum Failure {
    /// The stop flag was raised.
    Stopped,
    /// The engine failed. The text completes a sentence that begins with "it".
    Fault(String),
}

/// How long to wait for an engine.
pub struct Wait<'a> {
    pub stop: &'a Stop,
    pub limit: Duration,
    pub since: Instant,
}

impl<'a> Wait<'a> {
    pub fn new(stop: &'a Stop, limit: Duration) -> Self {
        Self { stop, limit, since: Instant::now() }
    }

    /// A wait from now that is longer by `time`.
    pub fn extended(&self, time: Duration) -> Self {
        Self::new(self.stop, self.limit.saturating_add(time))
    }
}

pub struct Process {
    family: Family,
    input: Sender<String>,
    output: Receiver<String>,
    /// The end of what the engine has written to standard error.
    errors: Arc<Mutex<Vec<u8>>>,
    error_reader: JoinHandle<()>,
    lines_sent: u32,
    last_sent: String,
    /// The last line since then.
    last_heard: String,
}

impl Process {
    pub fn spawn(launch: &Launch) -> Result<Self> {
        const QUEUED_LINES: usize = 64;
        let mut command = launch.command();
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut family = Family::spawn(&mut command)
            .map_err(|cause| Error::new(format!("cannot start {launch}: {cause}")))?;
        let child = family.engine();
        let (Some(mut stdin), Some(stdout), Some(stderr)) =
            (child.stdin.take(), child.stdout.take(), child.stderr.take())
        else {
            unreachable!("all three are piped")
        };

        let (input, unsent) = mpsc::channel::<String>();
        thread::Builder::new()
            .spawn(move || unsent.iter().try_for_each(|line| stdin.write_all(line.as_bytes())))?;
        let (heard, output) = mpsc::sync_channel(QUEUED_LINES);
        thread::Builder::new().spawn(move || {
            lines::read(BufReader::new(stdout)).flatten().try_for_each(|line| heard.send(line))
        })?;
        let errors = Arc::default();
        let tail = Arc::clone(&errors);
        let error_reader = thread::Builder::new().spawn(move || keep_tail(stderr, &tail))?;

        let (lines_sent, last_sent, last_heard) = Default::default();
        Ok(Self { family, input, output, errors, error_reader, lines_sent, last_sent, last_heard })
    }

    /// Sends a line. That the engine has gone shows when its reply is awaited.
    pub fn send(&mut self, line: &str) {
        line.clone_into(&mut self.last_sent);
        self.last_heard.clear();
        self.interject(line);
    }

    /// Sends a line while the reply to an earlier one is still awaited.
    pub fn interject(&mut self, line: &str) {
        tracing::debug!("engine < {}", printable(line, 1000));
        let _ = self.input.send(format!("{line}\n"));
        self.lines_sent += 1;
    }

    pub fn lines_sent(&self) -> u32 {
        self.lines_sent
    }

    /// The next line, if one comes before `most` or a few milliseconds have passed.
    pub fn poll(&mut self, wait: &Wait<'_>, most: Duration) -> Result<Option<String>, Failure> {
        if wait.stop.is_raised() {
            return Err(Failure::Stopped);
        }
        let line = match self.output.recv_timeout(most.min(TICK)) {
            Ok(line) => Some(line),
            Err(RecvTimeoutError::Timeout) => None,
            Err(RecvTimeoutError::Disconnected) => {
                let ending = match self.await_exit(wait.stop) {
                    Some(status) => format!("ended ({status})"),
                    None => "closed its output".to_owned(),
                };
                return Err(self.unanswered(&ending));
            }
        };
        if let Some(line) = line.as_ref().filter(|line| !line.is_empty()) {
            tracing::debug!("engine > {}", printable(line, 1000));
            self.last_heard.clone_from(line);
        }
        // A reply that came while we were suspended still counts, but endless chatter does not.
        let limit = if line.is_some() { wait.limit.saturating_mul(2) } else { wait.limit };
        if wait.since.elapsed() > limit {
            let seconds = wait.limit.as_secs_f32();
            return Err(self.unanswered(&format!("{TIMED_OUT} after {seconds} s")));
        }
        Ok(line)
    }

    /// Skips lines until `pick` takes one.
    pub fn find<T>(
        &mut self,
        wait: &Wait<'_>,
        mut pick: impl FnMut(&str) -> Option<T>,
    ) -> Result<T, Failure> {
        loop {
            if let Some(found) = self.poll(wait, TICK)?.and_then(|line| pick(&line)) {
                return Ok(found);
            }
        }
    }

    /// The last lines of the engine's standard error, safe to show.
    pub fn last_errors(&self) -> Vec<String> {
        const MOST_LINES: usize = 8;
        let Ok(bytes) = self.errors.lock() else { return Vec::new() };
        let text = String::from_utf8_lossy(&bytes);
        let lines: Vec<&str> =
            text.lines().map(str::trim_end).filter(|it| !it.is_empty()).collect();
        let last = &lines[lines.len().saturating_sub(MOST_LINES)..];
        last.iter().map(|line| printable(line, 200)).collect()
    }

    /// Lets the engine end by itself before it is killed.
    pub fn quit(mut self) {
        self.send("quit");
        self.await_exit(&Stop::default());
    }

    /// Waits briefly for the engine to end, and for the last of its standard error.
    fn await_exit(&mut self, stop: &Stop) -> Option<ExitStatus> {
        let since = Instant::now();
        loop {
            let status = self.family.engine().try_wait().ok().flatten();
            let is_done = status.is_some() && self.error_reader.is_finished();
            if is_done || stop.is_raised() || since.elapsed() > GRACE {
                return status;
            }
            thread::sleep(TICK / 5);
        }
    }

    fn unanswered(&self, event: &str) -> Failure {
        let mut text = format!("{event} {UNANSWERED} `{}`", printable(&self.last_sent, 40));
        if !self.last_heard.is_empty() {
            text += &format!("; its last line was `{}`", printable(&self.last_heard, 100));
        }
        Failure::Fault(text)
    }
}

fn keep_tail(mut source: impl Read, tail: &Mutex<Vec<u8>>) {
    const KEPT_BYTES: usize = 2048;
    let mut chunk = [0; 16 * 1024];
    while let (Ok(count @ 1..), Ok(mut tail)) = (source.read(&mut chunk), tail.lock()) {
        tail.extend_from_slice(&chunk[..count]);
        let excess = tail.len().saturating_sub(KEPT_BYTES);
        tail.drain(..excess);
    }
}
