//! The state of one search thread, its access to the TT, and its polling for a stop.

use std::sync::Mutex;
use std::time::{Duration, Instant};

use othello_core::counters::{self, Event};
use othello_core::simd::{Level, Simd};
use othello_core::value::MAX_ESTIMATE;
use othello_core::{Endgame, Evaluator, Request, SearchHooks, Worker};

use super::deviations::ProbCut;
use super::history::History;
use super::lazy_smp::LazySmp;
use super::node::{Child, Node};
use super::root_state::RootState;
use super::scale::Scale;
use super::schedule::Schedule;
use super::transposition::{Draft, Entry, TranspositionTable};

/// What all threads of a search have in common.
pub(super) struct Shared<'a, B: SearchHooks> {
    pub(super) request: &'a Request<'a, B>,
    pub(super) schedule: &'a Schedule,
    pub(super) evaluator: &'a dyn Evaluator<B>,
    pub(super) scale: Scale,
    pub(super) tt: &'a TranspositionTable,
    pub(super) smp: &'a LazySmp,
    pub(super) probcut: Option<&'a ProbCut>,
    pub(super) root_state: Mutex<RootState<B>>,
}

/// What one thread keeps from search to search. It is aligned to avoid false sharing.
#[repr(align(128))]
pub(super) struct ThreadData<B: SearchHooks> {
    pub(super) endgame: Option<Box<dyn Endgame<B>>>,
    pub(super) history: History,
}

impl<B: SearchHooks> ThreadData<B> {
    pub(super) fn new(simd: Level) -> Self {
        Self { endgame: B::endgame(simd).filter(|_| B::HAS_MARGIN), history: History::new() }
    }

    pub(super) fn clear(&mut self) {
        self.endgame.iter_mut().for_each(|endgame| endgame.forget());
        self.history = History::new();
    }
}

/// A node that other threads may be searching too, and may finish first.
pub(super) struct SharedNode<B> {
    pub(super) node: Node<B>,
    pub(super) draft: Draft,
    pub(super) alpha: i32,
    pub(super) beta: i32,
}

/// One thread of one search. Its search methods return `None` when they are aborted.
pub(super) struct SearchThread<'a, B: SearchHooks, S> {
    pub(super) simd: S,
    /// Its number. The main thread is 0.
    index: usize,
    /// The index of the iteration that it is searching.
    pub(super) iteration: usize,
    pub(super) shared: &'a Shared<'a, B>,
    pub(super) data: &'a mut ThreadData<B>,
    pub(super) worker: Box<dyn Worker<B> + 'a>,
    /// The endgame solver takes over with this many moves left, or fewer.
    pub(super) reach: u32,
    /// The move stack: the children of every node on the current path.
    pub(super) children: Vec<Child<B>>,
    /// The positions before this one, in a game that has draw rules.
    pub(super) path: Vec<B>,
    /// The triangular PV table: the principal variation from each ply, last move first.
    pub(super) pv_table: Vec<Vec<B::Move>>,
    /// The shared nodes on the current path, nearest the root first.
    pub(super) shared_nodes: Vec<SharedNode<B>>,
    /// The index and value of one that another thread has finished. The search unwinds to it.
    pub(super) finished_elsewhere: Option<(usize, i32)>,
    /// The nodes not yet added to the shared count.
    pub(super) nodes: u64,
    next_poll: u64,
    /// The nodes between polls. It adapts to the evaluator's speed.
    poll_interval: u64,
    last_poll: Instant,
}

impl<'a, B: SearchHooks, S: Simd> SearchThread<'a, B, S> {
    pub(super) fn new(
        simd: S,
        shared: &'a Shared<'a, B>,
        data: &'a mut ThreadData<B>,
        index: usize,
    ) -> Self {
        // The endgame solver cannot be interrupted, so a brief search gives it only small positions.
        let most = if shared.schedule.is_brief { B::TUNING.brief_reach } else { u32::MAX };
        Self {
            simd,
            index,
            iteration: 0,
            shared,
            worker: shared.evaluator.worker(),
            reach: data.endgame.as_ref().map_or(0, |endgame| endgame.reach().min(most)),
            data,
            children: Vec::with_capacity(128),
            path: if B::HAS_DRAW_RULES { shared.request.history.to_vec() } else { Vec::new() },
            pv_table: Vec::new(),
            shared_nodes: Vec::new(),
            finished_elsewhere: None,
            nodes: 0,
            next_poll: 0,
            poll_interval: 1,
            last_poll: Instant::now(),
        }
    }

