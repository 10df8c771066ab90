//! The supervised start: games in which a search scores every legal move.

use othello_board::Othello;
use othello_core::{
    Board, Engine, Error, Limits, Line, Move, Position, Result, Score, Side, Turn, random,
};
use rand::RngExt;

use super::engines::Engines;
use super::{Agent, Lesson};

const DEPTH: u32 = 3;

/// The games are solved from this many empty squares.
const EXACT: u32 = 9;

/// Afterstates of one position, each with the value that it should have, in discs.
#[derive(Clone)]
pub struct Siblings(pub(super) Vec<(Othello, f32)>);

/// The choices in one game, as the `labeller` scores them. It must score every move, in discs.
///
/// In two games of three the `agent` plays the `teacher`, so that it learns about the positions that
/// its own mistakes lead to. In the rest the labeller plays itself, each side at a level from nearly
/// faultless to nearly random.
///
/// # Errors
/// If an engine fails.
pub fn labelled_game(
    agent: &Agent,
    engines: &mut Engines,
    lesson: Lesson<'_>,
    seed: u64,
) -> Result<Vec<Siblings>> {
    let (labeller, teacher) = (&mut *engines.labeller, &mut *engines.teacher);
    let mut generator = random::generator(seed);
    let noises = Side::BOTH.map(|_| 4.0 / generator.random_range(0.02..1.0));
    let teachers_side = Side::BOTH.get(generator.random_range(0..3)).copied();
    let (mut line, mut choices) = (Line::new(Position::of(&Othello::start())), Vec::new());
    labeller.new_game();
    teacher.new_game();
    while line.outcome().is_none() {
        let board: Othello = line.position().board().expect("the game is Othello");
        let mv = if lesson.is_opening(&line) {
            random::pick(&mut generator, line.position().moves().into_iter())
        } else if Some(board.side()) == teachers_side {
            Some(lesson.ask(teacher, &line, seed)?)
        } else if teachers_side.is_some() {
            choices.push(label(labeller, &line, &board, seed)?.1);
            agent.best(&board).map(|(mv, _)| Move::of::<Othello>(mv))
        } else {
            let (moves, siblings) = label(labeller, &line, &board, seed)?;
            let noise = noises[board.side().index()];
            let appeals = siblings.0.iter().map(|it| it.1 + noise * generator.random::<f32>());
            let chosen = moves.into_iter().zip(appeals).max_by(|a, b| a.1.total_cmp(&b.1));
            choices.push(siblings);
            chosen.map(|(mv, _)| mv)
        };
        line.play(mv.ok_or_else(|| Error::new("no move has a score in discs"))?)?;
    }
    Ok(choices)
}

fn label(
    labeller: &mut dyn Engine,
    line: &Line,
    board: &Othello,
    seed: u64,
) -> Result<(Vec<Move>, Siblings)> {
    let empties = board.empty().count_ones();
    let mut turn =
        Turn::new(line, Limits::depth(if empties <= EXACT { empties } else { DEPTH }), seed);
    turn.candidates = board.moves().len();
    let candidates = labeller.think(&turn, &mut |_| {})?.candidates;
    let labelled = candidates.into_iter().filter_map(|candidate| {
        let afterstate = board.play(board.decode(candidate.mv.code())?);
        let discs = matches!(candidate.score, Score::Discs(_)).then(|| candidate.score.number())?;
        let risk = if empties <= EXACT { 0.0 } else { wipe_out_risk(&afterstate) };
        Some((candidate.mv, (afterstate, discs as f32 - risk)))
    });
    let (moves, siblings) = labelled.unzip();
    Ok((moves, Siblings(siblings)))
}

/// A search can play with very few discs, since it sees a wipe-out coming. One ply cannot, so each
/// disc short of a safe number costs two.
fn wipe_out_risk(afterstate: &Othello) -> f32 {
    let safe = (0.4 * afterstate.empty().count_zeros() as f32).min(12.0);
    2.0 * (safe - afterstate.opponent().count_ones() as f32).max(0.0)
}
