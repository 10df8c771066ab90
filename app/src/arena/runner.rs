//! Plays a schedule on several workers, and counts its games in order.

use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};

use othello_core::{EngineSpec, random};
use othello_host::{Context as _, Host, Result, bail, machine, warn};
use rayon::prelude::*;

use super::openings::Openings;
use super::played::Played;
use super::referee::{Referee, contained};
use super::roll_call::RollCall;
use super::schedule::{Schedule, Sorter};
use super::stable::Stable;
use super::store::{Folder, Manifest};
use crate::interrupt;
use crate::progress::Progress;

/// How far workers may run ahead of one slow game. It bounds the memory.
const LONGEST_BACKLOG: usize = 1024;
const FORFEITS_SHOWN: u64 = 10;

/// What a run's games are played for.
pub trait Event: Send {
    /// The engines as the schedule numbers them, unless those of this game depend on results that
    /// are still to come.
    fn engines(&self, number: u64) -> Option<&[Arc<EngineSpec>]>;

    /// Takes the next game in order.
    fn count(&mut self, game: &Played) -> Result<()>;

    /// Whether the remaining games are needless.
    fn is_decided(&self) -> bool;

    /// The running estimate, in a few words.
    fn status(&self) -> String;
}

/// Everything that a run needs but its [`Event`].
pub struct Run<'a> {
    pub host: &'a Host,
    pub manifest: Manifest,
    pub openings: Openings,
    pub workers: usize,
    pub folder: Option<Folder>,
}

impl Run<'_> {
    /// Plays the games that the folder lacks, and says whether it got to the end.
    pub fn play(&mut self, event: &mut dyn Event) -> Result<bool> {
        let schedule = self.manifest.schedule();
        let memory_mib = machine::memory_mib() as usize / 2 / self.workers;
        let mut stables: Vec<Stable<'_>> =
            (0..self.workers).map(|_| Stable::new(self.host, memory_mib)).collect();
        let (engines, kind) = (event.engines(1).unwrap_or_default(), &self.manifest.kind);
        let roll_call = RollCall::take(&mut stables, engines, kind.is_tournament())?;

        let signal = interrupt::stop_on_signal()?;
        let referee = Referee::new(self.manifest.patience, self.folder.is_some(), signal);
        let mut desk = Desk {
            sorter: Sorter::new(schedule.clone()),
            next: schedule.after(0),
            counted: 0,
            forfeits: 0,
            event,
            folder: None,
        };
        if let Some(folder) = &mut self.folder {
            folder.begin(&self.manifest, |game| roll_call.voids(game), |game| desk.count(game))?;
            desk.folder = Some(folder);
        }
        let hall = Hall {
            progress: Progress::new(desk.counted, schedule.total()),
            desk: Mutex::new(desk),
            changed: Condvar::new(),
            schedule,
            referee,
            roll_call,
            openings: &self.openings,
            seed: self.manifest.seed,
        };
        hall.play(stables)?;
        let desk = hall.desk();
        Ok(desk.event.is_decided() || desk.sorter.awaited().is_none())
    }

    /// Fails, saying how to go on, unless the run is finished.
    pub fn conclude(&self, is_finished: bool) -> Result<()> {
        match &self.folder {
            _ if is_finished => Ok(()),
            Some(_) => bail!("interrupted; the same command with --resume goes on from here"),
            None => bail!("interrupted; only a run with --out DIR can be resumed"),
        }
    }
}

/// Where games are handed out and handed in.
struct Desk<'a> {
    event: &'a mut dyn Event,
    folder: Option<&'a mut Folder>,
    sorter: Sorter,
    /// The first game that no worker has taken.
    next: Option<u64>,
    counted: u64,
    forfeits: u64,
}

impl Desk<'_> {
    fn count(&mut self, game: Played) -> Result<()> {
        self.sorter.put(game)?;
        while !self.event.is_decided()
            && let Some(game) = self.sorter.take()
        {
            self.event.count(&game)?;
            self.counted += 1;
        }
        Ok(())
    }
}

