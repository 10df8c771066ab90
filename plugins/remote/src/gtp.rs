//! The controller's end of GTP. It sends no ids and no passes, the one scheme that every known
//! Othello engine accepts.

use std::time::Duration;

use othello_core::text::printable;
use othello_core::{Game, Limits, Line, Move, Position, Progress, Report};

use crate::process::{Failure, Process, Wait};
use crate::remote::{Protocol, illegal_move};

/// The only command in use that sets up a position.
const SET_UP: &str = "grhino-setup_board";

#[derive(Default)]
pub struct Gtp {
    /// The game on the engine's board.
    known: Option<Line>,
    /// Whether it has been sent time settings for that game.
    is_timed: bool,
}

impl Protocol for Gtp {
    fn greet(process: &mut Process, game: Game, wait: &Wait<'_>) -> Result<(), Failure> {
        // Waiting for the very answer gets past a banner that looks like a reply.
        process.send("protocol_version");
        process.find(wait, |line| reply(line)?.ok()?.parse::<u8>().ok())?;
        let _unsupported = ask(process, "set_game Othello", wait)?;
        order(process, &format!("boardsize {}", game.grid().size), wait).map(drop)
    }

    fn relay(process: &mut Process, line: &str, wait: &Wait<'_>) -> Result<(), Failure> {
        order(process, line, wait).map(drop)
    }

    fn choose(
        &mut self,
        process: &mut Process,
        line: &Line,
        limits: Limits,
        wait: &Wait<'_>,
        _: Progress<'_, Move>,
    ) -> Result<Report<Move>, Failure> {
        let position = line.position();
        self.replay(process, line, wait)?;
        self.set_time(process, position, limits, wait)?;

        let allowed = limits.time.into_iter().chain(limits.clock.map(|it| it.remaining)).min();
        let wait = wait.extended(allowed.unwrap_or_default());
        let answer = order(process, &format!("genmove {}", colour(position)), &wait)?;
        // Edax puts an id after the space.
        let word = answer.split_whitespace().find(|word| word.parse::<u64>().is_err());
        let word = word.unwrap_or_default();
        if word.eq_ignore_ascii_case("resign") {
            return Err(Failure::Fault("resigned".to_owned()));
        }
        let mut known = line.clone();
        let mv = position.parse_move(word).and_then(|mv| known.play(mv).map(|()| mv));
        self.known = Some(known);
        mv.map(Report::new).map_err(|cause| illegal_move(position, &cause))
    }
}

impl Gtp {
    /// Brings the engine's board to the end of `line`.
    fn replay(
        &mut self,
        process: &mut Process,
        line: &Line,
        wait: &Wait<'_>,
    ) -> Result<(), Failure> {
        let known = self.known.take().filter(|it| line.positions().starts_with(it.positions()));
        if known.is_none() {
            order(process, "clear_board", wait)?;
            self.is_timed = false;
            if !line.has_standard_start() {
                ask(process, &format!("{SET_UP} {}", line.start()), wait)?.map_err(|refusal| {
                    let refusal = printable(&refusal, 100);
                    Failure::Fault(format!("cannot start from a set-up ({SET_UP}: {refusal})"))
                })?;
            }
        }
        let plies = line.positions().iter().zip(line.moves());
        for (position, &mv) in plies.skip(known.map_or(0, |known| known.moves().len())) {
            if !position.is_pass(mv) {
                let square = position.move_text(mv);
                order(process, &format!("play {} {square}", colour(position)), wait)?;
            }
        }
        Ok(())
    }

    /// GTP has whole seconds and no increment, and an engine need not keep time at all.
    fn set_time(
        &mut self,
        process: &mut Process,
        position: &Position,
        limits: Limits,
        wait: &Wait<'_>,
    ) -> Result<(), Failure> {
        let seconds = |time: Duration| time.as_secs().max(1);
        let (settings, left) = match (limits.time, limits.clock) {
            (Some(time), clock) => {
                let share = clock.map_or(time, |clock| clock.share(position.moves_left()));
                let time = seconds(time.min(share));
                (format!("0 {time} 1"), format!("{time} 1"))
            }
            (None, Some(clock)) => {
                let main = seconds(clock.remaining);
                (format!("{main} 0 0"), format!("{main} 0"))
            }
            (None, None) => return Ok(()),
        };
        if !std::mem::replace(&mut self.is_timed, true) {
            let _unsupported = ask(process, &format!("time_settings {settings}"), wait)?;
        }
        let _unsupported = ask(process, &format!("time_left {} {left}", colour(position)), wait)?;
        Ok(())
    }
}

fn colour(position: &Position) -> String {
    position.side().to_string().to_lowercase()
}

/// Sends a command that must succeed.
fn order(process: &mut Process, command: &str, wait: &Wait<'_>) -> Result<String, Failure> {
    ask(process, command, wait)?.map_err(|refusal| {
        let (command, refusal) = (printable(command, 100), printable(&refusal, 100));
        Failure::Fault(format!("refused `{command}`: {refusal}"))
    })
}

/// Sends a command, and gives the first line of its answer or of its refusal.
fn ask(
    process: &mut Process,
    command: &str,
    wait: &Wait<'_>,
) -> Result<Result<String, String>, Failure> {
    process.send(command);
    process.find(wait, reply)
}

/// The text after `=` or `?` and any id, if `line` begins a reply.
pub fn reply(line: &str) -> Option<Result<String, String>> {
    let text = line.strip_prefix(['=', '?'])?.trim_start_matches(|c: char| c.is_ascii_digit());
    let is_rule = text.starts_with(|c: char| c.is_ascii_punctuation());
    let text = text.trim().to_owned();
    (!is_rule).then(|| if line.starts_with('=') { Ok(text) } else { Err(text) })
}
