//! An evaluator in place of playouts.

use std::sync::Arc;

use othello_core::random::{generator, pick};
use othello_core::{Board, Evaluator, Worker};

/// Reads an evaluator's scores as chances of winning.
pub(super) struct LeafEvaluator<B> {
    evaluator: Arc<dyn Evaluator<B>>,
    scale: f64,
}

impl<B: Board> LeafEvaluator<B> {
    /// Evaluators count in points of their own, so a `scale` of 0 is replaced by a typical score.
    pub fn new(evaluator: Arc<dyn Evaluator<B>>, scale: u32) -> Self {
        let scale = if scale == 0 { typical_score(&*evaluator) } else { scale.into() };
        Self { evaluator, scale }
    }

    pub fn worker(&self) -> LeafWorker<'_, B> {
        LeafWorker { worker: self.evaluator.worker(), scale: self.scale }
    }
}

/// One thread's copy of a [`LeafEvaluator`].
pub(super) struct LeafWorker<'a, B> {
    worker: Box<dyn Worker<B> + 'a>,
    scale: f64,
}

impl<B: Board> LeafWorker<'_, B> {
    /// The share of games that the side to move wins from `board`.
    #[inline]
    pub fn win_rate(&mut self, board: &B) -> f64 {
        1.0 / (1.0 + (-f64::from(self.worker.position(board)) / self.scale).exp())
    }
}

/// The mean size of the scores in a few random games, which are always the same.
fn typical_score<B: Board>(evaluator: &dyn Evaluator<B>) -> f64 {
    const GAMES: u64 = 8;
    const PLIES: usize = 50;
    let game = |seed| {
        let mut generator = generator(seed);
        let next = move |board: &B| pick(&mut generator, board.moves()).map(|mv| board.play(mv));
        std::iter::successors(Some(B::start()), next).take(PLIES)
    };
    let boards: Vec<B> = (0..GAMES).flat_map(game).collect();
    let mut scores = vec![0; boards.len()];
    evaluator.worker().batch(&boards, &mut scores);
    let sum: f64 = scores.iter().map(|&score| f64::from(score).abs()).sum();
    (sum / scores.len() as f64).max(1.0)
}
