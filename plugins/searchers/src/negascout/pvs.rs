//! Fail-soft principal variation search (PVS) of one node.

use std::ops::Range;

use othello_core::counters::{self, Event};
use othello_core::simd::Simd;
use othello_core::value::INFINITY;
use othello_core::{SearchHooks, vectorize};

use super::node::{Child, Node};
use super::thread::{SearchThread, SharedNode};
use super::transposition::{Draft, Entry};

/// Below this depth, a null-window search costs less than a TT probe. Games cannot tune it, since
/// [`SearchThread::shallow_search`] searches two plies at most.
const TT_DEPTH: u8 = 3;

/// The best move so far among those of a node.
struct Best {
    value: i32,
    slot: Option<u8>,
    alpha: i32,
    beta: i32,
    /// Whether this is a PV node: its window is not null, so it collects the principal variation.
    is_pv: bool,
}

impl<B: SearchHooks, S: Simd> SearchThread<'_, B, S> {
    /// The value of playing `child` from `parent`, whose own draft is `draft`. A value outside the
    /// window from `alpha` to `beta` is only a bound.
    #[inline(always)]
    pub(super) fn search_child(
        &mut self,
        parent: &Node<B>,
        child: &Child<B>,
        draft: Draft,
        alpha: i32,
        beta: i32,
    ) -> Option<i32> {
        let depth = draft.depth - u8::from(Some(child.mv) != B::PASS);
        let draft = Draft { depth, ..draft };
        let value = self.with_parent(
            &parent.board,
            #[inline(always)]
            |this| {
                if depth == 0 {
                    this.pv_at(parent.ply + 1).clear();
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
                if let Some(bound) = self.try_endgame_solver(node, alpha) {
                    return Some(bound);
                }
            } else if draft.depth < TT_DEPTH {
                return Some(self.shallow_search(&node.board, draft, node.ply, alpha));
            }
        }
        self.pvs(node, draft, alpha, beta)
    }

    /// Hands a null-window solve to the game's endgame solver, if that is faster. A lopsided position
    /// goes there some plies earlier, since it gains little from ordering moves by the evaluator.
    #[inline(always)]
    fn try_endgame_solver(&mut self, node: &Node<B>, alpha: i32) -> Option<i32> {
        let (scale, left) = (self.shared.scale, node.board.moves_left()?);
        let (endgame, result_alpha) =
            (self.data.endgame.as_mut()?, scale.result_at_most::<B>(alpha));
        let lead = (node.estimate - scale.goal::<B>(alpha)).abs() / scale.disc;
        let bound = if left <= self.reach {
            endgame.test(&node.board, result_alpha, &mut self.nodes)
        } else if left - self.reach <= (lead / B::TUNING.lead_for_a_ply) as u32
            && !self.shared.schedule.is_brief
        {
            endgame.attempt(&node.board, result_alpha, B::TUNING.attempt_nodes, &mut self.nodes)?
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
    pub(super) fn pv_at(&mut self, ply: u32) -> &mut Vec<B::Move> {
        if self.pv_table.len() <= ply as usize {
            self.pv_table.resize_with(ply as usize + 1, Vec::new);
        }
        &mut self.pv_table[ply as usize]
    }

    fn pvs(&mut self, node: &Node<B>, draft: Draft, alpha: i32, beta: i32) -> Option<i32> {
        vectorize!(self.simd, {
            self.shared.tt.prefetch(node.key);
            self.nodes += 1;
            counters::count(Event::Node, node.board.moves_left());
            self.poll()?;
            let is_pv = beta - alpha > 1;
            if is_pv {
                self.pv_at(node.ply).clear();
            }
            let moves = node.board.moves_on(self.simd);
            if let Some(value) = self.terminal_value(&node.board, moves.len(), node.ply) {
                return Some(value);
            }
            if let Some(value) = self.static_upper_bound(node, draft, alpha) {
                return Some(value);
            }
            let entry = self.tt_probe(node);
            let allows_tt_cutoff = !is_pv || self.allows_pv_tt_cutoff(node, draft);
            if allows_tt_cutoff
                && let Some(value) = entry.and_then(|it| it.cutoff(draft, alpha, beta))
            {
                counters::count(Event::TableHit, node.board.moves_left());
                return Some(self.accept_tt_value(node, draft, alpha..beta, value));
            }

            let is_shared = allows_tt_cutoff && self.is_shared(node, draft);
            if is_shared {
                self.shared_nodes.push(SharedNode { node: *node, draft, alpha, beta });
            }
            let first_child = self.children.len();
            let mut best = Best { value: -INFINITY, slot: None, alpha, beta, is_pv };
            let finished = self.try_moves(node, moves, draft, entry, &mut best);
            self.children.truncate(first_child);
            if is_shared {
                self.shared_nodes.pop();
                let index = self.shared_nodes.len();
                if let Some((_, value)) =
                    self.finished_elsewhere.take_if(|(finished_at, _)| *finished_at == index)
                {
                    return Some(self.accept_tt_value(node, draft, alpha..beta, value));
                }
            }
            finished?;
            self.tt_store(node, Entry::new(best.value, alpha, beta, draft, best.slot));
            Some(best.value)
        })
    }

    /// Whether a PV node may take a TT cut-off. That can truncate the principal variation, so it is
    /// allowed only in a parallel midgame search. There the threads must agree on values, or they
    /// would go on to search the same moves with different windows.
    #[inline(always)]
    fn allows_pv_tt_cutoff(&self, node: &Node<B>, draft: Draft) -> bool {
        self.shared.smp.has_helpers() && !Self::solves(node, draft) && !B::HAS_DRAW_RULES
    }

    /// Returns a `value` from the TT. If it is inside the `window`, the PV is read from the TT too.
    #[inline(always)]
    fn accept_tt_value(
        &mut self,
        node: &Node<B>,
        draft: Draft,
        window: Range<i32>,
        value: i32,
    ) -> i32 {
        if window.start < value && value < window.end {
            self.pv_from_tt(*node, draft.depth);
        }
        value
    }

    /// An upper bound at or below `alpha` that needs no search: in Othello, the stability cut-off.
    #[inline(always)]
    fn static_upper_bound(&self, node: &Node<B>, draft: Draft, alpha: i32) -> Option<i32> {
        let endgame = self.data.endgame.as_ref().filter(|_| Self::solves(node, draft))?;
        let scale = self.shared.scale;
        Some(scale.value::<B>(endgame.ceiling(&node.board, scale.result_at_most::<B>(alpha))?, 0))
    }

    /// Whether the threads divide the moves of this node between them, by ABDADA.
    #[inline(always)]
    fn is_shared(&self, node: &Node<B>, draft: Draft) -> bool {
        self.shared.smp.has_helpers() && self.is_as_deep_as(node, draft, B::TUNING.sharing_depth)
    }

    /// Whether a midgame search has at least `depth` left, or a solve is well above the endgame solver.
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
        if !best.is_pv
            && let Some(bound) = self.multi_probcut(node, draft, best.alpha)?
        {
            best.value = bound;
            return Some(());
        }
        let first = self.children.len();
        for mv in moves {
            self.children.push(Child::new(node.board.play_on(self.simd, mv), mv, node.estimate));
        }
        if !best.is_pv
            && let Some((bound, slot)) =
                self.enhanced_transposition_cutoff(node, first, draft, best.alpha)
        {
            counters::count(Event::TableHit, node.board.moves_left());
            (best.value, best.slot) = (bound, Some(slot));
            return Some(());
        }

        // The hash move often causes a cut-off, so the other moves are sorted only after it fails.
        let count = self.children.len() - first;
        let has_hash_move = self.hash_move_first(first, entry.and_then(|entry| entry.best));
        let is_shared = self.is_shared(node, draft);
        let (smp, mut next) = (self.shared.smp, first);
        while next < self.children.len() && best.value < best.beta {
            let tried = next - first;
            if tried == usize::from(has_hash_move) && tried + 1 < count {
                let is_proof = !best.is_pv && Self::solves(node, draft);
                if is_proof && B::HAS_MARGIN && self.shared.scale.counts_results() {
                    self.sort_by_proof_size(node, next, draft, best.alpha);
                } else {
                    self.sort_by_value(node, next, draft, best.alpha)?;
                }
            }
            let child = self.children[next];
            next += 1;
            // ABDADA: every thread searches the first move, since it may cause a cut-off. A later move
            // that another thread is searching is deferred to the end of the list.
            let mut _busy = None;
            if is_shared && (1..count).contains(&tried) {
                _busy = smp.claims.claim(node.after(&child).key);
                if _busy.is_none() {
                    self.children.push(child);
                    continue;
                }
            }
            // A deferred move counts as the last.
            match self.reduced_fail_low(node, &child, draft, tried.min(count - 1), best.alpha)? {
                Some(bound) => best.value = best.value.max(bound),
                None => self.try_move(node, &child, draft, tried == 0, best)?,
            }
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
        // PVS: a later move gets a null window, and a full re-search only if it beats alpha.
        let mut beta = if is_first { best.beta } else { best.alpha + 1 };
        let value = loop {
            let value = self.search_child(node, child, draft, best.alpha, beta)?;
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
                self.data.history.record_cutoff(&node.board, child.mv, draft.depth);
            } else {
                self.pv_at(node.ply + 1).push(child.mv);
                self.pv_table.swap(node.ply as usize, node.ply as usize + 1);
            }
        }
        Some(())
    }

    /// The enhanced transposition cut-off, or ETC (Plaat, Schaeffer, Pijls and de Bruin): looks for
    /// a child whose TT entry already shows that its move beats `alpha`.
    #[inline(always)]
    fn enhanced_transposition_cutoff(
        &self,
        node: &Node<B>,
        first: usize,
        draft: Draft,
        alpha: i32,
    ) -> Option<(i32, u8)> {
        // A draw may depend on the path to a position, which the TT does not record.
        if !self.is_as_deep_as(node, draft, B::TUNING.etc_depth) || B::HAS_DRAW_RULES {
            return None;
        }
        let children = &self.children[first..];
        for child in children {
            self.shared.tt.prefetch(node.after(child).key);
        }
        for child in children.iter().filter(|child| Some(child.mv) != B::PASS) {
            let Some(entry) = self.tt_probe(&node.after(child)) else { continue };
            if -entry.upper > alpha && entry.draft.covers(Draft { depth: draft.depth - 1, ..draft })
            {
                return Some((-entry.upper, B::slot(child.mv)));
            }
        }
        None
    }
}
