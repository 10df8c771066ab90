//! Standard input, read on a thread of its own so that a line can stop a running search.

use std::sync::mpsc::{self, Receiver};
use std::time::{Duration, Instant};
use std::{io, thread};

use othello_core::Stop;
use othello_remote::lines::{self, TooLong};

/// A `quit` or an end of input that comes this long after the line before it is from a controller
/// that has given up. One that comes sooner ends a script, which still wants its answers.
const PAUSE: Duration = Duration::from_millis(250);

/// A line from the controller.
pub struct Message {
    pub line: Result<String, TooLong>,
    /// Raised once a later line has asked for the work on this one to end.
    pub stop: Stop,
}

/// Every line, in order. One for which `interrupts` holds stops the work on all before it.
pub fn open(interrupts: fn(&str) -> bool) -> io::Result<Receiver<Message>> {
    const QUEUED_LINES: usize = 256;
    let (sender, messages) = mpsc::sync_channel(QUEUED_LINES);
    thread::Builder::new().name("input".to_owned()).spawn(move || {
        let (mut stop, mut waiting_since) = (Stop::default(), Instant::now());
        for line in lines::read(io::stdin().lock()) {
            let text = line.as_deref().unwrap_or_default();
            let quits = text.split_whitespace().next_back() == Some("quit");
            if interrupts(text) || quits && waiting_since.elapsed() > PAUSE {
                std::mem::take(&mut stop).raise();
            }
            if sender.send(Message { line, stop: stop.clone() }).is_err() {
                return;
            }
            waiting_since = Instant::now();
        }
        if waiting_since.elapsed() > PAUSE {
            stop.raise();
        }
    })?;
    Ok(messages)
}
