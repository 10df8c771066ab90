//! Multi-ProbCut (Michael Buro): if a shallow search scores far outside the window, the deep one is
//! assumed to fail the same way, and is skipped.

use othello_core::counters::{self, Event};
use othello_core::simd::Simd;
use othello_core::value::MAX_ESTIMATE;
use othello_core::{ErrorModel, SearchHooks};

use super::node::Node;
use super::thread::SearchThread;
use super::transposition::Draft;

/// The ProbCut margins of one node, and its static evaluation.
struct Margins {
    shallow: u8,
    /// How far outside the window the shallow search must land.
    shallow_margin: i32,
    /// The same for the static evaluation.
    static_margin: i32,
    /// The static evaluation, less the middle of the window.
    lead: i32,
}

impl Margins {
    /// Whether the static evaluation alone is enough for a cut-off.
    #[inline(always)]
    fn is_static_cutoff(&self) -> bool {
        self.lead.abs() > self.static_margin
    }
}

impl<B: SearchHooks, S: Simd> SearchThread<'_, B, S> {
    /// The margins for a null window around `middle`, or `None` if ProbCut may not cut `board`.
    #[inline(always)]
    fn margins(&mut self, board: &B, draft: Draft, middle: i32) -> Option<Margins> {
        let probcut = self.shared.probcut?;
        let margin = probcut.margins.get(usize::from(draft.confidence))?;
        if middle.abs() >= MAX_ESTIMATE / 2 || !board.is_quiet() || board.is_precarious() {
            return None;
        }
        let left = board.moves_left().unwrap_or(ErrorModel::TYPICAL_MOVES_LEFT) as usize;
        let deviations = probcut.deviations(left, draft.depth);
        let widened = |deviation: f32| ((margin * deviation) as i32).min(MAX_ESTIMATE / 2);
        counters::count(Event::Evaluation, board.moves_left());
        Some(Margins {
            shallow: deviations.shallow,
            shallow_margin: widened(deviations.of_shallow),
            static_margin: widened(deviations.of_static),
            lead: self.worker.position(board).clamp(-MAX_ESTIMATE, MAX_ESTIMATE) - middle,
        })
    }

    /// ProbCut from the static evaluation alone. The last two plies use only this form.
    #[inline(always)]
    pub(super) fn static_probcut(&mut self, board: &B, draft: Draft, alpha: i32) -> Option<i32> {
        let margins = self.margins(board, draft, alpha).filter(Margins::is_static_cutoff)?;
        Some(alpha + i32::from(margins.lead > 0))
    }

    /// The bound that a null-window search of `node` would very likely find, if there is one.
    #[inline(always)]
    pub(super) fn multi_probcut(
        &mut self,
        node: &Node<B>,
        draft: Draft,
        alpha: i32,
    ) -> Option<Option<i32>> {
        // A solve's values are game results, so the window lies between two neighbouring results.
        let scale = self.shared.scale;
        let (below, above) = if Self::solves(node, draft) {
            let result_alpha = scale.result_at_most::<B>(alpha);
            (scale.value::<B>(result_alpha, 0), scale.value::<B>(result_alpha + B::RESULT_STEP, 0))
        } else {
            (alpha, alpha + 1)
        };
        let middle = below.midpoint(above);
        let Some(margins) = self.margins(&node.board, draft, middle) else { return Some(None) };
        let Margins { shallow, shallow_margin, lead, .. } = margins;
        let (bound, test) = if lead > 0 {
            (above, middle + shallow_margin)
        } else {
            (below, middle - shallow_margin)
        };
        if margins.is_static_cutoff() {
            return Some(Some(bound));
        }
        let value = self.search(node, Draft { depth: shallow, ..draft }, test, test + 1)?;
        Some(((value > test) == (lead > 0)).then_some(bound))
    }
}
