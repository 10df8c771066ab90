//! Where questions come from, besides the store: the book, generated endgames and reviews.

use othello_core::{Book, Engine, Game, Limits, Line, Score, Side, Stop, Turn, random};
use othello_host::{Result, bail};

use crate::lines::prefix;
use crate::live::Reviewed;
use crate::review::Verdict;
use crate::store::Question;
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
        title: name.to_owned(),
        line: prefix(line, ply),
        expected: Some(line.moves()[ply]),
    };
    asked.map(question).collect()
}

/// An endgame in which the choice matters, and if possible a close one that the mover need not lose.
pub(super) fn endgame(
    engine: &mut dyn Engine,
    game: Game,
    empties: u32,
    limits: Limits,
    seed: u64,
    stop: &Stop,
) -> Result<Line> {
    const TRIES: u64 = 40;
    const RANDOM_MOVES: usize = 8;
    const CLOSE: f64 = 16.0;
    let mut found = None;
    for attempt in (0..TRIES).take_while(|_| !stop.is_raised()) {
        let seed = random::derive(seed, attempt);
        let (mut line, mut generator) = (Line::new(game.start()), random::generator(seed));
        while line.outcome().is_none() && line.position().moves_left() > Some(empties) {
            let drawn = random::pick(&mut generator, line.position().moves().into_iter());
            line.play(match drawn.filter(|_| line.moves().len() < RANDOM_MOVES) {
                Some(mv) => mv,
                None => engine.think(&Turn::new(&line, Limits::depth(2), seed), &mut |_| {})?.best,
            })?;
            line.pass_if_forced();
        }
        let mut turn = Turn::new(&line, limits, seed).stopped_by(stop);
        turn.candidates = 2;
        if line.outcome().is_some() || line.position().moves().len() < 2 {
            continue;
        }
        let report = engine.think(&turn, &mut |_| {})?;
        let matters = report.candidates.get(1).is_none_or(|second| second.score != report.score);
        let is_close = !matches!(report.score, Score::Discs(_))
            || (0.0..=CLOSE).contains(&report.score.number());
        if matters && is_close {
            return Ok(line);
        }
        found = Some(line);
    }
    match found {
        Some(line) => Ok(line),
        None => bail!("no endgame with {empties} empty squares was found"),
    }
}

/// Plays the best moves until `side` has a choice, and says whether it came to one.
pub(super) fn play_on(
    engine: &mut dyn Engine,
    line: &mut Line,
    side: Side,
    limits: Limits,
    stop: &Stop,
) -> Result<bool> {
    while line.outcome().is_none() {
        if line.position().side() == side && line.position().moves().len() > 1 {
            return Ok(true);
        }
        let turn = Turn::new(line, limits, 0).stopped_by(stop);
        line.play(engine.think(&turn, &mut |_| {})?.best)?;
    }
    Ok(false)
}

/// A question for each mistake that one of `sides` made.
pub fn mistakes(reviewed: &Reviewed, sides: &[Side]) -> Vec<Question> {
    let question = |verdict: &Verdict| {
        let title = format!("Move {} lost {}", verdict.number, words::amount(verdict.loss));
        Question { title, line: prefix(&reviewed.line, verdict.ply), expected: None }
    };
    reviewed.mistakes().filter(|verdict| sides.contains(&verdict.side)).map(question).collect()
}
