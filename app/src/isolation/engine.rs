//! An engine whose work is done by a child process.

use std::time::Instant;

use othello_core::{
    Engine, Error, Explanation, Move, Position, Progress, Report, Result, Stop, Turn,
};

use super::child::Child;
use super::messages::{Moves, Order, Reply, Start, Think};
use super::watchdog::{self, Watchdog};

pub struct Isolated {
    start: Start,
    /// The plugins to blame for a crash or a hang.
    suspects: String,
    /// A child that fails is dropped, and the next order starts another.
    child: Option<Child<Reply>>,
    /// Why `new_game` failed, for the next move to say.
    unreported: Option<Error>,
}

impl Isolated {
    pub fn start(start: Start, suspects: String) -> Result<Self> {
        let mut this = Self { start, suspects, child: None, unreported: None };
        this.revive()?;
        Ok(this)
    }

    fn revive(&mut self) -> Result<()> {
        if self.child.is_none() {
            let order = self.start.order()?;
            let child = Child::spawn(&["engine-host"]);
            let child = child.map_err(|it| Error::from(it).within("cannot start a child process"));
            self.child = Some(child?);
            // Reading weights takes longer than a sign of life.
            let watchdog = Watchdog::new(3 * watchdog::patience());
            self.exchange(&order, watchdog, &Stop::default(), &mut |_| {})?;
        }
        Ok(())
    }

    fn ask(&mut self, order: &Order) -> Result<Reply> {
        self.revive()?;
        self.exchange(order, Watchdog::new(watchdog::patience()), &Stop::default(), &mut |_| {})
    }

    fn exchange(
        &mut self,
        order: &Order,
        mut watchdog: Watchdog,
        stop: &Stop,
        progress: Progress<'_, Move>,
    ) -> Result<Reply> {
        let mut child = self.child.take().ok_or_else(|| self.confused())?;
        child.send(order);
        loop {
            if stop.is_raised() && watchdog.stop() {
                child.send(&Order::Stop);
            }
            match child.poll(&mut watchdog) {
                Ok(None | Some(Reply::Alive)) => {}
                Ok(Some(Reply::Progress(report))) => progress(&report),
                Ok(Some(Reply::Failed(message))) => return Err(Error::new(message)),
                Ok(Some(reply)) => {
                    self.child = Some(child);
                    return Ok(reply);
                }
                Err(problem) => return Err(Error::new(format!("{} {problem}", self.suspects))),
            }
        }
    }

    fn confused(&mut self) -> Error {
        self.child = None;
        Error::new(format!("{} has corrupted its process", self.suspects))
    }
}

impl Engine for Isolated {
    fn think(&mut self, turn: &Turn<'_>, progress: Progress<'_, Move>) -> Result<Report<Move>> {
        self.unreported.take().map_or(Ok(()), Err)?;
        self.revive()?;
        let started = Instant::now();
        let order = Order::Think(Think {
            line: Moves::of(turn.line),
            limits: turn.limits,
            seed: turn.seed,
            candidates: turn.candidates,
            is_stopped: turn.stop.is_raised(),
        });
        let watchdog = Watchdog::for_search(turn.limits, watchdog::patience());
        match self.exchange(&order, watchdog, &turn.stop, progress)? {
            Reply::Found(mut report) if turn.line.position().play(report.best).is_some() => {
                report.elapsed = started.elapsed();
                Ok(report)
            }
            _ => Err(self.confused()),
        }
    }

    fn new_game(&mut self) {
        self.unreported = self.ask(&Order::NewGame).err();
    }

    fn explain(&mut self, position: &Position) -> Result<Option<Explanation>> {
        let game = position.game();
        if self.start.engine.as_ref().is_none_or(|(name, _)| name != game.name()) {
            return Err(Error::new(format!("this engine cannot play {game}")));
        }
        match self.ask(&Order::Explain(*position.setup()))? {
            Reply::Explained(explanation) => Ok(explanation),
            _ => Err(self.confused()),
        }
    }
}
