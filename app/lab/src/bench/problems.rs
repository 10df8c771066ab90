//! Positions to measure on: those of an OBF file with their answers, or a built-in set.

use std::ops::ControlFlow;
use std::path::Path;

use othello_core::{Game, Line, Move, Record, Report, Score, ScoreKind, random};
use othello_formats::problem;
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
    fn result_of(&self, mv: Move) -> Option<i32> {
        self.moves.iter().find(|(listed, _)| *listed == mv).map(|(_, result)| *result)
    }

    /// Whether `mv` is a best move, if the file says.
    pub fn is_best(&self, mv: Move) -> Option<bool> {
        (!self.moves.is_empty()).then(|| self.result_of(mv) == self.result)
    }

    /// Whether `score` is the file's result, or else how it differs. None if there is no answer.
    pub fn check_result(&self, score: Score) -> Option<Result<(), String>> {
        self.result.map(|expected| compare("the result", score, expected))
    }

    /// The same for an exact report, with every move that both it and the file have a result for.
    pub fn check(&self, report: &Report<Move>) -> Option<Result<(), String>> {
        let result = self.check_result(report.score).filter(|_| report.kind == ScoreKind::Exact)?;
        let scores =
            report.candidates.iter().filter(|it| it.kind.is_none()).map(|it| (it.mv, it.score));
        let mut listed = scores.chain([(report.best, report.score)]).filter_map(|(mv, score)| {
            Some(compare(&self.line.position().move_text(mv), score, self.result_of(mv)?))
        });
        Some(result.and_then(|()| listed.try_for_each(|it| it)))
    }
}

fn compare(subject: &str, score: Score, expected: i32) -> Result<(), String> {
    let agrees = match score {
        Score::Outcome(sign) => i32::from(sign) == expected.signum(),
        _ => score.number() == f64::from(expected),
    };
    if agrees {
        Ok(())
    } else {
        Err(format!("{subject} is {score}, but the file says {expected:+}"))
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
        let problem::Problem { result, moves, .. } = problem::Problem::of(&record);
        has_moves |= !record.line().moves().is_empty();
        problems.push(Problem { line: ending_of(&record)?, result, moves });
        Ok(ControlFlow::Continue(()))
    })?;
    // Skipping a faulty problem would change the numbers of all that follow it.
    if let Some(fault) = tally.first_fault.take().filter(|_| !has_moves) {
        return Err(fault);
    }
    tally.warn();
    Ok(problems)
}

/// As much of the game as a search needs. If no position can repeat, that is the last move, which
/// may be a pass.
fn ending_of(record: &Record) -> Result<Line> {
    let line = record.line();
    let from = match line.position().moves_left() {
        Some(_) => line.moves().len().saturating_sub(1),
        None => 0,
    };
    Ok(Line::replay(line.positions()[from], &line.moves()[from..])?)
}
