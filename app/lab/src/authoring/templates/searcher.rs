//! A searcher for othello: alpha-beta that looks one move deeper each round. It works with any
//! evaluator, and knows no rule of any game.
#![forbid(unsafe_code)]

use std::sync::Arc;

use othello_sdk::value::{self, INFINITY};
use othello_sdk::{
    Budget, Checkers, Error, Evaluator, OptionSpec, Othello, Plugin, Progress, Report, Request,
    Result, ScoreKind, SearchHooks, Searcher, SearcherContext, Unit, Worker,
};

othello_sdk::export!(plugin());

fn plugin() -> Plugin {
    Plugin::new("rust-searcher", "Plain alpha-beta")
        // Each option becomes a key in a SPEC and in config.toml, and a field in the menus.
        .option(OptionSpec::flag("prune", true, "Skip the moves that cannot matter"))
        .searcher::<Othello, _>(AlphaBeta::new)
        .searcher::<Checkers, _>(AlphaBeta::new)
}

/// What lasts from move to move. A hash table would go here.
struct AlphaBeta<B> {
    evaluator: Arc<dyn Evaluator<B>>,
    prune: bool,
}

impl<B: SearchHooks> AlphaBeta<B> {
    fn new(context: &SearcherContext<B>) -> Result<Self> {
        Ok(Self { evaluator: context.required_evaluator()?, prune: context.options.flag("prune")? })
    }
}

impl<B: SearchHooks> Searcher<B> for AlphaBeta<B> {
    fn search(
        &mut self,
        request: &Request<'_, B>,
        progress: Progress<'_, B::Move>,
    ) -> Result<Report<B::Move>> {
        let mut search = Search {
            worker: self.evaluator.worker(),
            unit: self.evaluator.unit(),
            prune: self.prune,
            budget: request.budget(),
            history: request.history.to_vec(),
            nodes: 0,
            kind: ScoreKind::Exact,
        };
        // There must be an answer even if there is no time.
        let first = request.board.moves().next().ok_or_else(|| Error::new("the game is over"))?;
        let mut report = Report::new(first);
        for depth in 1..=search.budget.depth() {
            search.kind = ScoreKind::Exact;
            let found = search.best(&request.board, depth, 0, -INFINITY, INFINITY);
            let Some((value, best)) = found else { break };
            report.best = best.unwrap_or(first);
            report.score = value::to_score::<B>(value, search.unit, search.kind);
            (report.kind, report.depth, report.nodes) = (search.kind, depth, search.nodes);
            progress(&report);
            if search.kind == ScoreKind::Exact {
                break;
            }
        }
        report.nodes = search.nodes;
        Ok(report)
    }
}

/// One running search.
struct Search<'a, B> {
    worker: Box<dyn Worker<B> + 'a>,
    unit: Unit,
    prune: bool,
    budget: Budget,
    history: Vec<B>,
    nodes: u64,
    /// Exact until the round has had to ask the evaluator.
    kind: ScoreKind,
}

impl<B: SearchHooks> Search<'_, B> {
    /// The value of `board` for the side to move and its best move, unless the budget runs out.
    fn best(
        &mut self,
        board: &B,
        depth: u32,
        ply: u32,
        mut alpha: i32,
        beta: i32,
    ) -> Option<(i32, Option<B::Move>)> {
        self.nodes += 1;
        // Asking also tells the watchdog that the search is alive.
        if self.nodes.is_multiple_of(1024) && self.budget.is_spent(self.nodes) {
            return None;
        }
        let moves = board.moves();
        if moves.len() == 0 {
            return Some((value::of_result::<B>(board.result(), ply, self.unit), None));
        }
        if board.is_drawn(&self.history) {
            return Some((0, None));
        }
        if depth == 0 {
            self.kind = ScoreKind::Heuristic;
            return Some((self.worker.position(board), None));
        }

        let mut best = (-INFINITY, None);
        self.history.push(*board);
        for mv in moves {
            // A forced pass is a move like any other, but costs no depth.
            let depth = depth - u32::from(Some(mv) != B::PASS);
            let value = -self.best(&board.play(mv), depth, ply + 1, -beta, -alpha)?.0;
            if value > best.0 {
                best = (value, Some(mv));
                alpha = alpha.max(value);
            }
            if self.prune && alpha >= beta {
                break;
            }
        }
        self.history.pop();
        Some(best)
    }
}

#[test]
fn it_conforms() {
    othello_sdk::assert_conforms(plugin());
}
