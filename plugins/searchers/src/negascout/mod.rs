//! NegaScout (Alexander Reinefeld), also called principal variation search, on any number of threads.
//!
//! [`deepening`] runs one search of the root after another, as [`schedule`] orders them. [`node`]
//! searches a position, with [`ordering`] and [`proof_size`] to sort its moves, [`probcut`] to skip
//! unlikely lines and [`horizon`] for the last plies. They are all methods of one thread's [`walker`],
//! and [`scale`] lets them compare estimates with results. The threads meet in [`table`] and [`team`],
//! and at the end of each step. Each game gives its own [`Tuning`](othello_core::Tuning).

mod deepening;
mod horizon;
mod node;
mod ordering;
mod probcut;
mod proof_size;
mod scale;
mod schedule;
mod table;
mod team;
mod walker;

use std::sync::{Arc, Mutex};

use othello_core::simd::{Level, Portable, Simd};
use othello_core::{
    Evaluator, OptionSpec, Plugin, Progress, Report, Request, Result, SearchHooks, Searcher,
    SearcherContext, dispatch,
};

use self::deepening::Standing;
use self::probcut::ProbCut;
use self::scale::Scale;
use self::schedule::{Schedule, Selectivity};
use self::table::Table;
use self::team::Team;
use self::walker::{Memory, Shared, Walker};
use crate::{Calibration, twins};

pub(crate) fn plugin<B: SearchHooks>() -> Plugin {
    Plugin::new("negascout", "Principal variation search on all threads, with an exact endgame")
        .rank(100)
        .option(OptionSpec::flag("table", true, "Remember positions in the shared table"))
        .option(OptionSpec::flag(
            "probcut",
            true,
            "Skip unlikely lines, if the evaluator has an error model",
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
    table: Table,
    team: Team,
    probcut: Option<ProbCut>,
    /// Measured at the first search, so that a book move does not wait for the evaluator.
    scale: Option<Scale>,
    is_wld: bool,
    /// One for each thread.
    memories: Vec<Memory<B>>,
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
        // Threads can help each other only through the table.
        let threads = if mib == 0 { 1 } else { context.threads.max(1) };
        Ok(Self {
            simd: context.simd,
            table: Table::new(mib)?,
            team: Team::new(threads),
            probcut: model.map(|model| ProbCut::new(model, caution, &B::TUNING.probcut)),
            scale: None,
            is_wld: options.flag("wld")?,
            memories: (0..threads).map(|_| Memory::new(context.simd)).collect(),
            evaluator,
        })
    }

    fn search_on<S: Simd>(
        &mut self,
        simd: S,
        request: &Request<'_, B>,
        progress: Progress<'_, B::Move>,
    ) -> Result<Report<B::Move>> {
        let moves = twins::distinct_moves(request)?;
        let scale = *self.scale.get_or_insert_with(|| Scale::of(&*self.evaluator));
        let selectivity = match self.probcut {
            None => Selectivity::Never,
            Some(_) if scale.counts_results() => Selectivity::Always,
            Some(_) => Selectivity::Estimates,
        };
        let (has_solver, threads) = (self.memories[0].endgame.is_some(), self.memories.len());
        let schedule =
            Schedule::new(request, moves.len(), selectivity, self.is_wld, has_solver, threads);
        self.table.start_search(schedule.entries(0));
        let shared = Shared {
            request,
            schedule: &schedule,
            evaluator: &*self.evaluator,
            scale,
            table: &self.table,
            team: &self.team,
            probcut: self.probcut.as_ref(),
            standing: Mutex::new(Standing::new(&request.board, &moves)),
        };

        let (first, others) = self.memories.split_at_mut(1);
        let mut report = self.team.run(
            others.iter_mut().zip(1..),
            |(memory, index)| {
                drop(Walker::new(simd, &shared, memory, index).deepen(&moves, &mut |_| {}))
            },
            || Walker::new(simd, &shared, &mut first[0], 0).deepen(&moves, progress),
        );
        report.nodes = self.team.nodes();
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
        self.table.forget();
        self.memories.iter_mut().for_each(Memory::forget);
    }
}
