//! ProbCut's table of how far a shallow search may be from a deep one.

use othello_core::{ErrorModel, ProbCutTuning};

use super::transposition::Draft;

/// The size of the table of deviations, in moves left and in depth. Larger values share its last row.
const MOST: usize = 64;

/// The standard deviations for one depth and number of moves left.
#[derive(Clone, Copy)]
pub(super) struct Deviations {
    /// The depth of the shallow search.
    pub(super) shallow: u8,
    pub(super) of_shallow: f32,
    /// Widened, since a cut-off with no search at all must be surer.
    pub(super) of_static: f32,
}

pub(super) struct ProbCut {
    deviations: Vec<Deviations>,
    /// For each confidence, the margin in standard deviations.
    pub(super) margins: [f32; Draft::CERTAIN as usize],
}

impl ProbCut {
    pub(super) fn new(model: ErrorModel, caution: f32, tuning: &ProbCutTuning) -> Self {
        let deviations = (0..MOST * MOST).map(|index| {
            let (left, depth) = ((index / MOST) as u32, (index % MOST) as u32);
            let plies =
                if depth == left { tuning.solve_plies_for_two } else { tuning.plies_for_two };
            // The two depths have the same parity, because of the odd-even effect.
            let shallow = depth / plies * 2 + depth % 2;
            let factor = if depth <= 2 { tuning.last_static_factor } else { tuning.static_factor };
            Deviations {
                shallow: shallow as u8,
                of_shallow: model.deviation(left, shallow, depth),
                of_static: factor * model.deviation(left, 0, depth),
            }
        });
        let margins = tuning.margins.map(|factor| caution * factor);
        Self { deviations: deviations.collect(), margins }
    }

    #[inline(always)]
    pub(super) fn deviations(&self, left: usize, depth: u8) -> Deviations {
        self.deviations[left.min(MOST - 1) * MOST + usize::from(depth).min(MOST - 1)]
    }
}
