//! A shortcut for the smallest searches. Setting `negascout` up takes longer than one ply does.

use std::cmp::Reverse;

use othello_board::Othello;
use othello_core::simd::{Level, Simd};
use othello_core::value::{self, DISC};
use othello_core::{
    Board, Endgame, Engine, Evaluator, Limits, Line, Move, Result, Score, ScoreKind, SearchHooks,
    Turn, Unit, Worker, dispatch, vectorize,
};

/// Searches one ply and solves short endgames itself, and leaves the rest to another engine.
pub struct Quick<'a> {
    other: Box<dyn Engine>,
    worker: Box<dyn Worker<Othello> + 'a>,
    unit: Unit,
    solver: Option<Box<dyn Endgame<Othello>>>,
    /// The moves of the position in hand, with their values and the positions after them.
    moves: Vec<(i32, Move, Othello)>,
    /// Room to score those positions as a batch.
    children: Vec<Othello>,
    scores: Vec<i32>,
}

impl<'a> Quick<'a> {
    pub fn new(other: Box<dyn Engine>, evaluator: &'a dyn Evaluator<Othello>) -> Self {
        let (worker, unit) = (evaluator.worker(), evaluator.unit());
        let solver = Othello::endgame(Level::best());
        Self { other, worker, unit, solver, moves: vec![], children: vec![], scores: vec![] }
    }

    /// The best move in `line` and its score, at `depth`.
    pub fn think(&mut self, line: &Line, depth: u32, seed: u64) -> Result<(Move, Score)> {
        if let Some(found) = line.position().board().and_then(|board| self.search(&board, depth)) {
            return Ok(found);
        }
        let report = self.other.think(&Turn::new(line, Limits::depth(depth), seed), &mut |_| {})?;
        Ok((report.best, report.score))
    }

    /// Forgets earlier searches.
    pub fn new_game(&mut self) {
        self.solver.iter_mut().for_each(|solver| solver.forget());
        self.other.new_game();
    }

    /// The best move and its score, if a search to `depth` is one of the smallest.
    fn search(&mut self, board: &Othello, depth: u32) -> Option<(Move, Score)> {
        let empties = board.empty().count_ones();
        let solves = empties <= depth.min(self.solver.as_ref()?.reach());
        if !solves && depth > 1 {
            return None;
        }
        dispatch!(Level::best(), simd => vectorize!(simd, self.score_moves(simd, board)));
        if solves {
            self.moves.sort_by_key(|&(value, ..)| Reverse(value));
            return self.solve();
        }
        let &(value, mv, _) = self.moves.iter().max_by_key(|(value, ..)| value)?;
        Some((mv, value::to_score::<Othello>(value, self.unit, ScoreKind::Heuristic)))
    }

    #[inline(always)]
    fn score_moves(&mut self, simd: impl Simd, board: &Othello) {
        let Self { worker, unit, moves, children, scores, .. } = self;
        children.clear();
        for mv in board.moves_on(simd) {
            children.push(board.play_on(simd, mv));
        }
        scores.resize(children.len(), 0);
        worker.batch(children, scores);
        moves.clear();
        for ((mv, &child), &score) in board.moves_on(simd).zip(&*children).zip(&*scores) {
            let value = match child.moves_on(simd).len() {
                0 => value::of_result::<Othello>(child.result(), 1, *unit),
                _ => score,
            };
            moves.push((-value, Move::of::<Othello>(mv), child));
        }
    }

    /// Null-window searches close in on the result from the evaluator's guess, as in MTD(f).
    fn solve(&mut self) -> Option<(Move, Score)> {
        let (solver, &(guess, mut best, _)) = (self.solver.as_mut()?, self.moves.first()?);
        let (mut lower, mut upper) = (-64, 64);
        let mut goal = 2 * (guess + DISC).div_euclid(2 * DISC);
        while lower < upper {
            goal = goal.clamp(lower + 2, upper);
            let mut found = -64;
            for &(_, mv, child) in &self.moves {
                found = found.max(-solver.test(&child, -goal, &mut 0));
                if found >= goal {
                    best = mv;
                    break;
                }
            }
            *(if found >= goal { &mut lower } else { &mut upper }) = found;
            goal = found;
        }
        Some((best, Score::Discs(lower * DISC)))
    }
}
