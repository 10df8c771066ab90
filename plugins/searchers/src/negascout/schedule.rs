//! The iterations of iterative deepening, and the limits that end them.

use othello_core::{Budget, Limits, ProbCutTuning, Request, SearchHooks, Tuning};

use super::time_management::{Allowance, Doubt};
use super::transposition::Draft;

/// One search of the root.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Iteration {
    pub(super) draft: Draft,
    /// Whether it sees the end of the game.
    pub(super) solves: bool,
}

/// Where ProbCut may prune.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Selectivity {
    Never,
    /// Not in a solve, since the evaluator's points say nothing of a margin.
    Midgame,
    Always,
}

pub(super) struct Schedule {
    pub(super) iterations: Vec<Iteration>,
    pub(super) budget: Budget,
    /// Whether a solve asks only for a win, loss or draw (WLD).
    pub(super) is_wld: bool,
    /// A generous guess at the entries that the search needs in the TT.
    entries: u64,
    /// Whether only the last iteration matters, since neither time nor nodes can run out.
    is_open_ended: bool,
    /// Whether the search must be able to end within a few thousand nodes.
    pub(super) is_brief: bool,
    /// Whether time may run out.
    pub(super) is_timed: bool,
    /// The limits on a game clock.
    allowance: Option<Allowance>,
}

impl Schedule {
    pub(super) fn new<B: SearchHooks>(
        request: &Request<'_, B>,
        choices: usize,
        selectivity: Selectivity,
        is_wld: bool,
        has_solver: bool,
        threads: usize,
    ) -> Self {
        let (mut limits, left) = (request.limits.or_default(), request.board.moves_left());
        let allowance =
            limits.clock.take().map(|clock| Allowance::new(clock, left, choices, &B::TUNING.time));
        limits.time = limits.time.into_iter().chain(allowance.as_ref().map(|it| it.hard)).min();
        let budget = Budget::start(limits, left, &request.stop);
        let is_brief =
            budget.nodes() < 1 << 20 || limits.time.is_some_and(|time| time.as_millis() < 20);
        let is_timed = limits.time.is_some();
        let is_open_ended = !is_timed && limits.nodes.is_none();
        let iterations = iterations(budget.depth(), left, selectivity, is_open_ended, &B::TUNING);
        let entries = entries(limits, budget.depth(), left, has_solver, threads);
        Self { iterations, budget, entries, is_open_ended, is_wld, is_brief, is_timed, allowance }
    }

    /// The TT entries to make room for once the search has visited so many `nodes`. A search with no
    /// limit of time or nodes grows the TT as it goes, so that its first iterations come at once.
    pub(super) fn entries(&self, nodes: u64) -> u64 {
        const AT_FIRST: u64 = 1 << 22;
        if self.is_open_ended { self.entries.min(AT_FIRST.max(nodes / 4)) } else { self.entries }
    }

    pub(super) fn may_start_an_iteration(&self, doubt: Doubt) -> bool {
        self.allowance.as_ref().is_none_or(|it| it.allows_an_iteration(doubt))
    }
}

/// The entries that a search within `limits` may need, if it goes no further than `depth`.
fn entries(
    limits: Limits,
    depth: u32,
    moves_left: Option<u32>,
    has_solver: bool,
    threads: usize,
) -> u64 {
    const NODES_A_SECOND: f64 = 20e6;
    const NODES_FOR_AN_ENTRY: u64 = 8;
    let by_time = limits.time.map_or(f64::MAX, |time| time.as_secs_f64() * NODES_A_SECOND);
    let by_depth = 100.0 * 2.5f64.powi(depth.min(moves_left.unwrap_or(u32::MAX)) as i32);
    let nodes = (by_time.min(by_depth) as u64).min(limits.nodes.unwrap_or(u64::MAX));
    // The endgame solver's nodes, most of a solve, skip the TT. The rest doubles with each move left.
    let to_solve = moves_left.filter(|&left| has_solver && left <= depth);
    let by_solve = to_solve.map_or(u64::MAX, |left| 1 << left.saturating_sub(7).min(40));
    (nodes.saturating_mul(threads as u64) / NODES_FOR_AN_ENTRY).min(by_solve)
}

/// The iterations up to `depth`: midgame searches, then selective solves of rising confidence, then the
/// exact solve. With no other limit only the last matters, so only those that speed it up are kept.
fn iterations(
    depth: u32,
    moves_left: Option<u32>,
    selectivity: Selectivity,
    is_open_ended: bool,
    tuning: &Tuning,
) -> Vec<Iteration> {
    let iteration = |depth: u32, confidence, solves| Iteration {
        draft: Draft { depth: depth as u8, confidence },
        solves,
    };
    let is_selective = selectivity == Selectivity::Always;
    let to_solve = moves_left.filter(|&left| left <= depth);
    // A deeper midgame search would cost as much as the first solve. If it cannot be the final
    // answer, it only orders the moves, and can stop sooner.
    let deepest = match to_solve {
        Some(left) if is_selective => {
            let short =
                if is_open_ended { tuning.estimates_stop } else { tuning.limited_estimates_stop };
            left.saturating_sub(short).max(left / 4)
        }
        Some(left) => {
            (left / 2).min(left.saturating_sub(tuning.unselective_estimates_stop)).max(left / 4)
        }
        None => depth,
    };
    let confidence = match selectivity {
        Selectivity::Never => Draft::CERTAIN,
        // Aggressive pruning pays only where the time that they save buys more depth.
        _ => u8::from(is_open_ended && to_solve.is_none()),
    };
    let depths =
        (1..=deepest.max(1)).filter(|it| !is_open_ended || *it == 1 || it % 2 == deepest % 2);
    let mut iterations: Vec<Iteration> =
        depths.map(|depth| iteration(depth, confidence, false)).collect();

    if let Some(left) = to_solve {
        let ProbCutTuning { solves_from, limited_solves_from, .. } = tuning.probcut;
        let from = if is_open_ended { solves_from } else { limited_solves_from };
        let probable = (0..Draft::CERTAIN)
            .filter(|&it| is_selective && from[usize::from(it)].is_some_and(|from| left >= from));
        iterations.retain(|iteration| u32::from(iteration.draft.depth) < left);
        iterations.extend(probable.chain([Draft::CERTAIN]).map(|it| iteration(left, it, true)));
    }
    iterations
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn iterations_rise_to_the_depth_or_to_a_certain_solve_and_no_further() {
        for (depth, left) in (1..=64).flat_map(|depth| (1..=60).map(move |left| (depth, left))) {
            use Selectivity::{Always, Never};
            for (selectivity, is_open_ended) in [(Always, true), (Always, false), (Never, true)] {
                let iterations =
                    iterations(depth, Some(left), selectivity, is_open_ended, &Tuning::DEFAULT);
                let last = iterations.last().unwrap();
                assert!(iterations.is_sorted_by(|a, b| a.draft < b.draft));
                assert_eq!(u32::from(last.draft.depth), depth.min(left));
                assert_eq!(last.solves, depth >= left);
                assert!(!last.solves || last.draft.confidence == Draft::CERTAIN);
            }
        }
    }

    #[test]
    fn a_game_s_tuning_chooses_the_probable_solves() {
        let mut tuning = Tuning::DEFAULT;
        tuning.probcut.solves_from = [Some(21), None, Some(20), None, Some(1)];
        let solves = iterations(60, Some(20), Selectivity::Always, true, &tuning).into_iter();
        let confidences = solves.filter(|it| it.solves).map(|it| it.draft.confidence);
        assert_eq!(confidences.collect::<Vec<_>>(), [2, 4, Draft::CERTAIN]);
    }
}
