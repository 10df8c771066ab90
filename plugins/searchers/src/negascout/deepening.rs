//! Iterative deepening: each search of the root orders the moves and guesses the value for the next.

use std::cmp::Reverse;
use std::sync::PoisonError;

use othello_core::simd::Simd;
use othello_core::value::{self, INFINITY, MAX_ESTIMATE};
use othello_core::{Candidate, Progress, Report, Score, ScoreKind, SearchHooks, vectorize};

use super::ordering::Child;
use super::schedule::Step;
use super::table::Draft;
use super::walker::{Node, Walker};
use crate::{root, twins};

/// The outcome of the latest step that any thread has finished. The others give up that step and go
/// on from here, so that all search the next with the same moves and windows.
#[derive(Clone)]
pub(super) struct Standing<B: SearchHooks> {
    /// How many steps lie behind.
    steps: usize,
    ranked: Vec<RootMove<B>>,
    report: Report<B::Move>,
}

impl<B: SearchHooks> Standing<B> {
    pub(super) fn new(board: &B, moves: &[B::Move]) -> Self {
        let root_move = |&mv| RootMove {
            child: Child::new(board.play(mv), mv, 0),
            value: 0,
            continuation: Vec::new(),
            is_solved: false,
        };
        Self {
            steps: 0,
            ranked: moves.iter().map(root_move).collect(),
            report: Report::new(moves[0]),
        }
    }
}

#[derive(Clone)]
struct RootMove<B: SearchHooks> {
    child: Child<B>,
    /// Only an upper bound, unless the move is among the wanted.
    value: i32,
    continuation: Vec<B::Move>,
    /// Whether the value is proved, so that no later step need search the move.
    is_solved: bool,
}

