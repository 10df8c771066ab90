//! What each GTP command does. One that fails changes nothing.

use std::cmp::Ordering;
use std::str::FromStr;
use std::time::Duration;

use anyhow::{Context as _, Result, anyhow, bail, ensure};
use othello_core::{Clock, Line, Move, Position, Side, Stop, Turn};
use othello_formats::ggf::is_othello;

use super::clocks::{Clocks, Period};
use crate::args::EngineArgs;
use crate::context::Context;
use crate::protocols::Served;

const COMMANDS: [&str; 21] = [
    "boardsize",
    "clear_board",
    "final_score",
    "genmove",
    "gogui-interrupt",
    "grhino-setup_board",
    "known_command",
    "komi",
    "list_commands",
    "list_games",
    "name",
    "play",
    "protocol_version",
    "quit",
    "reg_genmove",
    "set_game",
    "showboard",
    "time_left",
    "time_settings",
    "undo",
    "version",
];

pub struct Session<'a> {
    context: &'a Context,
    args: &'a EngineArgs,
    served: Served,
    line: Line,
    /// The length of the line before each move that the controller knows of. It may not know of
    /// a pass.
    undo_points: Vec<usize>,
    clocks: Clocks,
    /// What is left of the engine's own `clock`, as Black and as White.
    own_clocks: [Option<Clock>; 2],
}

impl<'a> Session<'a> {
    pub fn new(context: &'a Context, args: &'a EngineArgs) -> Result<Self> {
        let (served, line) = (Served::start(context, args)?, Line::new(context.game.start()));
        let (undo_points, clocks) = Default::default();
        let own_clocks = [served.spec.limits.clock; 2];
        Ok(Self { context, args, served, line, undo_points, clocks, own_clocks })
    }

    /// Runs a command, given as its name and arguments, and gives the text of its answer.
    pub fn run(&mut self, words: &[&str], stop: &Stop) -> Result<String> {
        Ok(match *words {
            ["protocol_version"] => "2".to_owned(),
            ["name"] => "othello".to_owned(),
            ["version"] => env!("CARGO_PKG_VERSION").to_owned(),
            ["known_command", name] => COMMANDS.contains(&name).to_string(),
            ["list_commands"] => COMMANDS.join("\n"),
            ["list_games"] => "Othello".to_owned(),
            ["genmove", side] => self.generate(colour(side)?, stop, true)?,
            ["reg_genmove", side] => self.generate(colour(side)?, stop, false)?,
            ["final_score"] => self.final_score()?,
            ["showboard"] => diagram(self.line.position()),
            _ => self.obey(words).map(|()| String::new())?,
        })
    }

    /// Runs a command whose answer is empty.
    fn obey(&mut self, words: &[&str]) -> Result<()> {
        match *words {
            ["quit" | "gogui-interrupt"] => {}
            ["set_game", ref name @ ..] => {
                let name = name.join(" ").to_lowercase();
                ensure!(name == "othello" || name == "reversi", "unsupported game");
            }
            ["komi", komi] => drop(number::<f64>(komi)?),
            ["boardsize", size] => self.resize(number(size)?)?,
            ["clear_board"] => self.begin(self.line.game().start()),
            ["grhino-setup_board", ref board @ ..] => {
                self.begin(self.line.game().parse_position(&board.join(" "), None)?);
            }
            ["play", side, square] => {
                let line = self.turn_of(colour(side)?);
                let mv = line.as_ref().and_then(|line| line.position().parse_move(square).ok());
                match line.zip(mv) {
                    Some((line, mv)) => self.play(line, mv)?,
                    // Controllers that were made for Go end a game with two passes.
                    None if self.line.outcome().is_some() && is_pass(square) => {
                        self.undo_points.push(self.line.moves().len());
                    }
                    None => bail!("illegal move"),
                }
            }
            ["undo"] => self.line.truncate(self.undo_points.pop().context("cannot undo")?),
            ["time_settings", main, time, moves] => {
                self.clocks = Clocks::new(seconds(main)?, period(time, moves)?);
            }
            ["time_left", side, time, moves] => {
                self.clocks.set_left(colour(side)?, period(time, moves)?);
            }
            [name, ..] if COMMANDS.contains(&name) => bail!("syntax error"),
            _ => bail!("unknown command"),
        }
        Ok(())
    }

