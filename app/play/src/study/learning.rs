//! A lesson for the user's book, which goes on while the user looks at other positions.

use othello_core::Line;

use super::Kit;
use crate::book::Lesson;
use crate::work::{News, Task};

pub struct Learning {
    pub lesson: Lesson,
    /// How many searches are done, or why there will be no more.
    pub searches: Result<u64, String>,
    task: Option<Task<u64>>,
}

impl Learning {
    pub(super) fn start(kit: &Kit, lesson: Lesson, line: Line) -> Self {
        let host = kit.host.clone();
        let task = kit.crew.spawn(move |job| {
            let book = host.values_choice(host.default_spec().ok().as_ref())?;
            lesson.learn(&host, &book, &line, &job.stop, |searches| job.report(searches))
        });
        Self { lesson, searches: Ok(0), task: Some(task) }
    }

    pub fn is_running(&self) -> bool {
        self.task.is_some()
    }

    /// The searches that are done stay in the book.
    pub(super) fn stop(&mut self) {
        self.task = None;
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
