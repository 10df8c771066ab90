//! Multi-ProbCut (Michael Buro): a shallow search that lands far outside the window stands in for
//! the deep one.

use othello_core::counters::{self, Event};
use othello_core::simd::Simd;
use othello_core::value::MAX_ESTIMATE;
use othello_core::{ErrorModel, ProbCutTuning, SearchHooks};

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
    pub(super) fn new(model: ErrorModel, caution: f32, tuning: &ProbCutTuning) -> Self {
        let deviations = (0..MOST * MOST).map(|index| {
            let (left, depth) = ((index / MOST) as u32, (index % MOST) as u32);
            let plies =
                if depth == left { tuning.solve_plies_for_two } else { tuning.plies_for_two };
            // Scores swing with the side that moves last, so the two depths have one parity.
            let shallow = depth / plies * 2 + depth % 2;
            Deviations {
                shallow: shallow as u8,
                of_shallow: model.deviation(left, shallow, depth),
                of_estimate: model.deviation(left, 0, depth),
            }
        });
        let margins = tuning.margins.map(|factor| caution * factor);
        Self { deviations: deviations.collect(), margins }
    }
}

/// The margins of one node, and how its estimate stands.
struct Outlook {
    shallow: u8,
    /// How far outside the window the shallow search must land.
    near: i32,
    /// The same for the estimate.
    far: i32,
    /// The estimate, less the middle of the window.
    lead: i32,
}

impl Outlook {
    /// Whether the estimate alone settles the node.
    #[inline(always)]
    fn is_evident(&self) -> bool {
        self.lead.abs() > self.far + self.far / 2
    }
}

impl<B: SearchHooks, S: Simd> Walker<'_, B, S> {
    /// Estimates `board`, if ProbCut may cut it, for a null window around `middle`.
    #[inline(always)]
    fn outlook(&mut self, board: &B, draft: Draft, middle: i32) -> Option<Outlook> {
        let probcut = self.shared.probcut?;
        let margin = probcut.margins.get(usize::from(draft.confidence))?;
        if middle.abs() >= MAX_ESTIMATE / 2 || !board.is_quiet() || board.is_precarious() {
            return None;
        }
        let left = board.moves_left().unwrap_or(ErrorModel::TYPICAL_MOVES_LEFT) as usize;
        let deviations =
            probcut.deviations[left.min(MOST - 1) * MOST + usize::from(draft.depth).min(MOST - 1)];
        let widened = |deviation: f32| ((margin * deviation) as i32).min(MAX_ESTIMATE / 2);
        counters::count(Event::Evaluation, board.moves_left());
        Some(Outlook {
            shallow: deviations.shallow,
            near: widened(deviations.of_shallow),
            far: widened(deviations.of_estimate),
            lead: self.worker.position(board).clamp(-MAX_ESTIMATE, MAX_ESTIMATE) - middle,
        })
    }

    /// The bound that the estimate alone makes very likely. The last plies try no more than this.
    #[inline(always)]
    pub(super) fn evident_cut(&mut self, board: &B, draft: Draft, alpha: i32) -> Option<i32> {
        let outlook = self.outlook(board, draft, alpha).filter(Outlook::is_evident)?;
        Some(alpha + i32::from(outlook.lead > 0))
    }

    /// The bound that a null-window search of `node` would very likely find, if there is one.
    #[inline(always)]
    pub(super) fn probable_cut(
        &mut self,
        node: &Node<B>,
        draft: Draft,
        alpha: i32,
    ) -> Option<Option<i32>> {
        // A solve has only results for values.
        let scale = self.shared.scale;
        let (below, above) = if Self::solves(node, draft) {
            let floor = scale.floor::<B>(alpha);
            (scale.value::<B>(floor, 0), scale.value::<B>(floor + B::RESULT_STEP, 0))
        } else {
            (alpha, alpha + 1)
        };
        let middle = below.midpoint(above);
        let Some(outlook) = self.outlook(&node.board, draft, middle) else { return Some(None) };
        let Outlook { shallow, near, far, lead } = outlook;
        let (bound, test) = if lead > 0 { (above, middle + near) } else { (below, middle - near) };
        if outlook.is_evident() {
            return Some(Some(bound));
        }
        // The shallow search is not worth its time unless the estimate already leans its way.
        if lead.abs() < near - far / 2 {
            return Some(None);
        }
        let value = self.search(node, Draft { depth: shallow, ..draft }, test, test + 1)?;
        Some(((value > test) == (lead > 0)).then_some(bound))
    }
}