impl<B: SearchHooks, S: Simd> Walker<'_, B, S> {
    /// Runs the schedule, and reports the last step that the team completes.
    pub(super) fn deepen(
        &mut self,
        moves: &[B::Move],
        progress: Progress<'_, B::Move>,
    ) -> Report<B::Move> {
        let (shared, board) = (self.shared, self.shared.request.board);
        let (steps, root) =
            (&shared.schedule.steps, Node { board, key: board.key(), ply: 0, estimate: 0 });
        let latest = || shared.standing.lock().unwrap_or_else(PoisonError::into_inner);
        let precedes_a_solve =
            |step: Step| !step.solves && steps.last().is_some_and(|last| last.solves);
        let mut own = Standing::new(&board, moves);
        while let Some(&step) = steps.get(own.steps) {
            // Estimates can add nothing once every wanted move is a wipe-out.
            let last_wanted = &own.ranked[self.wanted().min(own.ranked.len()) - 1];
            if precedes_a_solve(step) && self.is_unbeatable(&board, last_wanted.value) {
                own.steps += 1;
                continue;
            }
            self.step = own.steps;
            let is_finished = self.rank(&root, &mut own.ranked, step).is_some();
            let mut latest = latest();
            if latest.steps > own.steps {
                own.clone_from(&latest);
            } else if is_finished {
                self.conclude(&mut own, step);
                latest.clone_from(&own);
                shared.team.finish_steps(own.steps);
            } else {
                break;
            }
            drop(latest);
            let report = &own.report;
            tracing::trace!(report.depth, %report.kind, %report.score, report.nodes);
            progress(report);
            let is_final = report.is_solved() && !precedes_a_solve(steps[own.steps - 1]);
            if is_final || own.steps == steps.len() || !shared.schedule.may_start_a_step() {
                break;
            }
            shared
                .table
                .grow(shared.schedule.entries(report.nodes), || !shared.request.stop.is_raised());
        }
        self.count_nodes();
        own.report
    }

    fn conclude(&mut self, standing: &mut Standing<B>, step: Step) {
        let report = self.report(&standing.ranked, step);
        for candidate in
            report.candidates.iter().filter(|it| report.kind_of(it) == ScoreKind::Exact)
        {
            standing.ranked.iter_mut().for_each(|it| it.is_solved |= it.child.mv == candidate.mv);
        }
        (standing.steps, standing.report) = (standing.steps + 1, report);
    }

    fn is_unbeatable(&self, board: &B, value: i32) -> bool {
        let (scale, endgame) = (self.shared.scale, self.memory.endgame.as_ref());
        let result = scale.floor::<B>(value);
        result > 0
            && scale.value::<B>(result, 0) == value
            && endgame.is_some_and(|it| it.ceiling(board, result).is_some())
    }

    fn wanted(&self) -> usize {
        self.shared.request.candidates.max(1)
    }

    /// Searches every move, and sorts them best first.
    fn rank(&mut self, root: &Node<B>, ranked: &mut [RootMove<B>], step: Step) -> Option<()> {
        let is_wld = step.solves && self.shared.schedule.is_wld;
        for index in 0..ranked.len() {
            // A move needs its true value only if it displaces one of the wanted.
            let floor =
                if index < self.wanted() { -INFINITY } else { ranked[self.wanted() - 1].value };
            if step.solves && self.is_unbeatable(&root.board, floor) {
                break;
            }
            let RootMove { mut child, value: guess, is_solved, .. } = ranked[index];
            child.estimate = guess.clamp(-MAX_ESTIMATE, MAX_ESTIMATE);
            let is_kept = is_solved && !is_wld;
            let value = if is_kept {
                guess
            } else if !is_wld {
                self.settle(root, &child, step, guess, floor)?
            } else if floor > 0 {
                floor
            } else {
                self.line_from(1).clear();
                self.below_root(root, &child, step.draft, floor.max(-1), 1)?.signum()
            };
            ranked[index].value = value;
            if value > floor {
                if !is_kept {
                    let is_whole = !is_wld || value == 0;
                    let line = self.line_from(1).iter().rev().filter(|_| is_whole);
                    ranked[index].continuation = line.copied().collect();
                }
                let place = ranked[..index].partition_point(|other| other.value >= value);
                ranked[place..=index].rotate_right(1);
            }
        }
        // Upper bounds rank the rest well only where the search is too shallow to cut.
        if step.draft.depth <= 2 {
            ranked.sort_by_key(|it| Reverse(it.value));
        }
        Some(())
    }

    /// The value of `child`, or a bound if that is no more than `floor`. A narrow window around a
    /// `guess` is widened until it holds the value.
    fn settle(
        &mut self,
        root: &Node<B>,
        child: &Child<B>,
        step: Step,
        guess: i32,
        floor: i32,
    ) -> Option<i32> {
        let (scale, draft) = (self.shared.scale, step.draft);
        if draft.depth <= 2 {
            let floor = if draft.depth == 1 { -INFINITY } else { floor };
            return self.below_root(root, child, draft, floor, INFINITY);
        }
        let mut guess = if step.solves { scale.nearest_result::<B>(guess) } else { guess };
        let (mut below, mut above) = if step.solves { (1, 1) } else { (scale.disc, scale.disc) };
        if floor > -INFINITY {
            guess = self.below_root(root, child, draft, floor, floor + 1)?;
            if guess <= floor {
                return Some(guess);
            }
            below = 1;
        }
        let mut stride =
            if step.solves { scale.value::<B>(2, 0) - scale.value::<B>(1, 0) } else { scale.disc };
        stride = stride.abs().max(1);
        loop {
            let (alpha, beta) = ((guess - below).max(floor), (guess + above).min(INFINITY));
            guess = self.below_root(root, child, draft, alpha, beta)?;
            if guess <= floor || (alpha < guess && guess < beta) {
                return Some(guess);
            }
            // Each side only ever widens, so searches that contradict each other still end.
            *(if guess <= alpha { &mut below } else { &mut above }) += stride;
            stride = (2 * stride).min(INFINITY);
        }
    }

    fn below_root(
        &mut self,
        root: &Node<B>,
        child: &Child<B>,
        draft: Draft,
        alpha: i32,
        beta: i32,
    ) -> Option<i32> {
        vectorize!(self.simd, self.value_of(root, child, draft, alpha, beta))
    }

    fn report(&mut self, ranked: &[RootMove<B>], step: Step) -> Report<B::Move> {
        let ranked = &ranked[..self.wanted().min(ranked.len())];
        let is_certain = step.draft.confidence == Draft::CERTAIN;
        // Where there is no margin to improve on, a win or loss within the depth settles the game.
        let quickest = self.shared.scale.value::<B>(1, step.draft.depth.into());
        let is_forced = |it: &RootMove<B>| {
            is_certain && !B::HAS_MARGIN && it.value.abs() >= quickest.max(MAX_ESTIMATE + 1)
        };
        let kind = match step.solves {
            true if is_certain => ScoreKind::Exact,
            true => ScoreKind::Probable,
            false if ranked.iter().all(is_forced) => ScoreKind::Exact,
            false => ScoreKind::Heuristic,
        };
        let candidates = ranked.iter().map(|it| {
            let score = if step.solves && self.shared.schedule.is_wld {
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
        let mut report = root::report(request, twins::restore(request, candidates), kind);
        self.count_nodes();
        (report.depth, report.nodes) = (step.draft.depth.into(), self.shared.team.nodes());
        report
    }
}
