//! The engine's end of the NBoard protocol, version 2.

use std::io;
use std::sync::Arc;

use othello_core::text::printable;
use othello_core::{
    Book, Candidate, Engine, Limits, Line, Move, Player, Position, Record, Report, Score,
    ScoreKind, Stop, Turn,
};
use othello_formats::ggf::{self, GgfGame};
use othello_host::{Context as _, Host, Result, invalid};
use othello_play::book::{self, Lesson};
use othello_play::driver::Times;
use othello_play::{Driver, review, words};
use othello_remote::lines::LIMIT;

use super::Served;
use super::inbox::{self, Message};
use crate::args::EngineArgs;
use crate::output;

/// The depth of a book value that comes from the end of the game.
const DEEPEST: u32 = 60;

/// The protocol has no refusals. Bad input gets a status line and changes nothing, while an
/// engine that fails ends the program, or the GUI would wait for ever.
pub fn serve(host: &Host, args: &EngineArgs) -> Result<()> {
    let players = ["Black", "White"].map(Player::person);
    let game = GgfGame::untimed(Record::new(Line::new(host.game().start()), players, ""));
    let served = Served::start(host, args)?;
    let book = served.spec.book.as_ref().map(|_| host.book_of(&served.spec)).transpose()?;
    let mut nboard = Nboard { host, served, book, analyst: None, game, depth: None };

    let interrupts = |line: &str| matches!(first_word(line).0, "ping" | "quit");
    for Message { line, stop } in inbox::open(interrupts)? {
        let Ok(line) = line else {
            complain(&invalid!("a line is over the limit of {LIMIT} bytes"))?;
            continue;
        };
        match first_word(&line) {
            ("quit", _) => break,
            ("nboard", _) => output::line("set myname othello")?,
            ("ping", number) => output::line(format_args!("pong {}", printable(number, 20)))?,
            ("learn", _) => nboard.learn()?,
            ("go", _) => nboard.go(&stop)?,
            ("hint", count) => nboard.hint(count.parse().unwrap_or(1), &stop)?,
            ("analyze", _) => nboard.analyze(&stop)?,
            (command, rest) => nboard.update(command, rest).or_else(|cause| complain(&cause))?,
        }
    }
    Ok(())
}

struct Nboard<'a> {
    host: &'a Host,
    served: Served,
    /// The names and the values of openings, unless the engine plays without a book.
    book: Option<Arc<dyn Book>>,
    /// The engine without its book and its random moves, which searches whatever it is asked.
    analyst: Option<Box<dyn Engine>>,
    game: GgfGame,
    depth: Option<u32>,
}

