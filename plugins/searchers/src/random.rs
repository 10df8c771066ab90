//! Any legal move.

use othello_core::random::{generator, pick};
use othello_core::{Board, EvaluatorUse, Plugin, Progress, Report, Request, Result, Searcher};

use crate::root;

pub(crate) fn plugin<B: Board>() -> Plugin {
    Plugin::new("random", "Plays any legal move, each as likely as the others")
        .evaluator_use(EvaluatorUse::Never)
        .searcher::<B, _>(|_| Ok(Random))
}

struct Random;

impl<B: Board> Searcher<B> for Random {
    fn search(
        &mut self,
        request: &Request<'_, B>,
        _: Progress<'_, B::Move>,
    ) -> Result<Report<B::Move>> {
        let mv = pick(&mut generator(request.seed), request.board.moves());
        mv.map(Report::new).ok_or_else(root::game_over)
    }
}
