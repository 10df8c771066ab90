//! A lesson for the user's book, which goes on while the user looks at other positions.

use othello_core::{Line, Stop};
use othello_host::ErrorKind;

use super::Kit;
use crate::book::Lesson;
use crate::work::{News, Task};

pub struct Learning {
    pub lesson: Lesson,
    /// How many searches are done, or why there will be no more.
    pub searches: Result<u64, String>,
    task: Option<Task<u64>>,
    /// Not the task's own, since the task must still say when the last save is done.
    stop: Stop,
}

impl Learning {
    pub(super) fn start(kit: &Kit, lesson: Lesson, line: Line) -> Self {
        let (host, stop) = (kit.host.clone(), Stop::default());
        let task = kit.crew.spawn({
            let stop = stop.clone();
            move |job| {
                let (book, mut done) = (host.values_choice(host.default_spec().ok().as_ref())?, 0);
                let learned = lesson.learn(&host, &book, &line, &stop, |searches| {
                    done = searches;
                    job.report(searches);
                });
                match learned {
                    Err(cause) if cause.kind() == ErrorKind::Interrupted => Ok(done),
                    learned => learned,
                }
            }
        });
        Self { lesson, searches: Ok(0), task: Some(task), stop }
    }

    pub fn is_running(&self) -> bool {
        self.task.is_some()
    }

    /// The searches that are done stay in the book.
    pub(super) fn stop(&self) {
        self.stop.raise();
    }

    /// Says whether there was news.
    pub(super) fn hear(&mut self) -> bool {
        let mut has_news = false;
        while let Some(news) = Task::hear(&mut self.task) {
            has_news = true;
            self.searches = match news {
                News::Progress(searches) | News::Done(searches) => Ok(searches),
                News::Failed(cause) => Err(cause),
            };
        }
        has_news
    }
}

impl Drop for Learning {
    fn drop(&mut self) {
        self.stop();
    }
}
