//! OBF, the format of problem files: on each line a position, a `;`, and any `move:score;` items.

use othello_core::text::{check_game_size, printable, span_of};
use othello_core::{
    Error, Game, Games, Importer, Line, Move, ParseError, Plugin, Position, Record, Skipped,
    Source, register,
};

use crate::{othello_games, within};

register!(othello_games().into_iter().fold(
    Plugin::new("obf", "Problem files, with a position on each line").rank(-1),
    |plugin, game| plugin.importer(Some(game), |_| Ok(Obf))
));

/// One line of a problem file.
#[derive(Clone, Debug)]
pub struct Problem {
    /// The position.
    pub position: Position,
    /// The result of perfect play, in discs.
    pub result: Option<i32>,
    /// The result of each move that the line lists.
    pub moves: Vec<(Move, i32)>,
}

/// The lines of `text` that hold a problem, each with its number.
pub fn lines(text: &str) -> impl Iterator<Item = (&str, usize)> {
    let lines = text.lines().map(str::trim).zip(1..);
    lines.filter(|(line, _)| !line.is_empty() && !line.starts_with(['%', '#']))
}

/// Reads one line.
///
/// # Errors
/// Points at the part of `line` that is wrong.
pub fn parse(game: Game, line: &str) -> Result<Problem, ParseError> {
    let mut items = line.split('%').next().unwrap_or(line).split(';');
    let position = game.parse_position(items.next().unwrap_or(line), None)?;
    let mut problem = Problem { position, result: None, moves: Vec::new() };
    for item in items.map(str::trim).filter(|item| !item.is_empty()) {
        let fault = |message| ParseError::new(message, span_of(line, item));
        let (name, score) = item.split_once(':').unwrap_or(("", item));
        // Some files end each line with a filler that is no move.
        if name.trim() == "--" {
            continue;
        }
        let score = score.trim().parse().ok().filter(|score| (-64..=64).contains(score));
        let score = score.ok_or_else(|| {
            fault(format!("`{}` is not a move and its score, like F5:+2", printable(item, 30)))
        })?;
        problem.result = problem.result.max(Some(score));
        if !name.trim().is_empty() {
            let mv = position
                .parse_move(name)
                .map_err(|cause: Error| fault(format!("in the answers: {cause}")))?;
            problem.moves.push((mv, score));
        }
    }
    Ok(problem)
}

struct Obf;

impl Importer for Obf {
    fn recognises(&self, source: &Source) -> bool {
        let is_position =
            |text| othello_games().iter().any(|game| game.parse_position(text, None).is_ok());
        lines(source.text())
            .take(20)
            .any(|(line, _)| line.split_once(';').is_some_and(|(start, _)| is_position(start)))
    }

    fn import<'a>(&self, game: Game, source: &'a Source) -> Games<'a> {
        let text = source.text();
        Box::new(lines(text).map(move |(line, _)| {
            check_game_size(span_of(text, line))?;
            let problem = parse(game, line)
                .map_err(|fault| Skipped::new(Skipped::BAD_POSITION, within(text, line, fault)))?;
            Ok(Record::anonymous(Line::new(problem.position)))
        }))
    }
}