    fn begin(&mut self, start: Position) {
        self.line = Line::new(start);
        self.undo_points.clear();
        self.clocks.reset();
        self.own_clocks = [self.served.spec.limits.clock; 2];
        self.served.engine.new_game();
    }

    fn resize(&mut self, size: i64) -> Result<()> {
        let mut games = self.context.registry.games().filter(|&game| is_othello(game));
        let game =
            games.find(|game| size == i64::from(game.grid().size)).context("unacceptable size")?;
        if game != self.line.game() {
            let served = Served::start(&self.context.with_game(game), self.args);
            self.served = served.context("unacceptable size")?;
        }
        self.begin(game.start());
        Ok(())
    }

    /// The game with `side` to move, if it is that side's turn now or after a forced pass.
    fn turn_of(&self, side: Side) -> Option<Line> {
        let mut line = self.line.clone();
        if line.position().side() != side {
            line.pass_if_forced();
        }
        (line.position().side() == side && line.outcome().is_none()).then_some(line)
    }

    fn play(&mut self, mut line: Line, mv: Move) -> Result<()> {
        line.play(mv)?;
        self.undo_points.push(self.line.moves().len());
        self.line = line;
        Ok(())
    }

    fn generate(&mut self, side: Side, stop: &Stop, plays: bool) -> Result<String> {
        let Some(line) = self.turn_of(side) else {
            let mut setup = *self.line.position().setup();
            setup.side = side;
            let position = self.line.game().position(&setup)?;
            let has_move = position.moves().into_iter().any(|mv| !position.is_pass(mv));
            ensure!(!has_move, "it is {}'s turn", !side);
            self.undo_points.extend(plays.then_some(self.line.moves().len()));
            return Ok("pass".to_owned());
        };
        let own_clock = self.own_clocks[side.index()];
        let limits = self.served.limits(self.clocks.limits(side), own_clock);
        let turn = Turn::new(&line, limits, self.served.seed).stopped_by(stop);
        let report = self.served.engine.think(&turn, &mut |_| {})?;
        let text = line.position().move_text(report.best);
        if plays {
            self.play(line, report.best)?;
            self.clocks.spend(side, report.elapsed);
            self.own_clocks[side.index()] = own_clock.map(|clock| clock.after(report.elapsed));
        }
        Ok(text)
    }

    fn final_score(&self) -> Result<String> {
        let margin = self.line.outcome().context("cannot score")?.for_black;
        Ok(match margin.cmp(&0) {
            Ordering::Greater => format!("B+{margin}"),
            Ordering::Less => format!("W+{}", -margin),
            Ordering::Equal => "0".to_owned(),
        })
    }
}

fn diagram(position: &Position) -> String {
    let game = position.game();
    let cells = 0..game.grid().size;
    let mut text = format!("{} to move\n ", position.side());
    text.extend(cells.clone().flat_map(|column| [' ', char::from(b'a' + column)]));
    for row in cells.clone() {
        text += &format!("\n{}", row + 1);
        text.extend(cells.clone().map(|column| {
            let owner = game.square_at(column, row).and_then(|square| position.owner(square));
            owner.map_or(" .", |side| [" X", " O"][side.index()])
        }));
    }
    text
}

fn is_pass(word: &str) -> bool {
    word.eq_ignore_ascii_case("pass")
}

fn colour(word: &str) -> Result<Side> {
    word.parse().context("syntax error")
}

fn number<T: FromStr>(word: &str) -> Result<T> {
    word.parse().map_err(|_| anyhow!("syntax error: `{word}` is not a number that fits here"))
}

/// GTP's seconds are whole, but a fraction does no harm.
fn seconds(word: &str) -> Result<Duration> {
    const MOST: f64 = i32::MAX as f64;
    let seconds = number(word)?;
    ensure!((0.0..=MOST).contains(&seconds), "syntax error: seconds run from 0 to {MOST}");
    Ok(Duration::from_secs_f64(seconds))
}

fn period(time: &str, moves: &str) -> Result<Period> {
    Ok(Period { time: seconds(time)?, moves: number(moves)? })
}
