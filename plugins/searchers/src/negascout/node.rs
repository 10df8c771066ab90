//! The search of one position.

use std::ops::Range;

use othello_core::counters::{self, Event};
use othello_core::simd::Simd;
use othello_core::value::INFINITY;
use othello_core::{SearchHooks, vectorize};

use super::ordering::Child;
use super::table::{Draft, Entry};
use super::walker::{Node, Question, Walker};

/// With less depth than this, a null-window search costs less than a look at the table. It is no part of
/// a game's tuning, since [`Walker::horizon`] searches two plies at most.
const TABLE_DEPTH: u8 = 3;

/// The best move so far among those of a node.
struct Best {
    value: i32,
    slot: Option<u8>,
    alpha: i32,
    beta: i32,
    /// Whether the window is wide, so that the line is wanted.
    is_principal: bool,
}

impl<B: SearchHooks, S: Simd> Walker<'_, B, S> {
    /// The value of playing `child` from `parent`, which is searched to `draft`. Outside the
    /// window from `alpha` to `beta`, it is only a bound.
    #[inline(always)]
    pub(super) fn value_of(
        &mut self,
        parent: &Node<B>,
        child: &Child<B>,
        draft: Draft,
        alpha: i32,
        beta: i32,
    ) -> Option<i32> {
        let depth = draft.depth - u8::from(Some(child.mv) != B::PASS);
        let draft = Draft { depth, ..draft };
        let value = self.below(
            &parent.board,
            #[inline(always)]
            |this| {
                if depth == 0 {
                    this.line_from(parent.ply + 1).clear();
                    return Some(this.leaf(
                        &parent.board,
                        &child.board,
                        parent.ply + 1,
                        -beta,
                        -alpha,
                    ));
                }
                this.search(&parent.after(child), draft, -beta, -alpha)
            },
        );
        value.map(|value| -value)
    }

    /// The value of `node`, searched to a `draft` of at least one ply.
    #[inline(always)]
    pub(super) fn search(
        &mut self,
        node: &Node<B>,
        draft: Draft,
        alpha: i32,
        beta: i32,
    ) -> Option<i32> {
        if beta - alpha == 1 {
            if Self::solves(node, draft) {
                if let Some(bound) = self.hand_over(node, alpha) {
                    return Some(bound);
                }
            } else if draft.depth < TABLE_DEPTH {
                return Some(self.horizon(&node.board, draft, node.ply, alpha));
            }
        }
        self.interior(node, draft, alpha, beta)
    }

    /// The game's own solver's answer to a null-window solve, if it is the quicker to give one. The
    /// further a side is ahead, the less it gains from having its moves judged by the evaluator.
    #[inline(always)]
    fn hand_over(&mut self, node: &Node<B>, alpha: i32) -> Option<i32> {
        let (scale, left) = (self.shared.scale, node.board.moves_left()?);
        let (endgame, floor) = (self.memory.endgame.as_mut()?, scale.floor::<B>(alpha));
        let lead = (node.estimate - scale.goal::<B>(alpha)).abs() / scale.disc;
        let bound = if left <= self.reach {
            endgame.test(&node.board, floor, &mut self.nodes)
        } else if left - self.reach <= (lead / B::TUNING.lead_for_a_ply) as u32
            && !self.shared.schedule.is_brief
        {
            endgame.attempt(&node.board, floor, B::TUNING.attempt_nodes, &mut self.nodes)?
        } else {
            return None;
        };
        Some(scale.value::<B>(bound, 0))
    }

    /// Whether a search to `draft` sees the end of the game.
    #[inline(always)]
    pub(super) fn solves(node: &Node<B>, draft: Draft) -> bool {
        node.board.moves_left().is_some_and(|left| left <= draft.depth.into())
    }

    #[inline(always)]
    pub(super) fn line_from(&mut self, ply: u32) -> &mut Vec<B::Move> {
        if self.lines.len() <= ply as usize {
            self.lines.resize_with(ply as usize + 1, Vec::new);
        }
        &mut self.lines[ply as usize]
    }

    fn interior(&mut self, node: &Node<B>, draft: Draft, alpha: i32, beta: i32) -> Option<i32> {
        vectorize!(self.simd, {
            self.shared.table.prefetch(node.key);
            self.nodes += 1;
            counters::count(Event::Node, node.board.moves_left());
            self.go_on()?;
            let is_principal = beta - alpha > 1;
            if is_principal {
                self.line_from(node.ply).clear();
            }
            let moves = node.board.moves_on(self.simd);
            if let Some(value) = self.ending(&node.board, moves.len(), node.ply) {
                return Some(value);
            }
            if let Some(value) = self.ceiling(node, draft, alpha) {
                return Some(value);
            }
            let entry = self.recall(node);
            let may_recall = !is_principal || self.recalls_principal(node, draft);
            if may_recall && let Some(value) = entry.and_then(|it| it.answer(draft, alpha, beta)) {
                counters::count(Event::TableHit, node.board.moves_left());
                return Some(self.adopt(node, draft, alpha..beta, value));
            }

            let is_shared = may_recall && self.is_shared(node, draft);
            if is_shared {
                self.questions.push(Question { node: *node, draft, alpha, beta });
            }
            let first_child = self.children.len();
            let mut best = Best { value: -INFINITY, slot: None, alpha, beta, is_principal };
            let finished = self.try_moves(node, moves, draft, entry, &mut best);
            self.children.truncate(first_child);
            if is_shared {
                self.questions.pop();
                let index = self.questions.len();
                if let Some((_, value)) = self.answered.take_if(|(asked, _)| *asked == index) {
                    return Some(self.adopt(node, draft, alpha..beta, value));
                }
            }
            finished?;
            self.remember(node, Entry::new(best.value, alpha, beta, draft, best.slot));
            Some(best.value)
        })
    }

    /// Whether the table may settle a principal node. Its line may then be cut short, so that is only
    /// for threads that must agree on an estimate: with values of their own, they would go on to
    /// search the same moves with different windows.
    #[inline(always)]
    fn recalls_principal(&self, node: &Node<B>, draft: Draft) -> bool {
        self.shared.team.has_helpers() && !Self::solves(node, draft) && !B::HAS_DRAW_RULES
    }

    /// Takes a `value` from the table, with its line if it lies inside the `window`.
    #[inline(always)]
    fn adopt(&mut self, node: &Node<B>, draft: Draft, window: Range<i32>, value: i32) -> i32 {
        if window.start < value && value < window.end {
            self.recall_line(*node, draft.depth);
        }
        value
    }

    /// A bound at or below `alpha` that the game can give with no search.
    #[inline(always)]
    fn ceiling(&self, node: &Node<B>, draft: Draft, alpha: i32) -> Option<i32> {
        let endgame = self.memory.endgame.as_ref().filter(|_| Self::solves(node, draft))?;
        let scale = self.shared.scale;
        Some(scale.value::<B>(endgame.ceiling(&node.board, scale.floor::<B>(alpha))?, 0))
    }

    /// Whether the threads divide the moves of this node between them.
    #[inline(always)]
    fn is_shared(&self, node: &Node<B>, draft: Draft) -> bool {
        self.shared.team.has_helpers() && self.is_as_deep_as(node, draft, B::TUNING.sharing_depth)
    }

    /// Whether an estimate has this `depth`, or a solve is well above the game's own solver.
    #[inline(always)]
    fn is_as_deep_as(&self, node: &Node<B>, draft: Draft, depth: u8) -> bool {
        let in_a_solve = self.reach + B::TUNING.plies_above_solver;
        u32::from(draft.depth) >= if Self::solves(node, draft) { in_a_solve } else { depth.into() }
    }

    #[inline(always)]
    fn try_moves(
        &mut self,
        node: &Node<B>,
        moves: B::Moves,
        draft: Draft,
        entry: Option<Entry>,
        best: &mut Best,
    ) -> Option<()> {
        if !best.is_principal
            && let Some(bound) = self.probable_cut(node, draft, best.alpha)?
        {
            best.value = bound;
            return Some(());
        }
        let first = self.children.len();
        for mv in moves {
            self.children.push(Child::new(node.board.play_on(self.simd, mv), mv, node.estimate));
        }
        if !best.is_principal
            && let Some((bound, slot)) = self.enhanced_cutoff(node, first, draft, best.alpha)
        {
            counters::count(Event::TableHit, node.board.moves_left());
            (best.value, best.slot) = (bound, Some(slot));
            return Some(());
        }

        // The table's move often settles the node, so the rest are judged only after it fails.
        let count = self.children.len() - first;
        let hinted = self.bring_forward(first, entry.and_then(|entry| entry.best));
        let is_shared = self.is_shared(node, draft);
        let (team, mut next) = (self.shared.team, first);
        while next < self.children.len() && best.value < best.beta {
            let tried = next - first;
            if tried == usize::from(hinted) && tried + 1 < count {
                let is_proof = !best.is_principal && Self::solves(node, draft);
                if is_proof && B::HAS_MARGIN && self.shared.scale.counts_results() {
                    self.sort_by_proof_size(node, next, draft, best.alpha);
                } else {
                    self.sort_by_value(node, next, draft, best.alpha)?;
                }
            }
            let child = self.children[next];
            next += 1;
            // The first move is searched by all, since it may make the rest needless. A move that
            // another thread is inside goes to the end of the list.
            let mut _claim = None;
            if is_shared && (1..count).contains(&tried) {
                _claim = team.claim(node.after(&child).key);
                if _claim.is_none() {
                    self.children.push(child);
                    continue;
                }
            }
            self.try_move(node, &child, draft, tried == 0, best)?;
        }
        Some(())
    }

    #[inline(always)]
    fn try_move(
        &mut self,
        node: &Node<B>,
        child: &Child<B>,
        draft: Draft,
        is_first: bool,
        best: &mut Best,
    ) -> Option<()> {
        // A later move is expected to be worse, which a null window proves the fastest.
        let mut beta = if is_first { best.beta } else { best.alpha + 1 };
        let value = loop {
            let value = self.value_of(node, child, draft, best.alpha, beta)?;
            if beta == best.beta || value <= best.alpha || value >= best.beta {
                break value;
            }
            beta = best.beta;
        };
        best.value = best.value.max(value);
        if value > best.alpha {
            (best.alpha, best.slot) = (value, Some(B::slot(child.mv)));
            if value >= best.beta {
                counters::count_cut_off(is_first, node.board.moves_left());
                self.memory.history.reward(&node.board, child.mv, draft.depth);
            } else {
                self.line_from(node.ply + 1).push(child.mv);
                self.lines.swap(node.ply as usize, node.ply as usize + 1);
            }
        }
        Some(())
    }

    /// The enhanced transposition cut-off, or ETC (Plaat, Schaeffer, Pijls and de Bruin): looks for
    /// a move that the table already knows to beat `alpha`.
    #[inline(always)]
    fn enhanced_cutoff(
        &self,
        node: &Node<B>,
        first: usize,
        draft: Draft,
        alpha: i32,
    ) -> Option<(i32, u8)> {
        // The table knows nothing of the path, on which a draw may depend.
        if !self.is_as_deep_as(node, draft, B::TUNING.etc_depth) || B::HAS_DRAW_RULES {
            return None;
        }
        let children = &self.children[first..];
        for child in children {
            self.shared.table.prefetch(node.after(child).key);
        }
        for child in children.iter().filter(|child| Some(child.mv) != B::PASS) {
            let Some(entry) = self.recall(&node.after(child)) else { continue };
            if -entry.upper > alpha && entry.draft.covers(Draft { depth: draft.depth - 1, ..draft })
            {
                return Some((-entry.upper, B::slot(child.mv)));
            }
        }
        None
    }
}
