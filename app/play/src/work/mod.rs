//! Work on other threads, so that a front end never waits for it.

mod in_order;
mod pool;
mod thinker;

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::sync::{Arc, OnceLock};
use std::time::{Duration, Instant};

use othello_core::Stop;
use othello_core::text::panic_message;
use othello_host::{Result, bail, invalid, unless_stopped};

pub use self::in_order::in_order;
use self::pool::Pool;
pub use self::pool::lock;
pub use self::thinker::Thinker;

type Wake = Arc<dyn Fn() + Send + Sync>;

/// A flag that follows `leader`, and is also raised from the `deadline` on.
pub(crate) fn stop_at(leader: &Stop, deadline: Option<Instant>) -> Stop {
    let leader = leader.clone();
    Stop::following(move || leader.is_raised() || deadline.is_some_and(|it| Instant::now() >= it))
}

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
    asked: Instant,
    started: Arc<OnceLock<Instant>>,
}

impl<T, P> Task<T, P> {
    /// The next news of the task in `slot`, which is emptied by its last.
    pub fn hear(slot: &mut Option<Self>) -> Option<News<T, P>> {
        let news = slot.as_ref()?.news.try_recv().ok()?;
        slot.take_if(|_| !matches!(news, News::Progress(_)));
        Some(news)
    }

    /// How long the work has had to wait for its turn.
    pub(crate) fn queued(&self) -> Duration {
        self.started.get().copied().unwrap_or_else(Instant::now) - self.asked
    }

    /// Waits for the result, unless `stop` is raised first. A front end's loop must not.
    pub fn wait(self, stop: &Stop) -> Result<T> {
        loop {
            match self.news.recv_timeout(Duration::from_millis(50)) {
                Ok(News::Done(result)) => return Ok(result),
                Ok(News::Failed(cause)) => bail!("{cause}"),
                Err(RecvTimeoutError::Disconnected) => bail!("the work was dropped"),
                _ => unless_stopped(stop)?,
            }
        }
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
    wake: Wake,
    started: Arc<OnceLock<Instant>>,
    _alive: Sender<()>,
}

impl<T, P> Job<T, P> {
    pub fn report(&self, progress: P) {
        self.tell(News::Progress(progress));
    }

    /// Does the work unless it was cancelled. A panic is put down to `culprit`.
    fn run(&self, culprit: &str, work: impl FnOnce(&Self) -> Result<T>) {
        if !self.stop.is_raised() {
            self.started.get_or_init(Instant::now);
            let result = catch_unwind(AssertUnwindSafe(|| work(self))).unwrap_or_else(|panic| {
                Err(invalid!("{culprit} panicked: {}", panic_message(&*panic)))
            });
            self.tell(result.map_or_else(|error| News::Failed(error.to_string()), News::Done));
        }
    }

    fn tell(&self, news: News<T, P>) {
        if self.news.send(news).is_ok() {
            (self.wake)();
        }
    }
}

/// Starts threads and ties them to a front end's loop.
#[derive(Clone)]
pub struct Crew {
    wake: Wake,
    /// The pool that all its thinkers share. Without it, each has a thread and an engine to itself.
    shared: Option<Arc<Pool>>,
    /// The most time for a move that is played on a clock.
    longest_move: Option<Duration>,
    /// Never sent on: it disconnects when every holder is gone.
    alive: Sender<()>,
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
    /// `wake` is called whenever a task has news.
    pub fn new(wake: impl Fn() + Send + Sync + 'static) -> (Self, Farewell) {
        let (alive, gone) = mpsc::channel();
        (Self { wake: Arc::new(wake), shared: None, longest_move: None, alive }, Farewell(gone))
    }

    /// Makes all thinkers take turns on so many threads, with at most `spares` engines idle. A clock
    /// then allows no more than `longest_move` at a time.
    pub fn sharing(self, threads: usize, spares: usize, longest_move: Duration) -> Self {
        let pool = Pool::new(threads, spares, self.alive.clone());
        Self { shared: Some(Arc::new(pool)), longest_move: Some(longest_move), ..self }
    }

    /// The same crew for another loop.
    pub fn waking(&self, wake: impl Fn() + Send + Sync + 'static) -> Self {
        Self { wake: Arc::new(wake), ..self.clone() }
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
        let (wake, _alive) = (Arc::clone(&self.wake), self.alive.clone());
        let (asked, started) = (Instant::now(), Arc::default());
        let task = Task { news, stop: stop.clone(), asked, started: Arc::clone(&started) };
        (task, Job { stop, news: sender, wake, started, _alive })
    }

    fn pool(&self) -> Arc<Pool> {
        self.shared.clone().unwrap_or_else(|| Arc::new(Pool::new(1, 1, self.alive.clone())))
    }
}
