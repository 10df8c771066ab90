//! Positions to measure on: those of an OBF file with their answers, or a built-in set.

use std::path::Path;

use anyhow::{Result, anyhow, ensure};
use othello_core::text::read_file;
use othello_core::{Game, Line, Move, random};
use othello_formats::obf;

use crate::context::Context;
use crate::games::GameFile;
use crate::output::path_text;

const MOST_BYTES: u64 = 16 << 20;
const MOST_GAMES: usize = 1000;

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

/// The problems of an OBF file, or else the last position of each game in any other file.
pub fn read(context: &Context, path: &Path) -> Result<Vec<Problem>> {
    let problems = read_obf(path, context.game);
    if problems.is_ok() || path.extension().is_some_and(|it| it.eq_ignore_ascii_case("obf")) {
        return problems;
    }
    let file = GameFile::open(context, path)?;
    let (count, mut skipped) = file.count()?;
    skipped.warn();
    ensure!(
        count <= MOST_GAMES,
        "{} holds over {MOST_GAMES} games: convert it to OBF",
        file.name()
    );
    Ok(file.games(&mut skipped).map(|record| Problem::unanswered(record.line().clone())).collect())
}

fn read_obf(path: &Path, game: Game) -> Result<Vec<Problem>> {
    let (text, name) = (read_file(path, MOST_BYTES)?, path_text(path));
    let problems = obf::lines(&text)
        .map(|(line, number)| {
            let obf::Problem { position, result, moves } = obf::parse(game, line)
                .map_err(|cause| anyhow!("{name}, line {number}: {cause}"))?;
            Ok(Problem { line: Line::new(position), result, moves })
        })
        .collect::<Result<Vec<_>>>()?;
    ensure!(!problems.is_empty(), "{name} holds no position");
    Ok(problems)
}
