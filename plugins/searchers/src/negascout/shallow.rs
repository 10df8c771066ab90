//! The last two plies of a midgame search, its leaves and the quiescence search. Most nodes are here,
//! so they skip the TT.

use othello_core::counters::{self, Event};
use othello_core::simd::Simd;
use othello_core::value::INFINITY;
use othello_core::{SearchHooks, vectorize};

use super::thread::SearchThread;
use super::transposition::Draft;

impl<B: SearchHooks, S: Simd> SearchThread<'_, B, S> {
    /// A null-window search of one ply or two.
    #[inline(always)]
    pub(super) fn shallow_search(&mut self, board: &B, draft: Draft, ply: u32, alpha: i32) -> i32 {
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
            if let Some(value) = self.terminal_value(board, moves.len(), ply) {
                return value;
            }
            if let Some(bound) =
                self.static_probcut(board, Draft { depth: DEPTH, confidence }, alpha)
            {
                return bound;
            }
            let mut untried = self.data.history.ranked(board, moves);
            let mut best = -INFINITY;
            while let Some(mv) = untried.next() {
                let child = board.play_on(self.simd, mv);
                let value = -self.with_parent(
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
                    self.data.history.record_cutoff(board, mv, DEPTH);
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
        if let Some(value) = self.terminal_value(board, board.moves_on(self.simd).len(), ply) {
            value
        } else if board.is_quiet() {
            self.evaluate(parent, board)
        } else {
            self.quiescence(board, ply, alpha, beta)
        }
    }

    /// Searches on until the position is quiet. Its moves are forced, so there is no stand-pat.
    fn quiescence(&mut self, board: &B, ply: u32, alpha: i32, beta: i32) -> i32 {
        vectorize!(self.simd, {
            let mut best = -INFINITY;
            for mv in board.moves_on(self.simd) {
                let (child, raised_alpha) = (board.play_on(self.simd, mv), alpha.max(best));
                let value = self.with_parent(
                    board,
                    #[inline(always)]
                    |this| this.leaf(board, &child, ply + 1, -beta, -raised_alpha),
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
