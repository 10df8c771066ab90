//! One ply of search, with all its positions scored in one batch, which suits a neural network.

use std::cmp::Reverse;
use std::sync::Arc;

use othello_core::{
    Candidate, Evaluator, Plugin, Progress, Report, Request, Result, ScoreKind, SearchHooks,
    Searcher, value,
};

use crate::{root, symmetry};

pub(crate) fn plugin<B: SearchHooks>() -> Plugin {
    Plugin::new("greedy", "Plays the move whose position the evaluator likes best")
        .searcher::<B, _>(|context| Ok(Greedy { evaluator: context.required_evaluator()? }))
}

struct Greedy<B> {
    evaluator: Arc<dyn Evaluator<B>>,
}

impl<B: SearchHooks> Searcher<B> for Greedy<B> {
    fn search(
        &mut self,
        request: &Request<'_, B>,
        progress: Progress<'_, B::Move>,
    ) -> Result<Report<B::Move>> {
        let unit = self.evaluator.unit();
        let moves = symmetry::distinct_moves(request)?;
        let children: Vec<B> = moves.iter().map(|&mv| request.board.play(mv)).collect();
        let mut values = vec![0; children.len()];
        self.evaluator.worker().batch(&children, &mut values);

        let history = [request.history, &[request.board]].concat();
        let mut kind = ScoreKind::Exact;
        for (child, value) in children.iter().zip(&mut values) {
            if child.moves().len() == 0 {
                *value = value::of_result::<B>(child.result(), 1, unit);
            } else if child.is_drawn(&history) {
                *value = 0;
            } else {
                kind = ScoreKind::Heuristic;
            }
        }

        let mut ranked: Vec<_> = moves.into_iter().zip(values.iter().map(|it| -it)).collect();
        ranked.sort_by_key(|&(_, value)| Reverse(value));
        let candidate = |(mv, value)| Candidate::new(mv, value::to_score::<B>(value, unit, kind));
        let candidates = symmetry::restore(request, ranked.into_iter().map(candidate));
        let mut report = root::report(request, candidates, kind);
        (report.depth, report.nodes) = (1, children.len() as u64);
        progress(&report);
        Ok(report)
    }
}
