//! Orders to a child that holds one engine, book or exporter.

use othello_core::{Error, Move, Progress, Result, Stop};

use super::child::Child;
use super::messages::{Order, Reply, Start};
use super::watchdog::{self, Watchdog};

pub struct Session {
    start: Start,
    /// The plugins to blame for a crash or a hang.
    pub suspects: String,
    /// A child that fails is dropped, and the next order starts another.
    child: Option<Child<Reply>>,
}

impl Session {
    pub fn start(start: Start, suspects: String) -> Result<Self> {
        let mut this = Self { start, suspects, child: None };
        this.revive()?;
        Ok(this)
    }

    pub fn revive(&mut self) -> Result<()> {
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

    pub fn ask(&mut self, order: &Order) -> Result<Reply> {
        self.revive()?;
        self.exchange(order, Watchdog::new(watchdog::patience()), &Stop::default(), &mut |_| {})
    }

    pub fn exchange(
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

    pub fn confused(&mut self) -> Error {
        self.child = None;
        Error::new(format!("{} has corrupted its process", self.suspects))
    }
}
