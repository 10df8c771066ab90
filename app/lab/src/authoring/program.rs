//! Checking an outside program by playing it as a match would. The first failure ends the check,
//! since each step builds on those before it.

use std::time::{Duration, Instant};

use othello_core::random::{Generator, generator, pick};
use othello_core::text::printable;
use othello_core::{Engine, EngineSpec, Game, Limits, Line, PluginKind, Report, Side, Turn, Value};
use othello_host::config::runs_program;
use othello_host::isolation::messages::Moves;
use othello_host::isolation::watchdog;
use othello_host::{Host, Result, bail, ensure};
use othello_remote::Check;

use super::finding::{Fault, Finding, Subject};
use crate::arena::with_grace;

/// Whole games go on until there have been this many, or they have taken [`GAMES_TIME`].
const GAMES: usize = 20;
const GAMES_TIME: Duration = Duration::from_secs(10);

/// Checks the outside program that the SPEC `text` starts.
pub fn check_program(host: &Host, text: &str) -> Result<(Subject, Finding)> {
    let mut spec = host.spec(text)?;
    let plugins = host.plugins_of(&spec);
    let plugin = plugins.find(PluginKind::Searcher, &spec.searcher.name)?;
    ensure!(
        runs_program(plugin),
        "`{}` starts no outside program: name a shared library, or a SPEC such as \
         `gtp,command=python3 bot.py`",
        printable(text, 80)
    );
    (spec.book, spec.random_moves, spec.threads) = (None, 0, 1);
    if plugin.find_option("timeout").is_ok() && spec.searcher.options.get("timeout").is_none() {
        let seconds = watchdog::patience().as_secs_f64().min(86_400.0);
        spec.searcher.options.set("timeout", Value::Float(seconds));
    }

    // A search that ends by itself shows whether the program ever announces its move.
    let (limits, shallow) = ((plugin.convey)(spec.limits).limits.or_default(), Limits::depth(1));
    let first = if (plugin.convey)(shallow).loss.is_none() { shallow } else { limits };
    let mut exam = Exam::new(host.game(), limits);
    if let Err(problem) = exam.run(host, &spec, first) {
        let problem = problem.to_string().replacen(&format!("{plugin}: "), "", 1);
        exam.finding.faults.push(Fault {
            check: exam.check.name().to_owned(),
            rule: exam.check.broken_rule(&plugin.name, &problem).map(str::to_owned),
            problem,
            line: Moves::of(&exam.line),
        });
    }
    let (kind, name) = ("engine".to_owned(), printable(&spec.name, 200));
    Ok((Subject { kind, name, ..Subject::new(plugin, host.game()) }, exam.finding))
}

struct Exam {
    game: Game,
    limits: Limits,
    random: Generator,
    finding: Finding,
    /// The check in progress, and the game that the program was last given.
    check: Check,
    line: Line,
}

impl Exam {
    fn new(game: Game, limits: Limits) -> Self {
        let (finding, line) = (Finding::default(), Line::new(game.start()));
        Self { game, limits, random: generator(1), finding, check: Check::Start, line }
    }

    /// `first` has the limits of the first move.
    fn run(&mut self, host: &Host, spec: &EngineSpec, first: Limits) -> Result<()> {
        let engine = &mut *host.engine(spec)?;
        let start = Line::new(self.game.start());
        let length = start.position().moves_left().unwrap_or_default() as usize;
        self.begin(Check::FirstMove);
        engine.new_game();
        self.ask(engine, first)?;
        self.begin(Check::NewGame);
        (0..3).try_for_each(|_| self.open(engine, start.clone()))?;

        self.begin(Check::Opening);
        for plies in [1, 4, length / 2, length * 3 / 4, length * 9 / 10] {
            let opening = self.random_line(|line| line.moves().len() == plies && passes(line) == 0);
            self.open(engine, opening)?;
        }

        // The opponent has just passed, and then one side passed a while ago.
        self.begin(Check::Pass);
        for since in [1, 2] {
            let after_pass = self.random_line(|line| {
                let ply = line.moves().len().checked_sub(since);
                ply.is_some_and(|ply| line.positions()[ply].is_pass(line.moves()[ply]))
            });
            self.open(engine, after_pass)?;
        }
        self.begin(Check::Time);
        self.keep_time(engine, length / 3)?;

        self.begin(Check::Games);
        let started = Instant::now();
        for own in Side::BOTH.into_iter().cycle().take(GAMES) {
            engine.new_game();
            self.line = start.clone();
            while self.line.outcome().is_none() && started.elapsed() < GAMES_TIME {
                if self.line.position().side() == own {
                    self.ask(engine, self.limits)?;
                } else {
                    play_at_random(&mut self.line, &mut self.random);
                }
            }
        }
        self.finding.passed.push(self.check.name().to_owned());
        Ok(())
    }

    /// Notes that the last check is passed, and goes on to the next.
    fn begin(&mut self, next: Check) {
        self.finding.passed.push(std::mem::replace(&mut self.check, next).name().to_owned());
    }

    /// Asks for the first move of a new game that begins with `opening`.
    fn open(&mut self, engine: &mut dyn Engine, opening: Line) -> Result<()> {
        engine.new_game();
        self.line = opening;
        self.ask(engine, self.limits)
    }

    /// Asks for a timed move after some `plies`, whatever limits the SPEC has.
    fn keep_time(&mut self, engine: &mut dyn Engine, plies: usize) -> Result<()> {
        let time = self.limits.time.unwrap_or(Limits::DEFAULT_TIME);
        let mut limits = self.limits;
        (limits.time, limits.clock) = (Some(time), None);
        engine.new_game();
        self.line = self.random_line(|line| line.moves().len() == plies);
        self.ask(engine, limits)
    }

    /// Has the program make the next move, within its time if it has one.
    fn ask(&mut self, engine: &mut dyn Engine, limits: Limits) -> Result<()> {
        let (turn, started) = (Turn::new(&self.line, limits, 0), Instant::now());
        let Report { best, caveat, .. } = engine.think(&turn, &mut |_| {})?;
        let took = started.elapsed();
        let notes = &mut self.finding.notes;
        notes.extend(caveat.filter(|caveat| !notes.contains(caveat)));
        if let Some(time) = limits.time.filter(|&time| took > with_grace(time)) {
            self.check = Check::Time;
            self.finding.passed.retain(|check| check != Check::Time.name());
            bail!("it took {:.2} s for a move of {} s", took.as_secs_f64(), time.as_secs_f64());
        }
        Ok(self.line.play(best)?)
    }

    /// The beginning of a random game, up to where it `is_wanted` and the mover need not pass. It is
    /// the start if this game has no such line.
    fn random_line(&mut self, is_wanted: impl Fn(&Line) -> bool) -> Line {
        const TRIES: usize = 1000;
        for _ in 0..TRIES {
            let mut line = Line::new(self.game.start());
            while line.outcome().is_none() {
                if line.position().forced_pass().is_none() && is_wanted(&line) {
                    return line;
                }
                play_at_random(&mut line, &mut self.random);
            }
        }
        Line::new(self.game.start())
    }
}

fn passes(line: &Line) -> usize {
    line.positions()
        .iter()
        .zip(line.moves())
        .filter(|&(position, &mv)| position.is_pass(mv))
        .count()
}

fn play_at_random(line: &mut Line, random: &mut Generator) {
    let mv = pick(random, line.position().moves().into_iter()).expect("the game is not over");
    line.play(mv).expect("the move is legal");
}
