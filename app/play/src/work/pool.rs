//! Threads that take turns at engines' work, and the engines that wait for more.

use std::collections::VecDeque;
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};

use othello_core::{Engine, EngineSpec, Game, Stop};

type Question = Box<dyn FnOnce(&Desk) + Send>;

/// However many thinkers share it, a pool holds no more engines than its threads and its spares.
/// The threads end once it is dropped and has nothing left to do.
pub(super) struct Pool(Arc<Desk>);

/// What a pool's threads share.
pub(super) struct Desk {
    queue: Mutex<Queue>,
    bell: Condvar,
    /// The one last used comes first.
    idle: Mutex<VecDeque<Idle>>,
    spares: usize,
}

#[derive(Default)]
struct Queue {
    questions: VecDeque<(Stop, Question)>,
    is_closed: bool,
}

struct Idle {
    game: Game,
    spec: Arc<EngineSpec>,
    engine: Box<dyn Engine>,
}

impl Pool {
    /// Each thread holds a copy of `alive` until it and its engines are gone.
    pub(super) fn new(threads: usize, spares: usize, alive: impl Clone + Send + 'static) -> Self {
        let (queue, bell, idle) = Default::default();
        let desk = Arc::new(Desk { queue, bell, idle, spares });
        for _ in 0..threads {
            let (desk, alive) = (Arc::clone(&desk), alive.clone());
            std::thread::spawn(move || {
                othello_host::machine::yield_to_interface();
                while let Some(question) = desk.next() {
                    question(&desk);
                }
                lock(&desk.idle).clear();
                drop(alive);
            });
        }
        Self(desk)
    }

    /// Queues `question`, and forgets those that were cancelled while they waited.
    pub(super) fn ask(&self, stop: Stop, question: impl FnOnce(&Desk) + Send + 'static) {
        let questions = &mut lock(&self.0.queue).questions;
        questions.retain(|(stop, _)| !stop.is_raised());
        questions.push_back((stop, Box::new(question)));
        self.0.bell.notify_one();
    }
}

impl Drop for Pool {
    fn drop(&mut self) {
        lock(&self.0.queue).is_closed = true;
        self.0.bell.notify_all();
    }
}

impl Desk {
    pub(super) fn take(&self, game: Game, spec: &EngineSpec) -> Option<Box<dyn Engine>> {
        let mut idle = lock(&self.idle);
        let place = idle.iter().position(|it| it.game == game && *it.spec == *spec)?;
        Some(idle.remove(place)?.engine)
    }

    pub(super) fn keep(&self, game: Game, spec: Arc<EngineSpec>, engine: Box<dyn Engine>) {
        let mut idle = lock(&self.idle);
        idle.push_front(Idle { game, spec, engine });
        let oldest = if idle.len() > self.spares { idle.pop_back() } else { None };
        // Ending an engine can mean waiting for its process.
        drop(idle);
        drop(oldest);
    }

    fn next(&self) -> Option<Question> {
        let is_quiet = |queue: &mut Queue| queue.questions.is_empty() && !queue.is_closed;
        let queue = self.bell.wait_while(lock(&self.queue), is_quiet);
        Some(queue.unwrap_or_else(PoisonError::into_inner).questions.pop_front()?.1)
    }
}

/// Locks `mutex`, even after a panic: the panic itself is reported elsewhere.
pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

#[cfg(test)]
mod tests {
    use std::sync::mpsc;

    use super::*;

    #[test]
    fn only_the_engines_last_used_are_kept() {
        let registry = othello_builtin::registry().unwrap();
        let (game, pool) = (registry.game("othello4").unwrap(), Pool::new(0, 2, ()));
        let specs = ["random", "greedy", "alphabeta"].map(|it| Arc::new(EngineSpec::new(it)));
        for spec in &specs {
            pool.0.keep(game, Arc::clone(spec), registry.engine(game, spec).unwrap());
        }
        assert!(pool.0.take(registry.game("othello6").unwrap(), &specs[2]).is_none());
        assert_eq!(specs.map(|spec| pool.0.take(game, &spec).is_some()), [false, true, true]);
    }

    #[test]
    fn questions_take_turns_and_cancelled_ones_leave_the_queue() {
        let (pool, (answers, heard)) = (Pool::new(1, 1, ()), mpsc::channel());
        let (release, held) = mpsc::channel::<()>();
        pool.ask(Stop::default(), move |_| held.recv().unwrap());
        for number in 0..4 {
            let (stop, answers) = (Stop::default(), answers.clone());
            pool.ask(stop.clone(), move |_| answers.send(number).unwrap());
            if number == 1 {
                stop.raise();
            }
        }
        release.send(()).unwrap();
        drop((pool, answers));
        assert_eq!(heard.iter().collect::<Vec<_>>(), [0, 2, 3]);
    }
}
