//! Questions that need no search: from the book's names, reviews, files of problems and the store.

use std::time::SystemTime;

use othello_core::{Book, Game, Line, Record, Side};
use othello_formats::problem::Problem;
use othello_host::{Result, ensure};

use super::Course;
use crate::lines::prefix;
use crate::live::Reviewed;
use crate::review::Verdict;
use crate::store::{Kind, Question, Store};
use crate::words;

/// Each named line of `book` that runs from the start.
pub fn openings(book: &dyn Book, game: Game) -> Vec<(String, Line)> {
    let entries = book.entries();
    let lines = entries
        .chunk_by(|a, b| (a.source_line, &a.opening) == (b.source_line, &b.opening))
        .filter_map(|steps| {
            let mut line = Line::new(game.start());
            for step in steps {
                line.pass_if_forced();
                if *line.position() != step.position || line.play(step.mv).is_err() {
                    break;
                }
            }
            let name = &steps[0].opening;
            (!name.is_empty() && line.moves().len() > 1).then(|| (name.clone(), line))
        });
    let mut lines: Vec<_> = lines.collect();
    lines.sort_by(|a, b| a.0.cmp(&b.0));
    lines
}

/// A question for each of `side`'s moves in an opening. The very first is given, since any of
/// its mirror images would do.
pub fn opening(name: &str, line: &Line, side: Side) -> Vec<Question> {
    let asked = (1..line.moves().len()).filter(|&ply| {
        let position = &line.positions()[ply];
        position.side() == side && position.moves().len() > 1
    });
    let question = |ply| Question {
        expected: vec![line.moves()[ply]],
        ..Question::new(Kind::Opening, name, prefix(line, ply))
    };
    asked.map(question).collect()
}

/// A question for each of these positions, except where no move can be wrong. The answers of its
/// file grade it, if it has any.
pub fn problems(records: &[Record]) -> Result<Course> {
    let question = |(record, number): (&Record, usize)| {
        let Problem { position, result, moves } = Problem::of(record);
        let best = moves.iter().filter(|it| Some(it.1) == result).map(|it| it.0);
        let (expected, legal): (Vec<_>, _) = (best.collect(), position.moves().len());
        let empties = position.moves_left().map(|it| format!(", {it} empty")).unwrap_or_default();
        let title = format!("Problem {number}{empties}");
        let is_whole = position.moves().iter().all(|mv| moves.iter().any(|it| it.0 == *mv));
        let results = if is_whole { moves } else { Vec::new() };
        let asked = Question::new(Kind::Best, title, record.line().clone());
        (legal > expected.len().max(1)).then_some(Question { expected, results, ..asked })
    };
    let questions: Vec<_> = records.iter().zip(1..).filter_map(question).collect();
    ensure!(
        !questions.is_empty(),
        "no position there offers both a right and a wrong move; a game counts as its last position"
    );
    Ok(Course::Questions(questions))
}

/// The missed questions that are due.
pub fn due(store: &Store, game: Game) -> Result<Course> {
    let due = store.due(game, SystemTime::now())?;
    ensure!(!due.is_empty(), "nothing is due: what you miss in a drill comes back here");
    Ok(Course::Questions(due))
}

pub fn repertoire(store: &Store, game: Game, side: Side) -> Result<Course> {
    let repertoire = store.repertoire(game, side)?;
    let has_line = repertoire.lines().iter().any(|line| line.moves().len() > 1);
    ensure!(has_line, "your repertoire as {side} has no line yet: add some in a study");
    Ok(Course::Repertoire(repertoire))
}

/// A question for each mistake that one of `sides` made.
pub fn mistakes(reviewed: &Reviewed, sides: &[Side]) -> Vec<Question> {
    let question = |verdict: &Verdict| {
        let title = format!("Move {} lost {}", verdict.number, words::amount(verdict.loss));
        Question::new(Kind::Best, title, prefix(&reviewed.line, verdict.ply))
    };
    reviewed.mistakes().filter(|verdict| sides.contains(&verdict.side)).map(question).collect()
}
