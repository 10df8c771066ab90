//! How an evaluator's scores compare with the results of finished games.

use othello_core::value::{self, DISC, MAX_ESTIMATE};
use othello_core::{Board, Evaluator, SearchHooks, Unit, random};

#[derive(Clone, Copy, Debug)]
pub(super) struct Scale {
    pub(super) unit: Unit,
    /// About how many points one disc is worth, or a similarly small advantage in another game.
    pub(super) disc: i32,
}

impl Scale {
    /// If the evaluator does not count discs, a few random games measure the size of its scores.
    pub(super) fn of<B: SearchHooks>(evaluator: &dyn Evaluator<B>) -> Self {
        let unit = evaluator.unit();
        if unit == Unit::Discs {
            return Self { unit, disc: DISC };
        }
        let (mut worker, mut generator) = (evaluator.worker(), random::generator(0));
        let (mut total, mut count) = (0, 1);
        for _ in 0..4 {
            let mut board = B::start();
            for ply in 1..=40 {
                let Some(mv) = random::pick(&mut generator, board.moves()) else { break };
                board = board.play(mv);
                if ply % 5 == 0 && board.moves().len() > 0 {
                    total += i64::from(worker.position(&board)).abs();
                    count += 1;
                }
            }
        }
        Self { unit, disc: (total / count / i64::from(B::TUNING.typical_lead)).max(1) as i32 }
    }

    /// Whether evaluations are in discs, as results are.
    pub(super) fn counts_results(self) -> bool {
        self.unit == Unit::Discs
    }

    #[inline(always)]
    pub(super) fn value<B: Board>(self, result: i32, ply: u32) -> i32 {
        value::of_result::<B>(result, ply, self.unit)
    }

    /// The best result that is worth no more than `value`, in a game with a margin.
    #[inline(always)]
    pub(super) fn result_at_most<B: SearchHooks>(self, value: i32) -> i32 {
        let result = match value {
            _ if self.counts_results() => value.div_euclid(DISC),
            0.. => (value - MAX_ESTIMATE).max(0),
            _ => (value + MAX_ESTIMATE).min(-1),
        };
        result.div_euclid(B::RESULT_STEP) * B::RESULT_STEP
    }

    /// What an estimate must exceed for the result to be likely to beat `alpha`.
    #[inline(always)]
    pub(super) fn goal<B: SearchHooks>(self, alpha: i32) -> i32 {
        self.result_at_most::<B>(alpha) * self.disc + B::RESULT_STEP * self.disc / 2
    }

    /// The value of the result nearest to an `estimate`.
    pub(super) fn nearest_result<B: SearchHooks>(self, estimate: i32) -> i32 {
        if !B::HAS_MARGIN || estimate.abs() > MAX_ESTIMATE {
            return estimate;
        }
        let steps = (estimate as f32 / (self.disc * B::RESULT_STEP) as f32).round() as i32;
        self.value::<B>((steps * B::RESULT_STEP).clamp(-64, 64), 0)
    }
}
