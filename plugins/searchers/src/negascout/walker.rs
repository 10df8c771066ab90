//! The state of one thread in one search, and how it learns that it must stop.

use std::sync::Mutex;
use std::time::{Duration, Instant};

use othello_core::counters::{self, Event};
use othello_core::simd::{Level, Simd};
use othello_core::value::MAX_ESTIMATE;
use othello_core::{Endgame, Evaluator, Request, SearchHooks, Worker};

use super::deepening::Standing;
use super::ordering::{Child, History};
use super::probcut::ProbCut;
use super::scale::Scale;
use super::schedule::Schedule;
use super::table::{Draft, Entry, Table};
use super::team::Team;

/// What all threads of a search have in common.
pub(super) struct Shared<'a, B: SearchHooks> {
    pub(super) request: &'a Request<'a, B>,
    pub(super) schedule: &'a Schedule,
    pub(super) evaluator: &'a dyn Evaluator<B>,
    pub(super) scale: Scale,
    pub(super) table: &'a Table,
    pub(super) team: &'a Team,
    pub(super) probcut: Option<&'a ProbCut>,
    pub(super) standing: Mutex<Standing<B>>,
}

/// What one thread keeps from search to search, on cache lines that no other thread's shares.
#[repr(align(128))]
pub(super) struct Memory<B: SearchHooks> {
    pub(super) endgame: Option<Box<dyn Endgame<B>>>,
    pub(super) history: History,
}

impl<B: SearchHooks> Memory<B> {
    pub(super) fn new(simd: Level) -> Self {
        Self { endgame: B::endgame(simd).filter(|_| B::HAS_MARGIN), history: History::new() }
    }

    pub(super) fn forget(&mut self) {
        self.endgame.iter_mut().for_each(|endgame| endgame.forget());
        self.history = History::new();
    }
}

/// A position in the tree.
#[derive(Clone, Copy)]
pub(super) struct Node<B> {
    pub(super) board: B,
    /// Its hash. Nodes too shallow for the table do without.
    pub(super) key: u64,
    /// Its distance from the root, passes included.
    pub(super) ply: u32,
    /// Its likely value, as the ordering of the moves before it found.
    pub(super) estimate: i32,
}

impl<B: SearchHooks> Node<B> {
    #[inline(always)]
    pub(super) fn after(&self, child: &Child<B>) -> Self {
        let key = self.board.key_after(self.key, &child.board);
        Self { board: child.board, key, ply: self.ply + 1, estimate: -child.estimate }
    }
}

/// A search that another thread may finish first.
pub(super) struct Question<B> {
    pub(super) node: Node<B>,
    pub(super) draft: Draft,
    pub(super) alpha: i32,
    pub(super) beta: i32,
}

/// Methods that search give `None` when the work was called off.
pub(super) struct Walker<'a, B: SearchHooks, S> {
    pub(super) simd: S,
    /// Its place in the team.
    index: usize,
    /// The step of the schedule that it is in.
    pub(super) step: usize,
    pub(super) shared: &'a Shared<'a, B>,
    pub(super) memory: &'a mut Memory<B>,
    pub(super) worker: Box<dyn Worker<B> + 'a>,
    /// The most moves left that go to the game's own solver.
    pub(super) reach: u32,
    /// The moves of every node on the way here, one after another.
    pub(super) children: Vec<Child<B>>,
    /// The positions before this one, in a game that has draw rules.
    pub(super) path: Vec<B>,
    /// The best line from each ply, last move first.
    pub(super) lines: Vec<Vec<B::Move>>,
    /// The open questions on the way here, outermost first.
    pub(super) questions: Vec<Question<B>>,
    /// Which of them another thread has answered, and how.
    pub(super) answered: Option<(usize, i32)>,
    /// The nodes that the team has not been told of.
    pub(super) nodes: u64,
    next_check: u64,
    /// The nodes between checks, which follows the evaluator's speed.
    pace: u64,
    last_check: Instant,
}

impl<'a, B: SearchHooks, S: Simd> Walker<'a, B, S> {
    pub(super) fn new(
        simd: S,
        shared: &'a Shared<'a, B>,
        memory: &'a mut Memory<B>,
        index: usize,
    ) -> Self {
        // The game's solver cannot be stopped, so a brief search gives it only the quickest work.
        let most = if shared.schedule.is_brief { B::TUNING.brief_reach } else { u32::MAX };
        Self {
            simd,
            index,
            step: 0,
            shared,
            worker: shared.evaluator.worker(),
            reach: memory.endgame.as_ref().map_or(0, |endgame| endgame.reach().min(most)),
            memory,
            children: Vec::with_capacity(128),
            path: if B::HAS_DRAW_RULES { shared.request.history.to_vec() } else { Vec::new() },
            lines: Vec::new(),
            questions: Vec::new(),
            answered: None,
            nodes: 0,
            next_check: 0,
            pace: 1,
            last_check: Instant::now(),
        }
    }

