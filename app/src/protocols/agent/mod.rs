//! A player on a WebSocket game server, round after round.

mod link;
pub mod message;
pub mod round;

use std::thread;
use std::time::{Duration, Instant};

use othello_core::text::printable;
use othello_core::{Side, Stop, Turn};
use othello_host::game_files::logs;
use othello_host::{Host, Result, bail, invalid, warn};
use serde_json::json;
use tungstenite::http::Uri;

use self::link::Link;
use self::message::{Message, State};
use self::round::Round;
use super::Served;
use crate::args::EngineArgs;
use crate::{interrupt, output};

/// The wait before connecting again doubles from the first to the second.
const FIRST_WAIT: Duration = Duration::from_millis(250);
const LONGEST_WAIT: Duration = Duration::from_secs(16);

const EXAMPLES: &str = "\
Examples:
  othello agent ws://localhost:8765
  othello agent ws://localhost:8765 --engine mcts --time 0.5 --rounds 10";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The server, such as ws://localhost:8765
    #[arg(value_parser = link::parse_url)]
    url: Uri,
    /// Leave after N finished rounds
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    rounds: Option<u64>,
    /// Give up after trying again N times without getting a seat
    #[arg(long, value_name = "N")]
    retries: Option<u32>,
    #[command(flatten)]
    engine: EngineArgs,
}

impl Args {
    pub fn run(self, host: &Host) -> Result<()> {
        let mut agent = Agent {
            host,
            served: Served::start(host, &self.engine)?,
            quit: interrupt::stop_on_signal()?,
            seat: None,
            round: None,
            finished: 0,
        };
        let mut retries = 0;
        while !agent.quit.is_raised() {
            let visit = Link::open(&self.url, host.game()).map_err(Fault::Link);
            let cause = match visit.and_then(|link| agent.play(link, self.rounds)) {
                Ok(()) => break,
                Err(Fault::Own(cause)) => return Err(cause),
                Err(Fault::Link(cause)) => printable(&format!("{}: {cause}", self.url), 300),
            };
            if agent.seat.take().is_some() {
                retries = 0;
            }
            if self.retries.is_some_and(|most| retries >= most) {
                bail!("{cause}");
            }
            let wait = back_off(retries);
            output::notice(format_args!("{cause}. Trying again in {} s", wait.as_secs_f64()));
            let end = Instant::now() + wait;
            while Instant::now() < end && !agent.quit.is_raised() {
                thread::sleep(link::POLL);
            }
            retries += 1;
        }
        Ok(())
    }
}

fn back_off(retries: u32) -> Duration {
    FIRST_WAIT.saturating_mul(2_u32.saturating_pow(retries)).min(LONGEST_WAIT)
}

enum Fault {
    /// The connection is lost, and another may do better.
    Link(othello_host::Error),
    /// The engine or the output has failed.
    Own(othello_host::Error),
}

impl From<othello_host::Error> for Fault {
    fn from(cause: othello_host::Error) -> Self {
        Self::Own(cause)
    }
}

struct Agent<'a> {
    host: &'a Host,
    served: Served,
    /// Raised by Ctrl-C.
    quit: Stop,
    seat: Option<Side>,
    round: Option<Round>,
    finished: u64,
}

impl Agent<'_> {
    /// Plays until it is told to quit, or has finished `rounds` in all.
    fn play(&mut self, mut link: Link, rounds: Option<u64>) -> Result<(), Fault> {
        let mut unread = None;
        while Some(self.finished) != rounds {
            if unread.is_none() {
                unread = link.receive(&self.quit).map_err(Fault::Link)?;
            }
            match (unread.take(), self.seat) {
                (None, _) => break,
                (Some(Message::Seat(side)), _) => {
                    output::notice(format_args!("Seated as {side}"));
                    (self.seat, self.round) = (Some(side), None);
                }
                (Some(_), None) => warn("the server sent a game before a seat"),
                (Some(Message::State(state)), Some(seat)) => {
                    unread = self.answer(&mut link, &state, seat)?;
                }
                (Some(Message::GameOver(text)), Some(seat)) => self.finish(&text, seat)?,
            }
        }
        Ok(())
    }

    /// Follows the game to `state`, and moves if it is our turn. If a message makes that move
    /// stale, it gives the message instead.
    fn answer(
        &mut self,
        link: &mut Link,
        state: &State,
        seat: Side,
    ) -> Result<Option<Message>, Fault> {
        if !self.round.as_mut().is_some_and(|round| round.reach(&state.position)) {
            self.round = None;
            self.served.engine.new_game();
        }
        // With one seed for all rounds, two agents would repeat their games.
        let seed = self.served.seed.wrapping_add(self.finished);
        let new_round = || Round::new(state.position, seat, &self.served.spec, seed);
        let round = self.round.get_or_insert_with(new_round);
        round.game.pass_if_forced();
        let line = round.game.line();
        let can_move = *line.position() == state.position && line.outcome().is_none();
        if state.position.side() != seat || !can_move || state.allowed == Some(Vec::new()) {
            return Ok(None);
        }

        let (line, quit) = (round.engine_line()?, self.quit.clone());
        let stop = Stop::following(move || quit.is_raised());
        let turn = Turn::new(&line, round.game.turn().limits, seed);
        let (report, news) = thread::scope(|scope| {
            let listener = scope.spawn(|| listen(link, state, &stop));
            let report = self.served.engine.think(&turn.stopped_by(&stop), &mut |_| {});
            stop.raise();
            (report, listener.join())
        });
        let news = news.map_err(|_| invalid!("the connection's thread failed"))?;
        let news = news.map_err(Fault::Link)?;
        if news.is_some() || self.quit.is_raised() {
            return Ok(news);
        }

        let mut cell = round.choose(&line, report.map_err(othello_host::Error::from)?)?;
        // The server would not answer a move that it does not list, and the round would hang.
        if let Some(allowed) = state.allowed.as_ref().filter(|it| !it.contains(&cell)) {
            warn("the server does not list the engine's move: playing the first that it lists");
            cell = allowed[0];
        }
        link.send(&message::play(cell)).map_err(Fault::Link)?;
        Ok(None)
    }

    /// Reports the round, of which the server says `text`, and writes its logs.
    fn finish(&mut self, text: &str, seat: Side) -> Result<()> {
        let Some(mut round) = self.round.take() else { return Ok(()) };
        round.finish();
        self.finished += 1;
        if let Ok(book) = self.host.book() {
            round.game.name_openings(&*book);
        }
        logs::save(self.host, round.game.record()).warnings.iter().for_each(warn);
        let (number, outcome) = (self.finished, round.game.line().outcome());
        let margin = outcome.map(|outcome| outcome.result(seat));
        let json = json!({ "round": number, "side": seat, "margin": margin, "message": text });
        Ok(output::result(json, format!("Round {number} as {seat}: {}", printable(text, 200)))?)
    }
}

/// Keeps the connection alive during the search of `state`, until `stop` is raised. Any news raises
/// it too.
fn listen(link: &mut Link, state: &State, stop: &Stop) -> Result<Option<Message>> {
    loop {
        let news = link.receive(stop);
        if !matches!(&news, Ok(Some(Message::State(again))) if again == state) {
            stop.raise();
            return news;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_wait_doubles_up_to_its_limit() {
        let waits = [0, 1, 2, 6, 7, u32::MAX].map(|retries| back_off(retries).as_secs_f64());
        assert_eq!(waits, [0.25, 0.5, 1.0, 16.0, 16.0, 16.0]);
    }
}
