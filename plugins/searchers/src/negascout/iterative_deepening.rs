//! Iterative deepening, with aspiration windows and MultiPV. Each iteration orders the root moves and
//! centres the windows for the next.

use std::cmp::Reverse;
use std::sync::PoisonError;
use std::time::Instant;

use othello_core::simd::Simd;
use othello_core::value::{self, INFINITY, MAX_ESTIMATE};
use othello_core::{Candidate, Progress, Report, Score, ScoreKind, SearchHooks, vectorize};

use super::node::{Child, Node};
use super::root_state::{RootMove, RootState};
use super::schedule::Iteration;
use super::thread::SearchThread;
use super::transposition::Draft;
use crate::{root, symmetry};

impl<B: SearchHooks, S: Simd> SearchThread<'_, B, S> {
    /// Runs the schedule, and reports the last iteration that any thread completes.
    pub(super) fn iterative_deepening(
        &mut self,
        moves: &[B::Move],
        progress: Progress<'_, B::Move>,
    ) -> Report<B::Move> {
        let (shared, board) = (self.shared, self.shared.request.board);
        let (iterations, root) =
            (&shared.schedule.iterations, Node { board, key: board.key(), ply: 0, estimate: 0 });
        let latest = || shared.root_state.lock().unwrap_or_else(PoisonError::into_inner);
        let precedes_a_solve = |iteration: Iteration| {
            !iteration.solves && iterations.last().is_some_and(|last| last.solves)
        };
        let mut own = RootState::new(&board, moves);
        while let Some(&iteration) = iterations.get(own.finished) {
            // Midgame iterations can add nothing once every MultiPV move wins by a wipe-out.
            let last_pv = &own.ranked[self.multi_pv().min(own.ranked.len()) - 1];
            if precedes_a_solve(iteration) && self.is_unbeatable(&board, last_pv.value) {
                own.finished += 1;
                continue;
            }
            self.iteration = own.finished;
            let favourite = own.ranked[0].child.mv;
            let rivalry = self.search_root(&root, &mut own.ranked, iteration);
            let has_changed = own.ranked[0].child.mv != favourite;
            let mut latest = latest();
            if latest.finished > own.finished {
                own.clone_from(&latest);
            } else if let Some(rivalry) = rivalry {
                own.doubt = own.doubt.after_iteration(has_changed, rivalry);
                self.finish_iteration(&mut own, iteration);
                latest.clone_from(&own);
                shared.smp.finish_iterations(own.finished);
            } else {
                // Time has run out, but a move that beat the favourite at the new depth is still better.
                let is_wld = iteration.solves && shared.schedule.is_wld;
                let is_usable = shared.schedule.is_timed && self.multi_pv() == 1 && !is_wld;
                if has_changed && is_usable && own.finished > 0 {
                    own.report = self.report(&own.ranked, iterations[own.finished - 1]);
                }
                break;
            }
            drop(latest);
            let report = &own.report;
            tracing::trace!(report.depth, %report.kind, %report.score, report.nodes);
            progress(report);
            let is_final = report.is_solved() && !precedes_a_solve(iterations[own.finished - 1]);
            if is_final
                || own.finished == iterations.len()
                || !shared.schedule.may_start_an_iteration(own.doubt)
            {
                break;
            }
            shared
                .tt
                .grow(shared.schedule.entries(report.nodes), || !shared.request.stop.is_raised());
        }
        self.count_nodes();
        own.report
    }

    fn finish_iteration(&mut self, root_state: &mut RootState<B>, iteration: Iteration) {
        let report = self.report(&root_state.ranked, iteration);
        for candidate in
            report.candidates.iter().filter(|it| report.kind_of(it) == ScoreKind::Exact)
        {
            root_state.ranked.iter_mut().for_each(|it| it.is_solved |= it.child.mv == candidate.mv);
        }
        (root_state.finished, root_state.report) = (root_state.finished + 1, report);
    }

    fn is_unbeatable(&self, board: &B, value: i32) -> bool {
        let (scale, endgame) = (self.shared.scale, self.data.endgame.as_ref());
        let result = scale.result_at_most::<B>(value);
        result > 0
            && scale.value::<B>(result, 0) == value
            && endgame.is_some_and(|it| it.ceiling(board, result).is_some())
    }

    /// MultiPV: how many of the best moves need a true value, not just a bound.
    fn multi_pv(&self) -> usize {
        self.shared.request.candidates.max(1)
    }

    /// Searches every move, and sorts them best first. It returns the share of its time that all but the
    /// first move took.
    fn search_root(
        &mut self,
        root: &Node<B>,
        ranked: &mut [RootMove<B>],
        iteration: Iteration,
    ) -> Option<f64> {
        let is_wld = iteration.solves && self.shared.schedule.is_wld;
        let (started, mut for_the_first) = (Instant::now(), 0.0);
        for index in 0..ranked.len() {
            // A move needs its true value only if it displaces one of the MultiPV best.
            let root_alpha =
                if index < self.multi_pv() { -INFINITY } else { ranked[self.multi_pv() - 1].value };
            if iteration.solves && self.is_unbeatable(&root.board, root_alpha) {
                break;
            }
            let RootMove { mut child, value: guess, is_solved, .. } = ranked[index];
            child.estimate = guess.clamp(-MAX_ESTIMATE, MAX_ESTIMATE);
            let is_kept = is_solved && !is_wld;
            let value = if is_kept {
                guess
            } else if !is_wld {
                let mut least = root_alpha;
                let found = self.aspiration_search(root, &child, iteration, guess, &mut least);
                if found.is_none() && least > root_alpha {
                    (ranked[index].value, ranked[index].continuation) = (least, Vec::new());
                    ranked[..=index].rotate_right(1);
                }
                found?
            } else if root_alpha > 0 {
                root_alpha
            } else {
                self.pv_at(1).clear();
                self.search_root_move(root, &child, iteration.draft, root_alpha.max(-1), 1)?
                    .signum()
            };
            ranked[index].value = value;
            if index == 0 {
                for_the_first = started.elapsed().as_secs_f64();
            }
            if value > root_alpha {
                if !is_kept {
                    let is_whole = !is_wld || value == 0;
                    let line = self.pv_at(1).iter().rev().filter(|_| is_whole);
                    ranked[index].continuation = line.copied().collect();
                }
                let place = ranked[..index].partition_point(|other| other.value >= value);
                ranked[place..=index].rotate_right(1);
            }
        }
        // The other moves have only upper bounds, which order them well only at these depths.
        if iteration.draft.depth <= 2 {
            ranked.sort_by_key(|it| Reverse(it.value));
        }
        Some(1.0 - for_the_first / started.elapsed().as_secs_f64().max(f64::MIN_POSITIVE))
    }

    /// The value of `child`, or an upper bound if that is no more than `least`. Beating `least` raises it,
    /// even if the search is then aborted. The aspiration window starts narrow around `guess`, and widens
    /// after each fail high or fail low.
    fn aspiration_search(
        &mut self,
        root: &Node<B>,
        child: &Child<B>,
        iteration: Iteration,
        guess: i32,
        least: &mut i32,
    ) -> Option<i32> {
        let (scale, draft, root_alpha) = (self.shared.scale, iteration.draft, *least);
        if draft.depth <= 2 {
            let root_alpha = if draft.depth == 1 { -INFINITY } else { root_alpha };
            return self.search_root_move(root, child, draft, root_alpha, INFINITY);
        }
        let mut guess = if iteration.solves { scale.nearest_result::<B>(guess) } else { guess };
        let (mut below, mut above) =
            if iteration.solves { (1, 1) } else { (scale.disc, scale.disc) };
        if root_alpha > -INFINITY {
            guess = self.search_root_move(root, child, draft, root_alpha, root_alpha + 1)?;
            if guess <= root_alpha {
                return Some(guess);
            }
            (*least, below) = (guess, 1);
        }
        let mut delta = if iteration.solves {
            scale.value::<B>(2, 0) - scale.value::<B>(1, 0)
        } else {
            scale.disc
        };
        delta = delta.abs().max(1);
        loop {
            let (alpha, beta) = ((guess - below).max(root_alpha), (guess + above).min(INFINITY));
            guess = self.search_root_move(root, child, draft, alpha, beta)?;
            if guess <= root_alpha || (alpha < guess && guess < beta) {
                return Some(guess);
            }
            // Neither side of the window ever narrows, so search instability cannot loop for ever.
            *(if guess <= alpha { &mut below } else { &mut above }) += delta;
            delta = (2 * delta).min(INFINITY);
        }
    }

    fn search_root_move(
        &mut self,
        root: &Node<B>,
        child: &Child<B>,
        draft: Draft,
        alpha: i32,
        beta: i32,
    ) -> Option<i32> {
        vectorize!(self.simd, self.search_child(root, child, draft, alpha, beta))
    }

    fn report(&mut self, ranked: &[RootMove<B>], iteration: Iteration) -> Report<B::Move> {
        let ranked = &ranked[..self.multi_pv().min(ranked.len())];
        let is_certain = iteration.draft.confidence == Draft::CERTAIN;
        // In a game with no margin, a forced win or loss within the depth is exact.
        let quickest = self.shared.scale.value::<B>(1, iteration.draft.depth.into());
        let is_forced = |it: &RootMove<B>| {
            is_certain && !B::HAS_MARGIN && it.value.abs() >= quickest.max(MAX_ESTIMATE + 1)
        };
        let kind = match iteration.solves {
            true if is_certain => ScoreKind::Exact,
            true => ScoreKind::Probable,
            false if ranked.iter().all(is_forced) => ScoreKind::Exact,
            false => ScoreKind::Heuristic,
        };
        let candidates = ranked.iter().map(|it| {
            let score = if iteration.solves && self.shared.schedule.is_wld {
                Score::Outcome(it.value as i8)
            } else {
                value::to_score::<B>(it.value, self.shared.scale.unit, kind)
            };
            let mut candidate = Candidate::new(it.child.mv, score);
            candidate.kind = (it.is_solved || is_forced(it)).then_some(ScoreKind::Exact);
            candidate.continuation.clone_from(&it.continuation);
            candidate
        });
        let request = self.shared.request;
        let mut report = root::report(request, symmetry::restore(request, candidates), kind);
        self.count_nodes();
        (report.depth, report.nodes) = (iteration.draft.depth.into(), self.shared.smp.nodes());
        report
    }
}