impl Nboard<'_> {
    fn update(&mut self, command: &str, rest: &str) -> Result<()> {
        match (command, first_word(rest)) {
            ("set", ("game", text)) => self.game = GgfGame::parse(self.host.game(), text)?,
            ("set", ("depth", text)) => {
                let depth = text.parse::<u32>().ok().filter(|&depth| depth > 0);
                let depth =
                    depth.with_context(|| format!("`{text}` is not a depth of 1 or more"))?;
                self.depth = Some(depth.min(Limits::MAX_DEPTH));
                // What deeper searches have left behind would make this depth stronger than it is.
                self.served.engine.new_game();
                self.analyst = None;
            }
            ("move", _) => self.game.play(rest)?,
            _ => {}
        }
        Ok(())
    }

    /// The limits of a search that no clock runs for.
    fn untimed_limits(&self) -> Limits {
        self.served.limits(self.depth.map(Limits::depth).unwrap_or_default(), None)
    }

    /// The limits of the next move, under the GUI's clocks or else the engine's own.
    fn move_limits(&self) -> Limits {
        let GgfGame { record, clocks } = &self.game;
        let limits = clocks.map(|clock| {
            let mut controller = Limits::default();
            (controller.depth, controller.clock) = (self.depth, clock);
            self.served.limits(controller, self.served.spec.limits.clock)
        });
        Driver::new(record.clone(), limits, 0).with_times(Times::of(record)).turn().limits
    }

    fn go(&mut self, stop: &Stop) -> Result<()> {
        let line = self.game.record.line();
        let position = line.position();
        if line.outcome().is_some() {
            return Ok(output::line("=== PA")?);
        }
        let limits = self.move_limits();
        let turn = Turn::new(line, limits, self.served.seed).stopped_by(stop);
        let report = think_aloud(&mut *self.served.engine, &turn)?;
        Ok(output::line(format!("=== {}", ggf::move_text(position, report.best, Some(&report))))?)
    }

    /// The book's values come at once. A search then scores as many more moves as are wanted.
    fn hint(&mut self, count: usize, stop: &Stop) -> Result<()> {
        let line = self.game.record.line().clone();
        if line.outcome().is_none() && !stop.is_raised() {
            let count = count.clamp(1, line.position().moves().len());
            let valued = self.show_values(line.position(), count)?;
            if valued.len() < count {
                output::line("status Thinking")?;
                let mut turn =
                    Turn::new(&line, self.untimed_limits(), self.served.seed).stopped_by(stop);
                (turn.candidates, turn.excluded) = (count - valued.len(), &valued);
                think_aloud(self.analyst()?, &turn)?;
            }
        }
        Ok(output::line("status")?)
    }

    /// Shows up to `count` moves of the book, each with its opening, and says which.
    fn show_values(&self, position: &Position, count: usize) -> Result<Vec<Move>> {
        let Some(book) = self.book.as_deref() else { return Ok(Vec::new()) };
        let Some(report) = book::report(book, position)? else { return Ok(Vec::new()) };
        for (finding, candidate) in
            findings(position, &report, count).iter().zip(&report.candidates)
        {
            let name = book::opening_after(book, position, candidate);
            output::line(
                name.map_or(finding.clone(), |it| {
                    format!("{finding} {}", words::opening(Some(&it)))
                }),
            )?;
        }
        Ok(report.candidates.iter().take(count).map(|it| it.mv).collect())
    }

    /// No ping stops this: NBoard sends one as soon as the next game begins.
    fn learn(&self) -> Result<()> {
        let Some(book) = self.served.spec.books().find(|book| book.name == book::VALUES) else {
            return Ok(output::line("learned")?);
        };
        output::line("status Learning")?;
        let learned =
            Lesson::Game.learn(self.host, book, self.game.record.line(), &Stop::default(), drop);
        // NBoard clears its status line on `learned`, so a fault comes after that.
        output::line("learned")?;
        Ok(learned.map(drop).or_else(|cause| complain(&cause))?)
    }

    /// Goes from the end of the game to its start, so that each search can use the one before.
    /// NBoard's graph plots every score as Black's.
    fn analyze(&mut self, stop: &Stop) -> Result<()> {
        let mut line = self.game.record.line().clone();
        output::line("status Analyzing")?;
        for plies in (0..=line.moves().len()).rev() {
            line.truncate(plies);
            let eval = match line.outcome() {
                Some(outcome) => outcome.for_black.into(),
                None => {
                    let turn =
                        Turn::new(&line, self.untimed_limits(), self.served.seed).stopped_by(stop);
                    let score = self.analyst()?.think(&turn, &mut |_| {})?.score;
                    review::for_black(line.position().side(), score).number()
                }
            };
            if stop.is_raised() {
                break;
            }
            output::line(format_args!("analysis {plies} {eval:.2}"))?;
        }
        Ok(output::line("status")?)
    }

    fn analyst(&mut self) -> Result<&mut dyn Engine> {
        let mut spec = self.served.spec.clone();
        (spec.book, spec.random_moves) = (None, 0);
        Ok(match &mut self.analyst {
            _ if spec == self.served.spec => &mut *self.served.engine,
            Some(analyst) => &mut **analyst,
            none => &mut **none.insert(self.host.engine(&spec)?),
        })
    }
}

/// Searches, and shows each finding once.
fn think_aloud(engine: &mut dyn Engine, turn: &Turn<'_>) -> Result<Report<Move>> {
    let mut shown = Vec::new();
    let mut show = |report: &Report<Move>| -> io::Result<()> {
        let lines = findings(turn.line.position(), report, turn.candidates);
        if lines != shown {
            lines.iter().try_for_each(output::line)?;
            shown = lines;
        }
        output::line(format_args!("nodestats {} {:.3}", report.nodes, report.elapsed.as_secs_f64()))
    };
    let report = engine.think(turn, &mut |report| {
        if show(report).is_err() {
            turn.stop.raise();
        }
    })?;
    show(&report)?;
    Ok(report)
}

/// A line for each of the best `count` moves. A score that is not in discs says what it is in.
fn findings(position: &Position, report: &Report<Move>, count: usize) -> Vec<String> {
    let mut first = Candidate::new(report.best, report.score);
    first.continuation.clone_from(&report.continuation);
    let others = report.candidates.iter().filter(|other| other.mv != report.best);
    let line = |it: &Candidate<Move>| {
        let (pv, score, depth) = (it.pv(), it.score, it.depth.unwrap_or(report.depth));
        let (source, depth) = match report.kind {
            ScoreKind::Book => ("book", depth.min(DEEPEST).to_string()),
            ScoreKind::Exact if report.is_solved() => ("search", "100%".to_owned()),
            _ => ("search", depth.to_string()),
        };
        let pv = position.move_texts(&pv).concat().replace("pass", "pa").to_uppercase();
        let line = format!("{source} {pv} {:.2} 0 {depth}", score.number());
        if matches!(score, Score::Discs(_)) {
            line
        } else {
            format!("{line} {}", score.unit_name())
        }
    };
    [&first].into_iter().chain(others).take(count).map(line).collect()
}

fn complain(cause: &othello_host::Error) -> io::Result<()> {
    output::line(format_args!("status error: {}", printable(&cause.to_string(), 300)))
}

fn first_word(text: &str) -> (&str, &str) {
    text.split_once(char::is_whitespace).map_or((text, ""), |(word, rest)| (word, rest.trim()))
}
