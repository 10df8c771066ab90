//! One game outside the TUI: its record, its engines with their clocks, and its logs.

use std::sync::Arc;

use anyhow::{Context as _, Result, ensure};
use othello_core::text::printable;
use othello_core::{
    Book, Ending, Engine, EngineSpec, Limits, Line, Move, Player, Ply, Record, Report, Side, Stop,
    Turn,
};

use crate::context::Context;
use crate::words;
use crate::{interrupt, logs, output};

pub struct Session<'a> {
    context: &'a Context,
    pub record: Record,
    /// One engine for both sides, or one for each.
    engines: Vec<Box<dyn Engine>>,
    /// Each side's limits, with what is left on its clock.
    limits: [Limits; 2],
    book: Option<Arc<dyn Book>>,
    seed: u64,
    /// Raised by Ctrl-C.
    pub stop: Stop,
}

impl<'a> Session<'a> {
    /// A game in which `people` play their sides. The engines play the rest, and give hints.
    pub fn new(
        context: &'a Context,
        line: Line,
        specs: [&EngineSpec; 2],
        people: &[Side],
        seed: u64,
    ) -> Result<Self> {
        let players = Side::BOTH.map(|side| match specs[side.index()] {
            _ if people.contains(&side) => Player::person("Player"),
            spec => Player::engine(&spec.name, spec.limits),
        });
        let event = ["AI vs AI", "Player vs AI", "Player vs Player"][people.len()];
        let distinct = if specs[0] == specs[1] { &specs[..1] } else { &specs };
        let engines = distinct.iter().map(|spec| context.engine(spec));
        tracing::debug!(seed, event, "starting a game");
        let mut session = Self {
            context,
            record: Record::new(line, players, event),
            engines: engines.collect::<Result<_>>()?,
            limits: specs.map(|spec| spec.limits),
            book: naming_book(context, specs[0])?,
            seed,
            stop: match people {
                [] => interrupt::stop_on_signal()?,
                _ => interrupt::stop_on_signal_or_hang_up()?,
            },
        };
        session.name_openings();
        Ok(session)
    }

    /// What the mover's engine would play.
    pub fn think(&mut self) -> Result<Report<Move>> {
        let (line, count) = (self.record.line(), self.engines.len());
        let side = line.position().side().index();
        let turn = Turn::new(line, self.limits[side], self.seed).stopped_by(&self.stop);
        let report = self.engines[side % count].think(&turn, &mut |_| {});
        ensure!(!self.stop.is_raised(), "interrupted");
        Ok(report.inspect(output::search::warn_of_caveat)?)
    }

    /// Plays the mover's forced pass, or else its engine's move.
    pub fn advance(&mut self) -> Result<Ply<'_>> {
        let position = *self.record.line().position();
        if let Some(pass) = position.forced_pass() {
            return self.play(pass, None);
        }
        let report = self.think()?;
        if let Some(clock) = &mut self.limits[position.side().index()].clock {
            clock.remaining = clock.remaining.saturating_sub(report.elapsed) + clock.increment;
        }
        self.play(report.best, Some(report))
    }

    pub fn play(&mut self, mv: Move, report: Option<Report<Move>>) -> Result<Ply<'_>> {
        self.record.play(mv, report)?;
        self.name_openings();
        self.record.plies().last().context("no move was recorded")
    }

    fn name_openings(&mut self) {
        if let Some(book) = &self.book {
            self.record.name_openings(book.as_ref());
        }
    }

    /// Writes the logs of a game that has begun, and says where they are.
    pub fn save(&self) {
        if self.record.line().moves().is_empty() && self.record.ending().is_none() {
            return;
        }
        let saved = logs::save(self.context, &self.record);
        saved.warnings.iter().for_each(output::warn);
        let paths: Vec<String> = saved.paths.iter().map(|path| output::path_text(path)).collect();
        if !paths.is_empty() {
            output::notice(format_args!("Saved {}", paths.join(", ")));
        }
    }
}

/// The book that names the openings of `spec`'s games.
pub fn naming_book(context: &Context, spec: &EngineSpec) -> Result<Option<Arc<dyn Book>>> {
    match &spec.book {
        Some(choice) => context.open_book(choice).map(Some),
        // An engine that plays without a book should not fail for want of one.
        None => Ok(context
            .book()
            .map_err(|cause| output::warn(format_args!("{cause:#}")))
            .ok()
            .flatten()),
    }
}

/// How the game of `line` ended, as a sentence.
pub fn result_text(line: &Line, ending: &Ending) -> String {
    let count = |side| line.position().count(side);
    let (first, verb) = match ending.winner() {
        Some(winner) => (winner, format!("{winner} wins")),
        None => (Side::Black, "Draw".to_owned()),
    };
    match ending {
        Ending::Resigned(loser) => format!("{loser} resigns. {verb}."),
        Ending::Played(outcome) if line.game().has_margin() => {
            let margin = words::signed(outcome.result(first).into(), 0);
            format!("{verb} {}-{} ({margin}).", count(first), count(!first))
        }
        _ => format!("{verb}."),
    }
}

/// The name of an opening, safe for the terminal.
pub fn opening_text(name: Option<&str>) -> String {
    printable(name.unwrap_or("none"), 200)
}
