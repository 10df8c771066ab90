//! NegaScout (Alexander Reinefeld), also called principal variation search (PVS), on any number of
//! threads.
//!
//! | Module | Holds |
//! |---|---|
//! | [`iterative_deepening`], [`root_state`] | the search of the root, with aspiration windows and MultiPV |
//! | [`schedule`], [`time_management`] | the list of iterations, and how long they may take |
//! | [`pvs`], [`node`] | the search of one node, with the enhanced transposition cut-off (ETC) |
//! | [`shallow`] | the last two plies, the leaves and the quiescence search |
//! | [`ordering`], [`history`], [`proof_size`] | move ordering: hash move, history heuristic, fastest-first |
//! | [`probcut`], [`deviations`] | Multi-ProbCut |
//! | [`reductions`] | late move reductions (LMR) |
//! | [`transposition`] | the transposition table (TT) |
//! | [`lazy_smp`] | Lazy SMP and ABDADA |
//! | [`thread`] | one thread's state, of which the search functions are methods |
//! | [`scale`] | conversion between evaluations and game results |
//!
//! A *solve* is a search that reaches the end of the game; any other is a *midgame search*. Each game
//! gives its own [`Tuning`](othello_core::Tuning).

mod claims;
mod deviations;
mod history;
mod iterative_deepening;
mod lazy_smp;
mod node;
mod ordering;
mod probcut;
mod proof_size;
mod pvs;
mod reductions;
mod root_state;
mod scale;
mod schedule;
mod shallow;
mod thread;
mod time_management;
mod transposition;
mod word;

use std::sync::{Arc, Mutex};

use othello_core::simd::{Level, Portable, Simd};
use othello_core::{
    Evaluator, OptionSpec, Plugin, Progress, Report, Request, Result, SearchHooks, Searcher,
    SearcherContext, dispatch,
};

use self::deviations::ProbCut;
use self::lazy_smp::LazySmp;
use self::root_state::RootState;
use self::scale::Scale;
use self::schedule::{Schedule, Selectivity};
use self::thread::{SearchThread, Shared, ThreadData};
use self::transposition::TranspositionTable;
use crate::calibration::Calibration;
use crate::symmetry;

pub(crate) fn plugin<B: SearchHooks>() -> Plugin {
    Plugin::new("negascout", "Principal variation search on all threads, with an exact endgame")
        .rank(100)
        .option(OptionSpec::flag("table", true, "Remember positions in the shared table"))
        .option(OptionSpec::flag(
            "probcut",
            true,
            "Skip unlikely lines and reduce late moves, if the evaluator has an error model",
        ))
        .option(OptionSpec::float(
            "caution",
            0.1..=5.0,
            0.8,
            "How many standard deviations out of reach a line must be for ProbCut to skip it",
        ))
        .option(OptionSpec::path(
            "error_model",
            "A file from `train probcut`; empty for the evaluator's own error model",
        ))
        .option(OptionSpec::flag(
            "wld",
            false,
            "Solve endgames only for a win, loss or draw, not for the margin",
        ))
        .searcher::<B, _>(NegaScout::new)
}

struct NegaScout<B: SearchHooks> {
    evaluator: Arc<dyn Evaluator<B>>,
    simd: Level,
    tt: TranspositionTable,
    smp: LazySmp,
    probcut: Option<ProbCut>,
    /// Measured at the first search, so that a book move does not wait for the evaluator.
    scale: Option<Scale>,
    is_wld: bool,
    /// One for each thread.
    thread_data: Vec<ThreadData<B>>,
}

impl<B: SearchHooks> NegaScout<B> {
    fn new(context: &SearcherContext<B>) -> Result<Self> {
        let (options, evaluator) = (&context.options, context.required_evaluator()?);
        let mib = if options.flag("table")? { context.hash_mib } else { 0 };
        let (may_cut, caution) = (options.flag("probcut")?, options.float("caution")? as f32);
        let model = match options.text("error_model")? {
            _ if !may_cut => None,
            "" => evaluator.error_model(),
            file => Some(Calibration::read(file.as_ref(), context)?),
        };
        // Threads can help each other only through the TT.
        let threads = if mib == 0 { 1 } else { context.threads.max(1) };
        Ok(Self {
            simd: context.simd,
            tt: TranspositionTable::new(mib)?,
            smp: LazySmp::new(threads),
            probcut: model.map(|model| ProbCut::new(model, caution, &B::TUNING.probcut)),
            scale: None,
            is_wld: options.flag("wld")?,
            thread_data: (0..threads).map(|_| ThreadData::new(context.simd)).collect(),
            evaluator,
        })
    }

    fn search_on<S: Simd>(
        &mut self,
        simd: S,
        request: &Request<'_, B>,
        progress: Progress<'_, B::Move>,
    ) -> Result<Report<B::Move>> {
        let moves = symmetry::distinct_moves(request)?;
        let scale = *self.scale.get_or_insert_with(|| Scale::of(&*self.evaluator));
        let selectivity = match self.probcut {
            None => Selectivity::Never,
            Some(_) if scale.counts_results() => Selectivity::Always,
            Some(_) => Selectivity::Midgame,
        };
        let (has_solver, threads) = (self.thread_data[0].endgame.is_some(), self.thread_data.len());
        let schedule =
            Schedule::new(request, moves.len(), selectivity, self.is_wld, has_solver, threads);
        self.tt.start_search(schedule.entries(0));
        let shared = Shared {
            request,
            schedule: &schedule,
            evaluator: &*self.evaluator,
            scale,
            tt: &self.tt,
            smp: &self.smp,
            probcut: self.probcut.as_ref(),
            root_state: Mutex::new(RootState::new(&request.board, &moves)),
        };

        let (first, others) = self.thread_data.split_at_mut(1);
        let mut report = self.smp.run(
            others.iter_mut().zip(1..),
            |(data, index)| {
                drop(
                    SearchThread::new(simd, &shared, data, index)
                        .iterative_deepening(&moves, &mut |_| {}),
                )
            },
            || {
                SearchThread::new(simd, &shared, &mut first[0], 0)
                    .iterative_deepening(&moves, progress)
            },
        );
        report.nodes = self.smp.nodes();
        Ok(report)
    }
}

impl<B: SearchHooks> Searcher<B> for NegaScout<B> {
    fn search(
        &mut self,
        request: &Request<'_, B>,
        progress: Progress<'_, B::Move>,
    ) -> Result<Report<B::Move>> {
        if const { B::USES_SIMD } {
            dispatch!(self.simd, simd => self.search_on(simd, request, progress))
        } else {
            self.search_on(Portable, request, progress)
        }
    }

    fn new_game(&mut self) {
        self.tt.clear();
        self.thread_data.iter_mut().for_each(ThreadData::clear);
    }
}
