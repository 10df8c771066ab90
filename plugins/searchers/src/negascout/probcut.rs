//! Multi-ProbCut: a shallow search that lands far outside the window stands in for the deep one.

use othello_core::simd::Simd;
use othello_core::value::MAX_ESTIMATE;
use othello_core::{ErrorModel, SearchHooks};

use super::table::Draft;
use super::walker::{Node, Walker};

/// The most moves left, and the most depth, that have margins of their own.
const MOST: usize = 64;

/// The standard deviations for one depth and number of moves left.
#[derive(Clone, Copy)]
struct Deviations {
    /// The depth of the search that stands in.
    shallow: u8,
    of_shallow: f32,
    of_estimate: f32,
}

pub(super) struct ProbCut {
    deviations: Vec<Deviations>,
    /// For each confidence, the margin in standard deviations.
    margins: [f32; Draft::CERTAIN as usize],
}

impl ProbCut {
    pub(super) fn new(model: ErrorModel, caution: f32) -> Self {
        let deviations = (0..MOST * MOST).map(|index| {
            let (left, depth) = ((index / MOST) as u32, (index % MOST) as u32);
            // Scores swing with the side that moves last, so the two depths have one parity.
            let shallow = depth / 4 * 2 + depth % 2;
            Deviations {
                shallow: shallow as u8,
                of_shallow: model.deviation(left, shallow, depth),
                of_estimate: model.deviation(left, 0, depth),
            }
        });
        let margins = [0.0, 0.4, 0.8, 1.4, 2.1].map(|more| caution + more);
        Self { deviations: deviations.collect(), margins }
    }
}

impl<B: SearchHooks, S: Simd> Walker<'_, B, S> {
    /// The bound that a null-window search of `node` would very likely find, if there is one.
    #[inline(always)]
    pub(super) fn probable_cut(
        &mut self,
        node: &Node<B>,
        draft: Draft,
        alpha: i32,
    ) -> Option<Option<i32>> {
        let Some(probcut) = self.shared.probcut else { return Some(None) };
        let Some(&margin) = probcut.margins.get(usize::from(draft.confidence)) else {
            return Some(None);
        };
        if alpha.abs() >= MAX_ESTIMATE / 2 || !node.board.is_quiet() {
            return Some(None);
        }
        let left = node.board.moves_left().unwrap_or(ErrorModel::TYPICAL_MOVES_LEFT);
        let left = (left as usize).min(MOST - 1);
        let deviations = probcut.deviations[left * MOST + usize::from(draft.depth).min(MOST - 1)];
        let widened = |deviation: f32| ((margin * deviation) as i32).min(MAX_ESTIMATE / 2);
        let (near, far) = (widened(deviations.of_shallow), widened(deviations.of_estimate));

        // A solve has only results for values.
        let scale = self.shared.scale;
        let (below, above) = if Self::solves(node, draft) {
            let floor = scale.floor::<B>(alpha);
            (scale.value::<B>(floor, 0), scale.value::<B>(floor + B::RESULT_STEP, 0))
        } else {
            (alpha, alpha + 1)
        };
        let middle = below.midpoint(above);

        let estimate = self.worker.position(&node.board).clamp(-MAX_ESTIMATE, MAX_ESTIMATE);
        let lead = estimate - middle;
        let (bound, test) = if lead > 0 { (above, middle + near) } else { (below, middle - near) };
        if lead.abs() > far + far / 2 {
            return Some(Some(bound));
        }
        // The shallow search is not worth its time unless the estimate already leans its way.
        if lead.abs() < near - far / 2 {
            return Some(None);
        }
        let shallow = Draft { depth: deviations.shallow, ..draft };
        let value = self.search(node, shallow, test, test + 1)?;
        Some(((value > test) == (lead > 0)).then_some(bound))
    }
}
