//! The controller's end of GTP. It sends no ids and no passes, the one scheme that every known
//! Othello engine accepts.

mod time;

use othello_core::text::printable;
use othello_core::{Conveyed, Game, Limits, Line, Move, Position, Progress, Report};

use self::time::Timing;
use crate::process::{Failure, Process, Wait};
use crate::remote::{Protocol, illegal_move};
use crate::rules::REFUSED;

/// The only command in use that sets up a position.
const SET_UP: &str = "grhino-setup_board";

/// The first line of an answer, or of a refusal.
type Answer = Result<String, String>;

#[derive(Default)]
pub struct Gtp {
    /// The game on the engine's board.
    known: Option<Line>,
    /// What it has been told of the time in that game.
    timing: Timing,
}

impl Protocol for Gtp {
    fn convey(limits: Limits) -> Conveyed {
        time::convey(limits)
    }

    fn greet(process: &mut Process, game: Game, wait: &Wait<'_>) -> Result<(), Failure> {
        skip_banner(process, wait)?;
        let _unsupported = ask(process, "set_game Othello", wait)?;
        order(process, &format!("boardsize {}", game.grid().size), wait).map(drop)
    }

    fn relay(process: &mut Process, line: &str, wait: &Wait<'_>) -> Result<(), Failure> {
        order(process, line, wait).map(drop)
    }

    fn new_game(
        &mut self,
        process: &mut Process,
        game: Game,
        wait: &Wait<'_>,
    ) -> Result<(), Failure> {
        let start = Line::new(game.start());
        self.known.take_if(|known| *known != start);
        self.replay(process, &start, wait)?;
        self.known = Some(start);
        Ok(())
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
        self.timing.tell(process, position, limits, wait)?;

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
        let mut report = Report::new(mv.map_err(|cause| illegal_move(position, &cause))?);
        report.caveat = self.timing.caveat();
        Ok(report)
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
            self.timing = Timing::default();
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
}

/// Gets past a banner, whose lines may look like replies, by asking for the protocol's version.
/// Any other answer counts once the engine has given it twice.
fn skip_banner(process: &mut Process, wait: &Wait<'_>) -> Result<(), Failure> {
    const QUESTION: &str = "protocol_version";
    let is_version = |answer: &Answer| answer.as_ref().is_ok_and(|it| it.parse::<f32>().is_ok());
    let mut last = ask(process, QUESTION, wait)?;
    if !is_version(&last) {
        process.send(QUESTION);
        loop {
            let answer = process.find(wait, reply)?;
            if std::mem::replace(&mut last, answer) == last {
                break;
            }
        }
    }
    Ok(())
}

fn colour(position: &Position) -> String {
    position.side().to_string().to_lowercase()
}

/// Sends a command that must succeed.
fn order(process: &mut Process, command: &str, wait: &Wait<'_>) -> Result<String, Failure> {
    ask(process, command, wait)?.map_err(|refusal| {
        let (command, refusal) = (printable(command, 100), printable(&refusal, 100));
        Failure::Fault(format!("{REFUSED} `{command}`: {refusal}"))
    })
}

fn ask(process: &mut Process, command: &str, wait: &Wait<'_>) -> Result<Answer, Failure> {
    process.send(command);
    process.find(wait, reply)
}

/// The text after `=` or `?` and any id, if `line` begins a reply.
pub fn reply(line: &str) -> Option<Answer> {
    let text = line.strip_prefix(['=', '?'])?.trim_start_matches(|c: char| c.is_ascii_digit());
    let is_rule = text.starts_with(|c: char| c.is_ascii_punctuation());
    let text = text.trim().to_owned();
    (!is_rule).then(|| if line.starts_with('=') { Ok(text) } else { Err(text) })
}
