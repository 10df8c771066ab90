//! Work on other threads, so that the screen never waits for it.

mod thinker;

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::mpsc::{self, Receiver, Sender};
use std::time::Duration;

use anyhow::{Result, anyhow};
use othello_core::Stop;
use othello_core::text::panic_message;

pub use self::thinker::Thinker;
use super::event::Event;

/// What a task has to say: how far it has come, or how it ended.
pub enum News<T, P> {
    Progress(P),
    Done(T),
    Failed(String),
}

/// A claim on running work. Dropping it stops the work, and nothing more is heard of it.
pub struct Task<T, P = T> {
    news: Receiver<News<T, P>>,
    stop: Stop,
}

impl<T, P> Task<T, P> {
    /// The next news of the task in `slot`, which is emptied by its last.
    pub fn hear(slot: &mut Option<Self>) -> Option<News<T, P>> {
        let news = slot.as_ref()?.news.try_recv().ok()?;
        slot.take_if(|_| !matches!(news, News::Progress(_)));
        Some(news)
    }
}

impl<T, P> Drop for Task<T, P> {
    fn drop(&mut self) {
        self.stop.raise();
    }
}

/// The worker's end of a [`Task`].
pub struct Job<T, P> {
    pub stop: Stop,
    news: Sender<News<T, P>>,
    crew: Crew,
}

impl<T, P> Job<T, P> {
    pub fn report(&self, progress: P) {
        self.tell(News::Progress(progress));
    }

    /// Does the work unless it was cancelled. A panic is put down to `culprit`.
    fn run(&self, culprit: &str, work: impl FnOnce(&Self) -> Result<T>) {
        if !self.stop.is_raised() {
            let result = catch_unwind(AssertUnwindSafe(|| work(self))).unwrap_or_else(|panic| {
                Err(anyhow!("{culprit} panicked: {}", panic_message(&*panic)))
            });
            self.tell(result.map_or_else(|error| News::Failed(format!("{error:#}")), News::Done));
        }
    }

    fn tell(&self, news: News<T, P>) {
        if self.news.send(news).is_ok() {
            let _ = self.crew.events.send(Event::News);
        }
    }
}

/// Starts threads and ties them to the loop.
#[derive(Clone)]
pub struct Crew {
    events: Sender<Event>,
    /// Never sent on: it disconnects when every holder is gone.
    _alive: Sender<()>,
}

/// Tells when a [`Crew`] and all its threads are gone.
pub struct Farewell(Receiver<()>);

impl Farewell {
    /// Gives the engines a moment to end their child processes. One that hangs is left behind.
    pub fn wait(self) {
        let _ = self.0.recv_timeout(Duration::from_secs(1));
    }
}

impl Crew {
    pub fn new(events: Sender<Event>) -> (Self, Farewell) {
        let (alive, gone) = mpsc::channel();
        (Self { events, _alive: alive }, Farewell(gone))
    }

    /// Does `work` on a thread of its own.
    pub fn spawn<T: Send + 'static, P: Send + 'static>(
        &self,
        work: impl FnOnce(&Job<T, P>) -> Result<T> + Send + 'static,
    ) -> Task<T, P> {
        let (task, job) = self.task();
        std::thread::spawn(move || job.run("the program", work));
        task
    }

    fn task<T, P>(&self) -> (Task<T, P>, Job<T, P>) {
        let ((sender, news), stop) = (mpsc::channel(), Stop::default());
        (Task { news, stop: stop.clone() }, Job { stop, news: sender, crew: self.clone() })
    }
}
