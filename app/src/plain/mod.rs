//! A game typed line by line: for a pipe, a simple terminal or a screen reader.

mod input;
mod view;

use std::ops::ControlFlow::{self, Break, Continue};

use othello_core::text::printable;
use othello_core::{Move, Ply, Position, Report, Score, ScoreKind, Side};
use othello_host::{Host, Result, warn};
use othello_play::headless::HeadlessGame;
use othello_play::store::Store;
use othello_play::words;

use self::input::Input;
pub use self::view::View;
use crate::output;

const HELP: &str = "\
Type one of the legal moves, paste a transcript, or:
  board    draw the board again
  pieces   list each side's squares
  moves    list the moves so far
  hint     ask the engine for a move
  undo     take back your last move
  resign   give up the game
  q        quit";

/// Where a person reads and types.
pub trait Console {
    /// Shows one or more lines.
    fn say(&mut self, text: &str) -> Result<()>;

    /// The answer to `prompt`, unless the input has ended.
    fn ask(&mut self, prompt: &str) -> Result<Option<String>>;
}

/// Plays on standard input and output, and keeps the game in the logs and the store.
pub(crate) fn play(host: &Host, mut game: HeadlessGame, view: View) -> Result<()> {
    let mut input = Input::open(game.stop.clone());
    let start = game.driver.line().clone();
    let played = converse(&mut game, view, &mut input);
    output::game::save(host, game.driver.record());
    if *game.driver.line() != start
        && let Err(cause) = game.keep(host, &Store::of_user())
    {
        warn(format_args!("the game is not under My games: {cause}"));
    }
    played
}

/// Plays until the game or the input ends, or the person quits.
pub fn converse(game: &mut HeadlessGame, view: View, console: &mut dyn Console) -> Result<()> {
    Dialogue { game, view, console, opening: None }.run()
}

struct Dialogue<'a> {
    game: &'a mut HeadlessGame,
    view: View,
    console: &'a mut dyn Console,
    /// The opening that was announced last.
    opening: Option<String>,
}

