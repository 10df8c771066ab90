//! The running estimate on standard error: a bar on a terminal, and otherwise a line now and then.

use std::sync::atomic::{AtomicU64, Ordering};
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use crate::output;

pub struct Progress {
    bar: ProgressBar,
    total: u64,
    started: Instant,
    updates: AtomicU64,
}

impl Progress {
    pub fn new(done: u64, total: u64) -> Self {
        let style = ProgressStyle::with_template("[{bar:16}] {pos}/{len} {eta} left  {wide_msg}");
        let bar = ProgressBar::new(total)
            .with_style(style.expect("the template is valid").progress_chars("=> "))
            .with_position(done)
            .with_finish(ProgressFinish::AndClear);
        bar.reset_eta();
        Self { bar, total, started: Instant::now(), updates: AtomicU64::new(0) }
    }

    /// If an update is due, shows the games done and the status that `read` gives.
    pub fn update(&self, read: impl FnOnce() -> (u64, String)) {
        let period = Duration::from_millis(if self.bar.is_hidden() { 30_000 } else { 100 });
        let due = self.started.elapsed().div_duration_f64(period) as u64;
        if self.updates.swap(due, Ordering::Relaxed) == due {
            return;
        }
        let (done, status) = read();
        if self.bar.is_hidden() {
            output::notice(format_args!("{done}/{}  {status}", self.total));
        }
        self.bar.set_position(done);
        self.bar.set_message(status);
    }

    /// Runs `print` with the bar out of the way.
    pub fn above<T>(&self, print: impl FnOnce() -> T) -> T {
        self.bar.suspend(print)
    }
}
