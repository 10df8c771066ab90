//! Plays a schedule on several workers, and counts its games in order.

use std::sync::mpsc::{self, RecvTimeoutError, SyncSender, TrySendError};
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use othello_core::{EngineSpec, Stop, random};
use othello_formats::json::Played;
use othello_host::{Context as _, Result, machine};
use rayon::prelude::*;

use super::engine_cache::EngineCache;
use super::event::{MatchEvent, relay};
use super::openings::Openings;
use super::referee::{Referee, contained};
use super::run::Run;
use super::schedule::{ReorderBuffer, Schedule};
use super::startup::Startup;
use super::store::Folder;

/// How far workers may run ahead of one slow game. It bounds the memory.
const LONGEST_BACKLOG: usize = 1024;
const PROGRESS_PERIOD: Duration = Duration::from_millis(100);

/// What a run's games are played for: the standings of a contest, or a tuner.
pub trait Experiment: Send {
    /// The engines of game `number`, as the schedule numbers them. None while they depend on
    /// results that are still to come.
    fn engines(&self, number: u64) -> Option<&[Arc<EngineSpec>]>;

    /// Takes the next game in order.
    fn count(&mut self, game: &Played) -> Result<()>;

    /// Whether the remaining games are needless.
    fn is_decided(&self) -> bool;

    /// The running estimate, in a few words.
    fn status(&self) -> String;
}

/// Plays the games that the run's folder lacks, until `stop` is raised.
pub fn play(
    run: &mut Run<'_>,
    experiment: &mut dyn Experiment,
    stop: &Stop,
    on_event: &mut dyn FnMut(MatchEvent),
) -> Result<()> {
    let Run { host, manifest, openings, workers, folder } = run;
    let memory_mib = machine::memory_mib() as usize / 2 / *workers;
    let mut caches: Vec<_> = (0..*workers).map(|_| EngineCache::new(host, memory_mib)).collect();
    let (engines, is_tournament) =
        (experiment.engines(1).unwrap_or_default(), manifest.kind.is_tournament());
    let startup =
        relay(on_event, |events| Startup::check(&mut caches, engines, is_tournament, events))?;
    on_event(MatchEvent::Ready);

    let schedule = manifest.schedule();
    let referee = Referee::new(manifest.timeouts, folder.is_some(), stop.clone());
    let mut queue = Queue {
        buffer: ReorderBuffer::new(schedule.clone()),
        next: schedule.after(0),
        counted: 0,
        experiment,
        folder: None,
    };
    if let Some(folder) = folder {
        folder.begin(manifest, |game| startup.voids(game), |game| queue.count(game))?;
        queue.folder = Some(folder);
    }
    let (queue, changed, seed) = (Mutex::new(queue), Condvar::new(), manifest.seed);
    let runner = Runner { queue, changed, schedule, referee, startup, openings, seed };
    on_event(runner.progress());
    relay(on_event, |events| runner.play(caches, events))?;
    on_event(runner.progress());
    Ok(())
}

/// The games to be played, and those that wait to be counted.
struct Queue<'a> {
    experiment: &'a mut dyn Experiment,
    folder: Option<&'a mut Folder>,
    buffer: ReorderBuffer,
    /// The first game that no worker has taken.
    next: Option<u64>,
    counted: u64,
}

impl Queue<'_> {
    fn count(&mut self, game: Played) -> Result<()> {
        self.buffer.put(game)?;
        while !self.experiment.is_decided()
            && let Some(game) = self.buffer.take()
        {
            self.experiment.count(&game)?;
            self.counted += 1;
        }
        Ok(())
    }
}

/// What the workers share.
struct Runner<'a> {
    queue: Mutex<Queue<'a>>,
    changed: Condvar,
    schedule: Schedule,
    referee: Referee,
    startup: Startup,
    openings: &'a Openings,
    seed: u64,
}

