//! What each GTP command does. One that fails changes nothing.

use std::cmp::Ordering;
use std::str::FromStr;
use std::time::Duration;

use othello_core::{Line, Position, Record, Side, Stop};
use othello_formats::ggf::is_othello;
use othello_host::{Context as _, Host, Result, bail, ensure, invalid};
use othello_play::Driver;

use super::clocks::{Clocks, Period};
use crate::args::EngineArgs;
use crate::protocols::{Served, driver};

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

pub struct Gtp<'a> {
    host: &'a Host,
    args: &'a EngineArgs,
    served: Served,
    game: Driver,
    /// The length of the line before each move that the controller knows of. It may not know of
    /// a pass.
    undo_points: Vec<usize>,
    clocks: Clocks,
}

impl<'a> Gtp<'a> {
    pub fn new(host: &'a Host, args: &'a EngineArgs) -> Result<Self> {
        let served = Served::start(host, args)?;
        let game = new_game(&served, host.game().start());
        let (undo_points, clocks) = Default::default();
        Ok(Self { host, args, served, game, undo_points, clocks })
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
            ["showboard"] => diagram(self.game.position()),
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
            ["clear_board"] => self.begin(self.game.line().game().start()),
            ["grhino-setup_board", ref board @ ..] => {
                self.begin(self.game.line().game().parse_position(&board.join(" "), None)?);
            }
            ["play", side, square] => {
                let game = self.turn_of(colour(side)?);
                let mv = game.as_ref().and_then(|game| game.position().parse_move(square).ok());
                match game.zip(mv) {
                    Some((mut game, mv)) => {
                        game.impose(mv)?;
                        self.go_on_to(game);
                    }
                    // Controllers that were made for Go end a game with two passes.
                    None if self.game.line().outcome().is_some() && is_pass(square) => {
                        self.undo_points.push(self.game.line().moves().len());
                    }
                    None => bail!("illegal move"),
                }
            }
            ["undo"] => self.game.truncate(self.undo_points.pop().context("cannot undo")?),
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
        self.game = new_game(&self.served, start);
        self.undo_points.clear();
        self.clocks.reset();
        self.served.engine.new_game();
    }

    fn resize(&mut self, size: i64) -> Result<()> {
        let mut games = self.host.registry().games().filter(|&game| is_othello(game));
        let game =
            games.find(|game| size == i64::from(game.grid().size)).context("unacceptable size")?;
        if game != self.game.line().game() {
            let served = Served::start(&self.host.with_game(game), self.args);
            self.served = served.context("unacceptable size")?;
        }
        self.begin(game.start());
        Ok(())
    }

    /// The game with `side` to move, if it is that side's turn now or after a forced pass.
    fn turn_of(&self, side: Side) -> Option<Driver> {
        let mut game = self.game.clone();
        if game.position().side() != side {
            game.pass_if_forced();
        }
        (game.position().side() == side && !game.is_over()).then_some(game)
    }

    /// Takes `game`, which is one of the controller's moves further on.
    fn go_on_to(&mut self, game: Driver) {
        self.undo_points.push(self.game.line().moves().len());
        self.game = game;
    }

    fn generate(&mut self, side: Side, stop: &Stop, plays: bool) -> Result<String> {
        let Some(mut game) = self.turn_of(side) else {
            let setup = self.game.position().setup().with_side(side);
            let position = self.game.line().game().position(&setup)?;
            let has_move = position.moves().into_iter().any(|mv| !position.is_pass(mv));
            ensure!(!has_move, "it is {}'s turn", !side);
            self.undo_points.extend(plays.then_some(self.game.line().moves().len()));
            return Ok("pass".to_owned());
        };
        let (before, plies, mut time) =
            (*game.position(), game.line().moves().len(), Duration::ZERO);
        game.take_turn(|mut turn| {
            turn.limits = self.served.limits(self.clocks.limits(side), turn.limits.clock);
            let report = self.served.engine.think(&turn.stopped_by(stop), &mut |_| {})?;
            time = report.elapsed;
            Ok(report)
        })?;
        let text = before.move_text(game.line().moves()[plies]);
        if plays {
            self.go_on_to(game);
            self.clocks.spend(side, time);
        }
        Ok(text)
    }

    fn final_score(&self) -> Result<String> {
        let margin = self.game.line().outcome().context("cannot score")?.for_black;
        Ok(match margin.cmp(&0) {
            Ordering::Greater => format!("B+{margin}"),
            Ordering::Less => format!("W+{}", -margin),
            Ordering::Equal => "0".to_owned(),
        })
    }
}

fn new_game(served: &Served, start: Position) -> Driver {
    driver(Record::anonymous(Line::new(start)), &served.spec, served.seed)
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
    word.parse().map_err(|_| invalid!("syntax error: `{word}` is not a number that fits here"))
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
