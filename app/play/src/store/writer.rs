//! The thread that changes the store, and goes on trying a change until it is made.

use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::sync::{Arc, Mutex};
use std::time::{Duration, SystemTime};

use othello_core::{Line, Side};
use othello_host::{Host, Result};

use super::{BUSY, Card, Conflict, Question, Shelved, Slot, Store};
use crate::work::{Crew, Job, News, Task, lock};

const RETRY_AFTER: Duration = Duration::from_secs(1);

pub enum Change {
    Put(Host, Box<Shelved>),
    Remove(Slot),
    Answer {
        question: Question,
        is_right: bool,
        took: Duration,
        time: SystemTime,
    },
    Discard(Card),
    /// Puts a line into a side's repertoire, or takes its last move out.
    Mark {
        side: Side,
        line: Line,
        is_wanted: bool,
    },
    /// A [preference](super::Preference)'s name and its JSON.
    Remember(&'static str, String),
}

impl Change {
    fn slot(&self) -> Option<&Slot> {
        match self {
            Self::Put(_, game) => Some(&game.slot),
            Self::Remove(slot) => Some(slot),
            _ => None,
        }
    }

    fn make(&self, store: &Store) -> Result<Option<Conflict>> {
        match self {
            Self::Put(host, game) => return store.put(host, game),
            Self::Remove(slot) => return store.remove(slot),
            Self::Answer { question, is_right, took, time } => {
                store.answer(question, *is_right, *took, *time)?;
            }
            Self::Discard(card) => store.discard(card)?,
            Self::Mark { side, line, is_wanted } => store.mark(*side, line, *is_wanted)?,
            // A choice that is forgotten is not worth an alarm.
            Self::Remember(name, json) => drop(store.remember(name, json)),
        }
        Ok(None)
    }
}

/// What a [`Writer`] has to say.
pub enum Progress {
    /// Every change has been made.
    Done,
    /// A change has failed, for this cause. A retry that also fails is not reported.
    Failed(String),
    /// Every change has been made, after a failure.
    Recovered,
    Conflict(Conflict),
}

/// The changes that have not been made, oldest first.
#[derive(Clone, Default)]
pub struct Backlog {
    pub changes: Vec<Arc<Change>>,
    /// Why the last try failed, if it did.
    pub fault: Option<String>,
}

impl Backlog {
    pub fn holds(&self, slot: &Slot) -> bool {
        self.changes.iter().any(|change| change.slot().is_some_and(|it| it.is(slot)))
    }
}

/// Wakes the thread. It drops a sender once it has tried every change.
type Call = Option<Sender<()>>;

pub struct Writer {
    backlog: Arc<Mutex<Backlog>>,
    calls: Sender<Call>,
    task: Option<Task<(), Progress>>,
}

impl Writer {
    pub fn start(crew: &Crew, store: Store) -> Self {
        let (backlog, (calls, called)) = (Arc::default(), mpsc::channel());
        let shared = Arc::clone(&backlog);
        let (running, has_begun) = mpsc::channel::<()>();
        let task = crew.spawn(move |job| {
            drop(running);
            serve(&store, &shared, &called, job);
            Ok(())
        });
        // A task that is dropped before it begins never runs, and its changes would be lost.
        let _ = has_begun.recv();
        Self { backlog, calls, task: Some(task) }
    }

    /// Returns at once. The change takes the place of any that waits for the same game.
    pub fn submit(&self, change: Change) {
        let mut backlog = lock(&self.backlog);
        backlog.changes.retain(|old| !old.slot().zip(change.slot()).is_some_and(|(a, b)| a.is(b)));
        backlog.changes.push(Arc::new(change));
        let _ = self.calls.send(None);
    }

    /// Has every change tried now, waits for that no longer than `patience`, and gives what is left.
    pub fn flush(&self, patience: Duration) -> Backlog {
        let (sender, tried) = mpsc::channel();
        let _ = self.calls.send(Some(sender));
        let _ = tried.recv_timeout(patience);
        lock(&self.backlog).clone()
    }

    pub fn hear(&mut self) -> Option<Progress> {
        match Task::hear(&mut self.task)? {
            News::Progress(progress) => Some(progress),
            News::Failed(cause) => Some(Progress::Failed(cause)),
            News::Done(()) => None,
        }
    }
}

fn serve(store: &Store, backlog: &Mutex<Backlog>, calls: &Receiver<Call>, job: &Job<(), Progress>) {
    let mut pause = Duration::MAX;
    loop {
        let first = match calls.recv_timeout(pause) {
            Err(RecvTimeoutError::Disconnected) => return,
            call => call.ok(),
        };
        let calls: Vec<Call> = first.into_iter().chain(calls.try_iter()).collect();
        let has_new_change = calls.iter().any(Option::is_none);
        let fault = try_all(store, backlog, job);
        pause = if fault.is_some() { RETRY_AFTER } else { Duration::MAX };
        let old_fault = std::mem::replace(&mut lock(backlog).fault, fault.clone());
        match (old_fault, fault) {
            (Some(_), None) => job.report(Progress::Recovered),
            (None, None) if has_new_change => job.report(Progress::Done),
            (old, Some(cause)) if has_new_change || old.is_none() => {
                job.report(Progress::Failed(cause));
            }
            _ => {}
        }
    }
}

/// Tries each change, and gives the cause of the first failure.
fn try_all(store: &Store, backlog: &Mutex<Backlog>, job: &Job<(), Progress>) -> Option<String> {
    let (changes, mut fault) = (lock(backlog).changes.clone(), None);
    for change in changes {
        match change.make(store) {
            Ok(conflict) => {
                lock(backlog).changes.retain(|it| !Arc::ptr_eq(it, &change));
                conflict.into_iter().for_each(|it| job.report(Progress::Conflict(it)));
            }
            Err(error) => {
                fault.get_or_insert(error.to_string());
                // Answers count in their order, and the rest would only wait for the same lock.
                if change.slot().is_none() || error.kind() == BUSY {
                    break;
                }
            }
        }
    }
    fault
}
