//! Turns played games into a batch, with more searches where the evaluator is likely to be wrong.

use othello_board::Othello;
use othello_core::value::DISC;
use othello_core::{Line, Move, Position, Result, Score, ScoredGame, SelfPlay};

use super::quick::Quick;
use crate::games::{Batch, Ply};

/// A second look searches so many plies deeper, and solves from so many more empty squares.
const DEEPER: u32 = 2;

/// A side with so few discs may soon lose them all, once the opening is over.
const FEW_DISCS: u32 = 3;
const OPENING_DISCS: u32 = 10;

pub struct Labeller<'a, 'b> {
    pub engine: &'a mut Quick<'b>,
    pub plan: SelfPlay,
    /// A position gets a second look if its score and the next differ by so many discs. 0 is never.
    pub relabel: u32,
    pub batch: Batch,
}

impl Labeller<'_, '_> {
    pub fn add(&mut self, game: &ScoredGame) -> Result<()> {
        let (positions, moves) = (game.line.positions(), game.line.moves());
        let unscored = moves.len() - game.scores.len();
        let ply =
            |mv: Move, score, stands_alone| Ply { code: mv.code() as u8, score, stands_alone };
        self.batch.plies.extend(moves[..unscored].iter().map(|&mv| ply(mv, None, false)));

        for (index, &(score, is_random)) in game.scores.iter().enumerate() {
            let (position, mv) = (&positions[unscored + index], moves[unscored + index]);
            let mut ply = ply(mv, Some(hundredths(score)), is_random);
            // After the search's own move, the next search is in effect a deeper one of this position.
            let next = game.scores.get(index + 1).filter(|_| !is_random);
            if next.is_some_and(|&(next, _)| self.disagree(score, next)) {
                let (score, best) = self.search(position, self.plan.depth + DEEPER, DEEPER)?;
                (ply.score, ply.stands_alone) = (Some(score), best != mv);
                if best != mv {
                    self.add_single(position.play(best), -score);
                }
            }
            self.batch.plies.push(ply);
            if is_near_a_wipe_out(position) {
                self.add_other_moves(position, mv)?;
            }
        }
        Ok(())
    }

    fn disagree(&self, score: Score, next: Score) -> bool {
        let gap = i32::from(hundredths(score)) + i32::from(hundredths(next));
        self.relabel > 0 && gap.unsigned_abs() >= self.relabel * DISC as u32
    }

    /// A search avoids the moves that lose every disc, so games alone would hardly show one.
    fn add_other_moves(&mut self, position: &Position, played: Move) -> Result<()> {
        let others = position.moves().into_iter().filter(|&mv| mv != played);
        for child in others.filter_map(|mv| position.play(mv)).filter(|it| it.result().is_none()) {
            let (score, _) = self.search(&child, self.plan.depth, 0)?;
            self.add_single(Some(child), score);
        }
        Ok(())
    }

    fn add_single(&mut self, position: Option<Position>, score: i16) {
        let board = position.and_then(|it| it.board::<Othello>());
        self.batch.positions.extend(board.map(|board| (board, score)));
    }

    /// The score and the best move at `depth`, or by a solve `sooner` than the games have one.
    fn search(&mut self, position: &Position, depth: u32, sooner: u32) -> Result<(i16, Move)> {
        let left = position.moves_left().filter(|&left| left <= self.plan.exact + sooner);
        let (best, score) = self.engine.think(&Line::new(*position), left.unwrap_or(depth), 0)?;
        Ok((hundredths(score), best))
    }
}

/// Whether the side to move has few discs, and far fewer than the other.
fn is_near_a_wipe_out(position: &Position) -> bool {
    let [own, other] = [position.side(), !position.side()].map(|side| position.count(side));
    own <= FEW_DISCS && own + other >= OPENING_DISCS
}

/// A first player may score in points, which are about hundredths of a disc.
fn hundredths(score: Score) -> i16 {
    match score {
        Score::Discs(value) | Score::Points(value) => value.clamp(-64 * DISC, 64 * DISC) as i16,
        _ => 0,
    }
}
