//! An engine whose work is done by a child process.

use othello_core::{
    Engine, Error, Explanation, Game, Move, Position, Progress, Report, Result, Turn,
};

use super::client::Client;
use super::messages::{Moves, Order, Reply, Think};
use super::watchdog::{self, Watchdog};

pub struct IsolatedEngine {
    client: Client,
    game: Game,
    /// Why `new_game` failed, for the next move to say.
    unreported: Option<Error>,
}

impl IsolatedEngine {
    pub fn new(client: Client, game: Game) -> Self {
        Self { client, game, unreported: None }
    }
}

impl Engine for IsolatedEngine {
    fn think(&mut self, turn: &Turn<'_>, progress: Progress<'_, Move>) -> Result<Report<Move>> {
        self.unreported.take().map_or(Ok(()), Err)?;
        self.client.revive()?;
        let order = Order::Think(Think {
            line: Moves::of(turn.line),
            limits: turn.limits,
            seed: turn.seed,
            candidates: turn.candidates,
            excluded: turn.excluded.to_vec(),
            is_stopped: turn.stop.is_raised(),
        });
        let watchdog = Watchdog::for_search(turn.limits, watchdog::patience());
        match self.client.exchange(&order, watchdog, &turn.stop, progress)? {
            // The child has timed the search as this process would, without the messages.
            Reply::Found(report) if turn.line.position().play(report.best).is_some() => Ok(report),
            _ => Err(self.client.confused()),
        }
    }

    fn new_game(&mut self) {
        self.unreported = self.client.ask(&Order::NewGame).err();
    }

    fn explain(&mut self, position: &Position) -> Result<Option<Explanation>> {
        let game = position.game();
        if game != self.game {
            return Err(Error::new(format!("this engine cannot play {game}")));
        }
        match self.client.ask(&Order::Explain(*position.setup()))? {
            Reply::Explained(explanation) => Ok(explanation),
            _ => Err(self.client.confused()),
        }
    }
}
