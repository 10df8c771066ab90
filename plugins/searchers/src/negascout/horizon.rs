//! The last plies of an estimate. Most nodes are here, so they do without the table.

use othello_core::counters::{self, Event};
use othello_core::simd::Simd;
use othello_core::value::INFINITY;
use othello_core::{SearchHooks, vectorize};

use super::table::Draft;
use super::walker::Walker;

impl<B: SearchHooks, S: Simd> Walker<'_, B, S> {
    /// A null-window search of one ply or two.
    #[inline(always)]
    pub(super) fn horizon(&mut self, board: &B, draft: Draft, ply: u32, alpha: i32) -> i32 {
        if draft.depth == 1 {
            self.last_plies::<1>(board, draft.confidence, ply, alpha)
        } else {
            self.last_plies::<2>(board, draft.confidence, ply, alpha)
        }
    }

    fn last_plies<const DEPTH: u8>(
        &mut self,
        board: &B,
        confidence: u8,
        ply: u32,
        alpha: i32,
    ) -> i32 {
        vectorize!(self.simd, {
            self.nodes += 1;
            counters::count(Event::Node, board.moves_left());
            let moves = board.moves_on(self.simd);
            if let Some(value) = self.ending(board, moves.len(), ply) {
                return value;
            }
            if let Some(bound) = self.evident_cut(board, Draft { depth: DEPTH, confidence }, alpha)
            {
                return bound;
            }
            let mut untried = self.memory.history.ranked(board, moves);
            let mut best = -INFINITY;
            while let Some(mv) = untried.next() {
                let child = board.play_on(self.simd, mv);
                let value = -self.below(
                    board,
                    #[inline(always)]
                    |this| match DEPTH {
                        _ if Some(mv) == B::PASS => {
                            this.last_plies::<DEPTH>(&child, confidence, ply + 1, !alpha)
                        }
                        1 => this.leaf(board, &child, ply + 1, !alpha, -alpha),
                        _ => this.last_plies::<1>(&child, confidence, ply + 1, !alpha),
                    },
                );
                if value > alpha {
                    counters::count_cut_off(best == -INFINITY, board.moves_left());
                    self.memory.history.reward(board, mv, DEPTH);
                    return value;
                }
                best = best.max(value);
            }
            best
        })
    }

    /// The value of `board`, a child of `parent`, with no depth left.
    #[inline(always)]
    pub(super) fn leaf(&mut self, parent: &B, board: &B, ply: u32, alpha: i32, beta: i32) -> i32 {
        self.nodes += 1;
        counters::count(Event::Node, board.moves_left());
        if let Some(value) = self.ending(board, board.moves_on(self.simd).len(), ply) {
            value
        } else if board.is_quiet() {
            self.estimate(parent, board)
        } else {
            self.quiescence(board, ply, alpha, beta)
        }
    }

    /// Plays on until the evaluator can be trusted. The moves are forced, so none is declined.
    fn quiescence(&mut self, board: &B, ply: u32, alpha: i32, beta: i32) -> i32 {
        vectorize!(self.simd, {
            let mut best = -INFINITY;
            for mv in board.moves_on(self.simd) {
                let (child, floor) = (board.play_on(self.simd, mv), alpha.max(best));
                let value = self.below(
                    board,
                    #[inline(always)]
                    |this| this.leaf(board, &child, ply + 1, -beta, -floor),
                );
                best = best.max(-value);
                if best >= beta {
                    break;
                }
            }
            best
        })
    }
}
