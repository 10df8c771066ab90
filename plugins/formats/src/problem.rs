//! A position with the known scores of its moves.

use othello_core::text::{printable, span_of};
use othello_core::{Error, Move, ParseError, Position, Record};

/// The tag that keeps the scores of a problem's moves.
pub const ANSWERS: &str = "Answers";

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

impl Problem {
    /// The position at the end of `record`, with the answers that its file gave.
    pub fn of(record: &Record) -> Self {
        let position = *record.line().position();
        let known = answers(record).and_then(|it| Self::with_answers(position, it).ok());
        known.unwrap_or(Self { position, result: None, moves: Vec::new() })
    }

    /// Reads the `move:score;` items of `position`.
    pub(crate) fn with_answers(position: Position, answers: &str) -> Result<Self, ParseError> {
        let mut problem = Self { position, result: None, moves: Vec::new() };
        for item in answers.split(';').map(str::trim).filter(|item| !item.is_empty()) {
            let fault = |message| ParseError::new(message, span_of(answers, item));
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
}

/// They are of the start, and so do not hold once a move has been played.
pub(crate) fn answers(record: &Record) -> Option<&str> {
    record.tag(ANSWERS).filter(|_| record.line().moves().is_empty())
}

/// Whether `text` begins with a score, or with a move and a colon.
pub(crate) fn resembles_answers(text: &str) -> bool {
    let item = text.split([';', '%']).next().unwrap_or(text).trim();
    item.parse::<i32>().is_ok()
        || item
            .split_once(':')
            .is_some_and(|(name, _)| name.trim().len() == 2 || name.eq_ignore_ascii_case("pass"))
}