impl Dialogue<'_> {
    fn run(&mut self) -> Result<()> {
        self.greet()?;
        loop {
            let (record, position) = (self.game.driver.record(), self.position());
            if let Some(ending) = record.ending() {
                self.console.say(&format!("\n{}", self.view.board(record.line(), false)))?;
                let result = output::game::result(record, &ending);
                return self.console.say(&format!("Game over. {result}"));
            }
            self.announce_opening()?;
            if !self.is_person(position.side()) || position.forced_pass().is_some() {
                announce(self.console, self.game.advance()?)?;
            } else if self.take_turn()?.is_break() {
                return self.console.say(&format!("Game left. {}", self.moves_text()));
            }
        }
    }

    fn position(&self) -> Position {
        *self.game.driver.position()
    }

    fn is_person(&self, side: Side) -> bool {
        self.game.driver.record().players[side.index()].limits.is_none()
    }

    fn greet(&mut self) -> Result<()> {
        let record = self.game.driver.record();
        for (side, player) in Side::BOTH.into_iter().zip(&record.players) {
            let who = if self.is_person(side) { "you".into() } else { printable(&player.name, 80) };
            self.console.say(&format!("{}: {who}", self.view.side_text(side)))?;
        }
        self.console.say("Type a move, `help`, or `q` to quit.")?;
        announce(self.console, record.plies().last().filter(|ply| ply.is_pass()))
    }

    fn announce_opening(&mut self) -> Result<()> {
        let opening = self.game.driver.record().opening();
        if opening.is_some() && opening != self.opening.as_deref() {
            self.console.say(&format!("Opening: {}", words::opening(opening)))?;
        }
        self.opening = opening.map(str::to_owned);
        Ok(())
    }

    /// Takes commands until one changes the game or leaves it.
    fn take_turn(&mut self) -> Result<ControlFlow<()>> {
        let position = self.position();
        self.console.say(&format!("\n{}", self.view.board(self.game.driver.line(), true)))?;
        loop {
            let Some(typed) = self.console.ask(&format!("{} to move:", position.side()))? else {
                return Ok(Break(()));
            };
            let reply = match typed.to_lowercase().as_str() {
                "" => continue,
                "q" | "quit" | "exit" => return Ok(Break(())),
                "help" | "?" => HELP.to_owned(),
                "board" => self.view.board(self.game.driver.line(), true),
                "pieces" => view::pieces(&position),
                "moves" => self.moves_text(),
                "h" | "hint" => {
                    let report = self.game.hint()?;
                    format!("Hint: {} ({}).", position.move_text(report.best), thought(&report))
                }
                "u" | "undo" => match self.undo() {
                    Some(mv) => break self.console.say(&format!("Took back {mv}."))?,
                    None => "There is no move of yours to take back.".to_owned(),
                },
                "resign" => break self.game.driver.resign(position.side()),
                _ if self.repeats_pass(&typed) => continue,
                _ => match self.moves_in(&typed) {
                    Ok(moves) => {
                        for mv in moves {
                            announce(self.console, self.game.play(mv)?)?;
                        }
                        break;
                    }
                    Err(cause) => format!("Not played: {cause}."),
                },
            };
            self.console.say(&reply)?;
        }
        Ok(Continue(()))
    }

    /// The one move that `typed` is, or those of a transcript that goes on from here.
    fn moves_in(&self, typed: &str) -> Result<Vec<Move>> {
        let mut line = self.game.driver.line().clone();
        let played = line.moves().len();
        match (self.position().parse_move(typed), line.play_transcript(typed)) {
            (Ok(mv), _) => Ok(vec![mv]),
            (_, Ok(())) if line.moves().len() > played => Ok(line.moves()[played..].to_vec()),
            (_, Err(fault)) if fault.span.start > 0 => Err(fault.into()),
            (Err(cause), _) => Err(cause.into()),
        }
    }

    /// Whether `typed` is the pass that has just been made for a person, as a script may write it.
    fn repeats_pass(&self, typed: &str) -> bool {
        let own =
            self.game.driver.record().plies().filter(|ply| self.is_person(ply.position.side()));
        own.last().is_some_and(|Ply { position, .. }| {
            position.parse_move(typed).is_ok_and(|mv| position.is_pass(mv))
        })
    }

    /// Goes back to the last choice that a person made, and returns it.
    fn undo(&mut self) -> Option<String> {
        let ply = self.game.driver.last_choice(|side| self.is_person(side))?;
        let mv = self.game.driver.line().moves()[ply];
        self.game.driver.truncate(ply);
        Some(self.position().move_text(mv))
    }

    fn moves_text(&self) -> String {
        match self.game.driver.line().transcript().as_str() {
            "" => "No move has been played.".to_owned(),
            moves => format!("Moves so far: {moves}"),
        }
    }
}

fn announce(console: &mut dyn Console, ply: Option<Ply<'_>>) -> Result<()> {
    let Some(ply) = ply else { return Ok(()) };
    let (side, mv) = (ply.position.side(), ply.position.move_text(ply.mv));
    console.say(&match ply.report {
        _ if ply.is_pass() => format!("{side} has no move and passes."),
        Some(report) => format!("{side} plays {mv} ({}).", thought(report)),
        None => format!("{side} plays {mv}."),
    })
}

fn thought(report: &Report<Move>) -> String {
    let Report { score, kind, elapsed, .. } = report;
    let (depth, time) = (words::depth(report), format!("{:.2} s", elapsed.as_secs_f64()));
    match (kind, score) {
        (ScoreKind::Book, Score::Unknown) => format!("from the book, {time}"),
        (ScoreKind::Book, _) => format!("from the book, score {score}, depth {depth}, {time}"),
        (_, Score::Unknown) => format!("no score, {time}"),
        (ScoreKind::Heuristic, _) => format!("score {score}, depth {depth}, {time}"),
        _ => format!("{kind} score {score}, depth {depth}, {time}"),
    }
}