    /// Tells the team of this thread's nodes. It gives the total if a limit is set on that, and else
    /// 0, since reading the other threads' counts slows them.
    pub(super) fn count_nodes(&mut self) -> u64 {
        let (team, most) = (self.shared.team, self.shared.schedule.budget.nodes());
        team.add_nodes(self.index, std::mem::take(&mut self.nodes));
        let total = if most == u64::MAX { 0 } else { team.nodes() };
        // A node limit is met at the same node whatever the pace, so such a search repeats.
        self.next_check = self.pace.min(most.saturating_sub(total));
        total
    }

    /// Gives `None` if the search is over, or an open question has been answered.
    #[inline(always)]
    pub(super) fn go_on(&mut self) -> Option<()> {
        if self.nodes < self.next_check { Some(()) } else { self.check() }
    }

    #[cold]
    fn check(&mut self) -> Option<()> {
        const PERIOD: Duration = Duration::from_micros(50);
        let (now, pace) = (Instant::now(), self.pace);
        let is_soon = now - std::mem::replace(&mut self.last_check, now) < PERIOD;
        self.pace = if is_soon { (2 * pace).min(1 << 14) } else { pace - pace / 4 };
        if self.shared.schedule.budget.is_spent(self.count_nodes())
            || self.shared.team.is_past(self.step)
        {
            return None;
        }
        self.answered = self.questions.iter().enumerate().find_map(|(index, question)| {
            let Question { node, draft, alpha, beta } = question;
            Some((index, self.recall(node)?.answer(*draft, *alpha, *beta)?))
        });
        self.answered.is_none().then_some(())
    }

    /// The table's entry for `node`.
    #[inline(always)]
    pub(super) fn recall(&self, node: &Node<B>) -> Option<Entry> {
        let entry = self.shared.table.probe(node.key, node.board.identity(node.key))?;
        Some(Self::moved_away(entry, -(node.ply as i32)))
    }

    #[inline(always)]
    pub(super) fn remember(&self, node: &Node<B>, entry: Entry) {
        let entry = Self::moved_away(entry, node.ply as i32);
        self.shared.table.store(node.key, node.board.identity(node.key), entry);
    }

    /// Sets the line from `node` to the table's best moves, for `depth` plies at most.
    #[cold]
    pub(super) fn recall_line(&mut self, mut node: Node<B>, depth: u8) {
        let (ply, mut line, mut left) = (node.ply, Vec::new(), depth);
        while left > 0
            && let Some(slot) = self.recall(&node).and_then(|entry| entry.best)
            && let Some(mv) = node.board.moves().find(|&mv| B::slot(mv) == slot)
        {
            line.push(mv);
            left -= u8::from(Some(mv) != B::PASS);
            node = node.after(&Child::new(node.board.play(mv), mv, 0));
        }
        line.reverse();
        *self.line_from(ply) = line;
    }

    /// The search counts the plies to a win from the root, and the table from the position.
    #[inline(always)]
    fn moved_away(entry: Entry, plies: i32) -> Entry {
        let shift = |value: i32| {
            let is_win = value.abs() > MAX_ESTIMATE && value.abs() < othello_core::value::INFINITY;
            if !B::HAS_MARGIN && is_win { value + value.signum() * plies } else { value }
        };
        Entry { lower: shift(entry.lower), upper: shift(entry.upper), ..entry }
    }

    /// Runs `search` of a child of `parent`, with the path that draw rules look at.
    #[inline(always)]
    pub(super) fn below<R>(&mut self, parent: &B, search: impl FnOnce(&mut Self) -> R) -> R {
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
    pub(super) fn ending(&self, board: &B, moves: usize, ply: u32) -> Option<i32> {
        if moves == 0 {
            Some(self.shared.scale.value::<B>(board.result(), ply))
        } else {
            (B::HAS_DRAW_RULES && board.is_drawn(&self.path)).then_some(0)
        }
    }

    /// The evaluator's score of `board`, kept in range even if the evaluator is faulty.
    #[inline(always)]
    pub(super) fn estimate(&mut self, parent: &B, board: &B) -> i32 {
        counters::count(Event::Evaluation, board.moves_left());
        self.worker.child(parent, board).clamp(-MAX_ESTIMATE, MAX_ESTIMATE)
    }
}
