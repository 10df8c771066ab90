//! Monte Carlo tree search (MCTS) with UCB1, also called UCT.
//!
//! It uses root parallelism: each thread grows its own tree, and their counts at the root are summed.
//! That needs no lock, and a search of a fixed number of simulations is deterministic.

mod leaf;
mod simulation;
mod tree;

use std::time::{Duration, Instant};
use std::{io, thread};

use leaf::LeafEvaluator;
use othello_core::random::derive;
use othello_core::simd::Level;
use othello_core::{
    Budget, Candidate, Error, EvaluatorUse, Limits, OptionSpec, Plugin, Progress, Report, Request,
    Result, Score, ScoreKind, SearchHooks, Searcher, SearcherContext,
};
use simulation::{Round, Share};
use tree::{Stats, Tree};

use crate::root;

/// Turns a depth limit into simulations, since the tree has no single depth.
const SIMULATIONS_PER_PLY: u64 = 1000;

/// An evaluator's scores have far less variance than random playouts, and need less exploration.
const EXPLORATION_WITH_EVALUATOR: f64 = 0.2;

/// The time between reports of progress.
const ROUND: Duration = Duration::from_millis(100);

pub(crate) fn plugin<B: SearchHooks>() -> Plugin {
    Plugin::new("mcts", "Monte Carlo tree search, with random playouts or an evaluator")
        .evaluator_use(EvaluatorUse::Optional)
        .option(OptionSpec::int(
            "simulations",
            0..=u32::MAX.into(),
            0,
            "Simulations for each move; 0 leaves it to the limits",
        ))
        .option(OptionSpec::float(
            "exploration",
            0.0..=10.0,
            0.5,
            "UCB1's constant: higher tries more moves. With an evaluator, a fifth of it is used",
        ))
        .option(OptionSpec::flag("reuse", true, "Keep the tree from one move to the next"))
        .option(OptionSpec::int(
            "scale",
            0..=30_000,
            0,
            "The evaluator's score that counts as winning 73% of games; 0 measures a typical one",
        ))
        .searcher::<B, _>(Mcts::new)
}

struct Mcts<B: SearchHooks> {
    /// One for each thread.
    trees: Vec<Tree<B>>,
    evaluator: Option<LeafEvaluator<B>>,
    simulations: Option<u64>,
    exploration: f32,
    reuse: bool,
    simd: Level,
}

impl<B: SearchHooks> Mcts<B> {
    fn new(context: &SearcherContext<B>) -> Result<Self> {
        let SearcherContext { options, evaluator, threads, hash_mib, simd, .. } = context;
        let threads = (*threads).max(1);
        let bytes = hash_mib.saturating_mul(1 << 20) / threads;
        let scale = options.int("scale")?;
        let factor = if evaluator.is_some() { EXPLORATION_WITH_EVALUATOR } else { 1.0 };
        Ok(Self {
            trees: (0..threads).map(|_| Tree::new(bytes)).collect::<Result<_>>()?,
            evaluator: evaluator.clone().map(|evaluator| LeafEvaluator::new(evaluator, scale)),
            simulations: Some(options.int("simulations")?).filter(|&count| count > 0),
            exploration: (factor * options.float("exploration")?) as f32,
            reuse: options.flag("reuse")?,
            simd: *simd,
        })
    }

    /// The budget, and the simulations that it allows. A simulation counts as one node.
    fn allowance(&self, request: &Request<'_, B>) -> (Budget, u64) {
        let mut request = request.clone();
        request.limits.nodes = request.limits.nodes.into_iter().chain(self.simulations).min();
        let budget = request.budget();
        let simulations = match budget.depth() {
            depth if depth < Limits::MAX_DEPTH && self.simulations.is_none() => {
                budget.nodes().min(u64::from(depth) * SIMULATIONS_PER_PLY)
            }
            _ => budget.nodes(),
        };
        (budget, simulations)
    }

    /// The `moves`, the most visited first.
    fn report(
        &self,
        request: &Request<'_, B>,
        moves: &[B::Move],
        budget: &Budget,
    ) -> Report<B::Move> {
        let total = |mv| self.trees.iter().fold(Stats::default(), |sum, it| sum + it.stats(mv));
        let mut ranked: Vec<_> = moves.iter().map(|&mv| (mv, total(mv))).collect();
        ranked.sort_by(|(_, a), (_, b)| b.visits.cmp(&a.visits).then(b.wins.total_cmp(&a.wins)));
        let candidates = ranked.into_iter().take(request.candidates.max(1)).map(|(mv, stats)| {
            let score = stats.win_rate().map_or(Score::Unknown, Score::WinRate);
            let mut candidate = Candidate::new(mv, score);
            candidate.continuation = self.trees[0].continuation(mv);
            candidate.visits = Some(stats.visits);
            candidate
        });
        let mut report = root::report(request, candidates.collect(), ScoreKind::Heuristic);
        let plies = report.pv().into_iter().filter(|&mv| Some(mv) != B::PASS).count();
        report.depth = budget.depth().min(plies as u32);
        report
    }
}

impl<B: SearchHooks> Searcher<B> for Mcts<B> {
    fn search(
        &mut self,
        request: &Request<'_, B>,
        progress: Progress<'_, B::Move>,
    ) -> Result<Report<B::Move>> {
        let (budget, simulations) = self.allowance(request);
        let moves = root::shuffled_moves(request)?;
        if !self.reuse {
            self.new_game();
        }
        let threads = self.trees.len() as u64;
        let share = |index| {
            let quota = simulations / threads + u64::from(index < simulations % threads);
            Share::new(quota, derive(request.seed, index))
        };
        let mut shares: Vec<Share> = (0..threads).map(share).collect();

        loop {
            let round = &Round {
                request,
                budget: &budget,
                end: Instant::now() + ROUND,
                evaluator: self.evaluator.as_ref(),
                exploration: self.exploration,
                simd: self.simd,
            };
            thread::scope(|scope| {
                let mut jobs = self.trees.iter_mut().zip(&mut shares);
                let own = jobs.next();
                for (tree, share) in jobs {
                    thread::Builder::new().spawn_scoped(scope, move || round.run(tree, share))?;
                }
                io::Result::Ok(own.map(|(tree, share)| round.run(tree, share)))
            })
            .map_err(|cause| Error::new(format!("cannot start {threads} threads: {cause}")))?;
            let mut report = self.report(request, &moves, &budget);
            report.nodes = shares.iter().map(Share::done).sum();
            progress(&report);
            if shares.iter().all(Share::is_done) || budget.is_spent(report.nodes) {
                return Ok(report);
            }
        }
    }

    fn new_game(&mut self) {
        self.trees.iter_mut().for_each(Tree::clear);
    }
}