impl<'a> Runner<'a> {
    fn queue(&self) -> MutexGuard<'_, Queue<'a>> {
        self.queue.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn progress(&self) -> MatchEvent {
        let (queue, total) = (self.queue(), self.schedule.total());
        MatchEvent::Progress { games: queue.counted, total, status: queue.experiment.status() }
    }

    fn play(&self, caches: Vec<EngineCache<'_>>, events: &SyncSender<MatchEvent>) -> Result<()> {
        let pool = rayon::ThreadPoolBuilder::new()
            .num_threads(caches.len())
            .build()
            .map_err(std::io::Error::other)?;
        let (running, ended) = mpsc::channel::<()>();
        std::thread::scope(|scope| {
            scope.spawn(move || {
                let mut reported = Instant::now();
                while ended.recv_timeout(Referee::TICK) == Err(RecvTimeoutError::Timeout) {
                    self.referee.tick();
                    if reported.elapsed() >= PROGRESS_PERIOD {
                        reported = Instant::now();
                        // A slow callback misses some progress. One that has panicked ends the run.
                        if let Err(TrySendError::Disconnected(_)) = events.try_send(self.progress())
                        {
                            self.referee.halt.raise();
                        }
                    }
                }
            });
            let _running = running;
            pool.install(|| {
                caches.into_par_iter().with_max_len(1).try_for_each(|cache| {
                    // The others would wait for ever for the game of a worker that has failed.
                    let worked = contained(|| self.work(cache, events)).flatten();
                    worked.inspect_err(|_| self.referee.halt.raise())
                })
            })
        })
    }

    fn work(&self, mut cache: EngineCache<'_>, events: &SyncSender<MatchEvent>) -> Result<()> {
        while let Some((number, specs)) = self.take_game() {
            let line = self.openings.line(self.schedule.slot(number).round)?;
            let forfeited = self.startup.start_game(&mut cache, &specs, number, &line);
            // The signal that halts the run may have killed an engine as it started: no forfeit.
            if self.referee.halt.is_raised() {
                break;
            }
            if let Some(game) = forfeited? {
                self.finish_game(game, events)?;
                continue;
            }
            let seats = cache.seats().context("an engine cannot play both sides")?;
            let seed = random::derive(self.seed, self.schedule.stream(number));
            let Some(game) = self.referee.play(number, line, seats, seed) else { break };
            let culprit = game.forfeit.as_ref().map(|forfeit| &specs[forfeit.side.index()]);
            self.finish_game(game, events)?;
            culprit.inspect(|spec| cache.discard(spec));
        }
        Ok(())
    }

    /// Waits for a game that can be played now. It gives Black's engine, then White's.
    fn take_game(&self) -> Option<(u64, [Arc<EngineSpec>; 2])> {
        let mut queue = self.queue();
        while !self.referee.halt.is_raised() && !queue.experiment.is_decided() {
            let number = queue.next?;
            if queue.buffer.has(number) {
                queue.next = self.schedule.after(number);
                continue;
            }
            let has_room =
                queue.buffer.backlog() < LONGEST_BACKLOG || queue.buffer.awaited() == Some(number);
            if has_room && let Some(engines) = queue.experiment.engines(number) {
                let specs = self.schedule.seats(number).map(|seat| Arc::clone(&engines[seat]));
                queue.next = self.schedule.after(number);
                return Some((number, specs));
            }
            queue = self.changed.wait_timeout(queue, Referee::TICK).ok()?.0;
        }
        None
    }

    fn finish_game(&self, game: Played, events: &SyncSender<MatchEvent>) -> Result<()> {
        let forfeit = game.forfeit_text().filter(|_| !game.is_walkover());
        let mut queue = self.queue();
        if let Some(folder) = &mut queue.folder {
            folder.append(&game)?;
        }
        queue.count(game)?;
        if queue.experiment.is_decided() {
            self.referee.halt.raise();
        }
        self.changed.notify_all();
        // A slow callback must not hold up the other workers.
        drop(queue);
        if let Some(text) = forfeit {
            let _ = events.send(MatchEvent::Forfeit { text });
        }
        Ok(())
    }
}