/// What the workers share.
struct Hall<'a> {
    desk: Mutex<Desk<'a>>,
    changed: Condvar,
    schedule: Schedule,
    referee: Referee,
    roll_call: RollCall,
    openings: &'a Openings,
    progress: Progress,
    seed: u64,
}

impl<'a> Hall<'a> {
    fn desk(&self) -> MutexGuard<'_, Desk<'a>> {
        self.desk.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn play(&self, stables: Vec<Stable<'_>>) -> Result<()> {
        let pool = rayon::ThreadPoolBuilder::new()
            .num_threads(stables.len())
            .build()
            .map_err(std::io::Error::other)?;
        let (running, ended) = mpsc::channel::<()>();
        std::thread::scope(|scope| {
            scope.spawn(move || {
                while ended.recv_timeout(Referee::TICK) == Err(RecvTimeoutError::Timeout) {
                    self.referee.tick();
                    self.progress.update(|| {
                        let desk = self.desk();
                        (desk.counted, desk.event.status())
                    });
                }
            });
            let _running = running;
            pool.install(|| {
                stables.into_par_iter().with_max_len(1).try_for_each(|stable| {
                    // The others would wait for ever for the game of a worker that has failed.
                    let worked = contained(|| self.work(stable)).flatten();
                    worked.inspect_err(|_| self.referee.halt.raise())
                })
            })
        })
    }

    fn work(&self, mut stable: Stable<'_>) -> Result<()> {
        while let Some((number, specs)) = self.take_game() {
            let line = self.openings.line(self.schedule.slot(number).round)?;
            let forfeited = self.roll_call.summon(&mut stable, &specs, number, &line);
            // A signal that ends the run also keeps engines from starting.
            if self.referee.halt.is_raised() {
                break;
            }
            if let Some(game) = forfeited? {
                self.hand_in(game)?;
                continue;
            }
            let seats = stable.seats().context("an engine cannot play both sides")?;
            let seed = random::derive(self.seed, self.schedule.stream(number));
            let Some(game) = self.referee.play(number, line, seats, seed) else { break };
            let culprit = game.forfeit.as_ref().map(|forfeit| &specs[forfeit.side.index()]);
            self.hand_in(game)?;
            culprit.inspect(|spec| stable.discard(spec));
        }
        Ok(())
    }

    /// Waits for a game that can be played now. It gives Black's engine, then White's.
    fn take_game(&self) -> Option<(u64, [Arc<EngineSpec>; 2])> {
        let mut desk = self.desk();
        while !self.referee.halt.is_raised() && !desk.event.is_decided() {
            let number = desk.next?;
            if desk.sorter.has(number) {
                desk.next = self.schedule.after(number);
                continue;
            }
            let has_room =
                desk.sorter.backlog() < LONGEST_BACKLOG || desk.sorter.awaited() == Some(number);
            if has_room && let Some(engines) = desk.event.engines(number) {
                let specs = self.schedule.seats(number).map(|seat| Arc::clone(&engines[seat]));
                desk.next = self.schedule.after(number);
                return Some((number, specs));
            }
            desk = self.changed.wait_timeout(desk, Referee::TICK).ok()?.0;
        }
        None
    }

    fn hand_in(&self, game: Played) -> Result<()> {
        let mut desk = self.desk();
        if let Some(folder) = &mut desk.folder {
            folder.append(&game)?;
        }
        if let Some(text) = game.forfeit_text().filter(|_| !game.is_walkover()) {
            desk.forfeits += 1;
            if desk.forfeits <= FORFEITS_SHOWN {
                self.progress.above(|| warn(text));
            } else {
                self.progress.above(|| warn("further forfeits are only counted"));
            }
        }
        desk.count(game)?;
        if desk.event.is_decided() {
            self.referee.halt.raise();
        }
        self.changed.notify_all();
        Ok(())
    }
}
