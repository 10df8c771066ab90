//! Positions to measure on: those of an OBF file with their answers, or a built-in set.

use std::ops::ControlFlow;
use std::path::Path;

use othello_core::{Game, Line, Move, Record, random};
use othello_formats::obf;
use othello_host::game_files::{Input, Tally};
use othello_host::{Host, Result, ensure};

const MOST_PROBLEMS: usize = 250_000;

pub struct Problem {
    pub line: Line,
    /// The result of perfect play, in discs.
    pub result: Option<i32>,
    /// The result of each move that the file lists.
    moves: Vec<(Move, i32)>,
}

impl Problem {
    pub fn unanswered(line: Line) -> Self {
        Self { line, result: None, moves: Vec::new() }
    }

    /// The result of `mv`, if the file lists it.
    pub fn result_of(&self, mv: Move) -> Option<i32> {
        self.moves.iter().find(|(listed, _)| *listed == mv).map(|(_, result)| *result)
    }

    /// Whether `mv` is a best move, if the file says.
    pub fn is_best(&self, mv: Move) -> Option<bool> {
        (!self.moves.is_empty()).then(|| self.result_of(mv) == self.result)
    }
}

/// Positions from the first two thirds of random games. They are the same in every release.
pub fn built_in(game: Game) -> Result<Vec<Problem>> {
    const COUNT: usize = 12;
    let problem = |index: usize| {
        let (mut line, mut generator) = (Line::new(game.start()), random::generator(index as u64));
        while line.outcome().is_none() && line.moves().len() < 60 {
            let Some(mv) = random::pick(&mut generator, line.position().moves().into_iter()) else {
                break;
            };
            line.play(mv)?;
        }
        line.truncate(line.moves().len() * (index + 3) / (COUNT + 10));
        Ok(Problem::unanswered(line))
    };
    (0..COUNT).map(problem).collect()
}

/// The last position of each game in a file or a folder, with its answers if it has any.
pub fn read(host: &Host, path: &Path) -> Result<Vec<Problem>> {
    let (input, mut tally) = (Input::open(host, path)?, Tally::default());
    let (mut problems, mut has_moves) = (Vec::new(), false);
    input.read(&mut tally, |record| {
        let name = input.name();
        ensure!(
            problems.len() < MOST_PROBLEMS,
            "{name} is over the limit of {MOST_PROBLEMS} positions"
        );
        let obf::Problem { result, moves, .. } = obf::Problem::of(&record);
        has_moves |= !record.line().moves().is_empty();
        problems.push(Problem { line: ending_of(&record)?, result, moves });
        Ok(ControlFlow::Continue(()))
    })?;
    // Problems are known by their numbers, so a set with one missing is another set.
    if let Some(fault) = tally.first_fault.take().filter(|_| !has_moves) {
        return Err(fault);
    }
    tally.warn();
    Ok(problems)
}

/// As much of the game as a search needs. Othello has no repetitions, so only a last pass matters.
fn ending_of(record: &Record) -> Result<Line> {
    let line = record.line();
    let from = match line.position().moves_left() {
        Some(_) => line.moves().len().saturating_sub(1),
        None => 0,
    };
    Ok(Line::replay(line.positions()[from], &line.moves()[from..])?)
}
