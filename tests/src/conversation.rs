//! A program that is spoken to line by line.

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::Duration;

/// So long that only a hang reaches it.
pub(crate) const PATIENCE: Duration = Duration::from_secs(120);

/// A running program, which is killed when this is dropped.
pub struct Conversation {
    child: Child,
    lines: Receiver<String>,
}

impl Conversation {
    /// Starts `command`.
    pub fn start(mut command: Command) -> Self {
        let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let output = BufReader::new(child.stdout.take().unwrap());
        let (sender, lines) = mpsc::channel();
        std::thread::spawn(move || output.lines().try_for_each(|line| sender.send(line.unwrap())));
        Self { child, lines }
    }

    /// Sends `text` and a line end.
    pub fn send(&mut self, text: &str) {
        writeln!(self.child.stdin.as_mut().unwrap(), "{text}").unwrap();
    }

    /// The next lines, up to and including the first that begins with `start`.
    #[track_caller]
    pub fn until(&mut self, start: &str) -> Vec<String> {
        let mut heard: Vec<String> = Vec::new();
        while !heard.last().is_some_and(|line| line.starts_with(start)) {
            match self.lines.recv_timeout(PATIENCE) {
                Ok(line) => heard.push(line),
                Err(cause) => panic!("no `{start}` after {heard:#?}: {cause}"),
            }
        }
        heard
    }

    /// Sends a GTP command, and gives its reply of one line.
    #[track_caller]
    pub fn gtp(&mut self, command: &str) -> String {
        self.send(command);
        let reply = self.until("").concat();
        assert_eq!(self.until(""), [""], "after {reply}");
        reply.trim_end().to_owned()
    }

    /// Stays silent for longer than a script would between two lines.
    pub fn pause(&self) {
        std::thread::sleep(Duration::from_secs(2));
    }

    /// Closes the program's input.
    pub fn hang_up(&mut self) {
        self.child.stdin = None;
    }

    /// Waits for the program to end by itself, and gives its exit status.
    #[track_caller]
    pub fn end(mut self) -> Option<i32> {
        loop {
            match self.lines.recv_timeout(PATIENCE) {
                Ok(_) => {}
                Err(RecvTimeoutError::Disconnected) => return self.child.wait().unwrap().code(),
                Err(RecvTimeoutError::Timeout) => panic!("the program does not end"),
            }
        }
    }
}

impl Drop for Conversation {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}