    /// Adds this thread's nodes to the shared count. Returns the total under a node limit, and
    /// otherwise 0, since reading the other threads' counters slows them.
    pub(super) fn count_nodes(&mut self) -> u64 {
        let (smp, most) = (self.shared.smp, self.shared.schedule.budget.nodes());
        smp.add_nodes(self.index, std::mem::take(&mut self.nodes));
        let total = if most == u64::MAX { 0 } else { smp.nodes() };
        // A poll falls on the node limit whatever the interval, so such a search is deterministic.
        self.next_poll = self.poll_interval.min(most.saturating_sub(total));
        total
    }

    /// Returns `None` if the iteration is over, or another thread has finished a shared node.
    #[inline(always)]
    pub(super) fn poll(&mut self) -> Option<()> {
        if self.nodes < self.next_poll { Some(()) } else { self.poll_now() }
    }

    #[cold]
    fn poll_now(&mut self) -> Option<()> {
        const PERIOD: Duration = Duration::from_micros(50);
        let (now, poll_interval) = (Instant::now(), self.poll_interval);
        let is_soon = now - std::mem::replace(&mut self.last_poll, now) < PERIOD;
        self.poll_interval = if is_soon {
            (2 * poll_interval).min(1 << 14)
        } else {
            poll_interval - poll_interval / 4
        };
        if self.shared.schedule.budget.is_spent(self.count_nodes())
            || self.shared.smp.is_past(self.iteration)
        {
            return None;
        }
        self.finished_elsewhere =
            self.shared_nodes.iter().enumerate().find_map(|(index, shared_node)| {
                let SharedNode { node, draft, alpha, beta } = shared_node;
                Some((index, self.tt_probe(node)?.cutoff(*draft, *alpha, *beta)?))
            });
        self.finished_elsewhere.is_none().then_some(())
    }

    /// The TT's entry for `node`.
    #[inline(always)]
    pub(super) fn tt_probe(&self, node: &Node<B>) -> Option<Entry> {
        let entry = self.shared.tt.probe(node.key, node.board.identity(node.key))?;
        Some(Self::shift_mate_scores(entry, -(node.ply as i32)))
    }

    #[inline(always)]
    pub(super) fn tt_store(&self, node: &Node<B>, entry: Entry) {
        let entry = Self::shift_mate_scores(entry, node.ply as i32);
        self.shared.tt.store(node.key, node.board.identity(node.key), entry);
    }

    /// Rebuilds the PV from `node` by following hash moves, for `depth` plies at most.
    #[cold]
    pub(super) fn pv_from_tt(&mut self, mut node: Node<B>, depth: u8) {
        let (ply, mut line, mut left) = (node.ply, Vec::new(), depth);
        while left > 0
            && let Some(slot) = self.tt_probe(&node).and_then(|entry| entry.best)
            && let Some(mv) = node.board.moves().find(|&mv| B::slot(mv) == slot)
        {
            line.push(mv);
            left -= u8::from(Some(mv) != B::PASS);
            node = node.after(&Child::new(node.board.play(mv), mv, 0));
        }
        line.reverse();
        *self.pv_at(ply) = line;
    }

    /// Adjusts mate scores: the search counts plies to a win from the root, the TT from the node.
    #[inline(always)]
    fn shift_mate_scores(entry: Entry, plies: i32) -> Entry {
        let shift = |value: i32| {
            let is_win = value.abs() > MAX_ESTIMATE && value.abs() < othello_core::value::INFINITY;
            if !B::HAS_MARGIN && is_win { value + value.signum() * plies } else { value }
        };
        Entry { lower: shift(entry.lower), upper: shift(entry.upper), ..entry }
    }

    /// Runs `search` with `parent` pushed on the path, which the draw rules read.
    #[inline(always)]
    pub(super) fn with_parent<R>(&mut self, parent: &B, search: impl FnOnce(&mut Self) -> R) -> R {
        if !B::HAS_DRAW_RULES {
            return search(self);
        }
        self.path.push(*parent);
        let found = search(self);
        self.path.pop();
        found
    }

    /// The value of `board` if the game ends there, given that it has `moves` moves.
    #[inline(always)]
    pub(super) fn terminal_value(&self, board: &B, moves: usize, ply: u32) -> Option<i32> {
        if moves == 0 {
            Some(self.shared.scale.value::<B>(board.result(), ply))
        } else {
            (B::HAS_DRAW_RULES && board.is_drawn(&self.path)).then_some(0)
        }
    }

    /// The evaluator's score of `board`, kept in range even if the evaluator is faulty.
    #[inline(always)]
    pub(super) fn evaluate(&mut self, parent: &B, board: &B) -> i32 {
        counters::count(Event::Evaluation, board.moves_left());
        self.worker.child(parent, board).clamp(-MAX_ESTIMATE, MAX_ESTIMATE)
    }
}
