//! Move ordering in a solve. A null-window search needs any move that fails high, so it first tries
//! the one whose proof tree should be smallest, which need not be the best.
//!
//! A proof tree shrinks as the mover's lead grows and as the opponent's mobility falls. High in the
//! tree, a short look-ahead refines that guess: it sums over the opponent's replies, and takes the
//! minimum over the mover's answers, as proof numbers do (Victor Allis).

use std::marker::PhantomData;

use othello_core::simd::Simd;
use othello_core::{SearchHooks, vectorize};

use super::node::{Child, Node};
use super::thread::SearchThread;
use super::transposition::Draft;

/// Leads are clamped to this many discs, either way.
const MOST_LEAD: i32 = 64;

/// The table of cost by lead. Sizes use only exactly rounded arithmetic, so that every machine orders
/// moves alike.
struct Costs<B>(PhantomData<B>);

impl<B: SearchHooks> Costs<B> {
    /// For each whole disc of lead, from the least.
    const BY_LEAD: [f32; 2 * MOST_LEAD as usize + 2] = {
        let tuning = B::TUNING.proof_ordering;
        let (mut costs, mut index) = ([0.0; 2 * MOST_LEAD as usize + 2], 0);
        let (mut size, mut risk) = (1.0, 1.0);
        while index < MOST_LEAD + tuning.doubtful_lead {
            (risk, index) = (risk / tuning.risk_shrinkage, index + 1);
        }
        let mut index = 0;
        while index < costs.len() {
            costs[index] = size * (1.0 + risk);
            (size, risk) = (size * tuning.shrinkage, risk * tuning.risk_shrinkage);
            index += 1;
        }
        costs
    };
}

impl<B: SearchHooks, S: Simd> SearchThread<'_, B, S> {
    /// Sorts the children from `first` on, for a solve of `node` that has to beat `alpha`.
    #[inline(always)]
    pub(super) fn sort_by_proof_size(
        &mut self,
        node: &Node<B>,
        first: usize,
        draft: Draft,
        alpha: i32,
    ) {
        let (tuning, goal) = (B::TUNING.proof_ordering, self.shared.scale.goal::<B>(alpha));
        self.sort_by_static_size(&node.board, first, goal);

        let lead = (self.children[first].estimate - goal) / self.shared.scale.disc;
        let shortened = if draft.confidence == Draft::CERTAIN { 0 } else { tuning.probable_plies };
        let depth = i32::from(draft.depth)
            - shortened
            - (lead.abs() + tuning.lead_for_a_ply / 2) / tuning.lead_for_a_ply;
        if depth < tuning.look_depth || lead <= -tuning.hopeless {
            return;
        }
        let look = 1 + (depth - tuning.look_depth) / tuning.plies_for_a_look;
        let (most, mut least) = (self.children[first].cost * tuning.rivalry, f32::INFINITY);
        let end = first + self.children[first..].partition_point(|child| child.cost <= most);
        for index in (first..end).filter(|_| end > first + 1) {
            let board = self.children[index].board;
            self.children[index].cost = self.proof_size(&board, goal, look, least);
            least = least.min(self.children[index].cost);
        }
        self.children[first..end].sort_by(|a, b| a.cost.total_cmp(&b.cost));
    }

    #[inline(always)]
    fn sort_by_static_size(&mut self, board: &B, first: usize, goal: i32) {
        for index in first..self.children.len() {
            let child = self.children[index];
            self.nodes += 1;
            let estimate = -self.evaluate(board, &child.board);
            let cost = self.static_size(estimate - goal, child.board.freedom(self.simd));
            self.children[index] = Child { estimate, cost, ..child };
        }
        self.children[first..].sort_by(|a, b| a.cost.total_cmp(&b.cost));
    }

    /// The size of a proof for a side that has just moved, from its `lead` and the other's `freedom`.
    #[inline(always)]
    fn static_size(&self, lead: i32, freedom: i32) -> f32 {
        let most = MOST_LEAD as f32;
        let place = (lead as f32 / self.shared.scale.disc as f32).clamp(-most, most) + most;
        let (index, costs) = (place as usize, const { &Costs::<B>::BY_LEAD });
        let by_lead = costs[index] + (costs[index + 1] - costs[index]) * (place - index as f32);
        // The power of 3/4, with one move added for a pass.
        let freedom = freedom.max(0) as f32 + 16.0;
        by_lead * (freedom * freedom.sqrt()).sqrt()
    }

    /// The size of the proof that the side that has just moved beats `goal`, after `look` more moves
    /// by each side. Once the sum reaches `limit`, the other replies are extrapolated.
    fn proof_size(&mut self, board: &B, goal: i32, look: i32, limit: f32) -> f32 {
        vectorize!(self.simd, {
            let (replies, mut sum) = (board.moves_on(self.simd), 0.0);
            let count = replies.len();
            if count == 0 {
                return self
                    .static_size(-self.shared.scale.value::<B>(board.result(), 0) - goal, 0);
            }
            for (reply, tried) in replies.zip(1..) {
                sum += self.cheapest(&board.play_on(self.simd, reply), goal, look - 1, limit - sum);
                if sum >= limit {
                    return sum * count as f32 / tried as f32;
                }
            }
            sum
        })
    }

    /// The least [`proof_size`](Self::proof_size) of the moves in `board`.
    fn cheapest(&mut self, board: &B, goal: i32, look: i32, limit: f32) -> f32 {
        vectorize!(self.simd, {
            let first = self.children.len();
            for mv in board.moves_on(self.simd) {
                self.children.push(Child::new(board.play_on(self.simd, mv), mv, 0));
            }
            if self.children.len() == first {
                return self.static_size(self.shared.scale.value::<B>(board.result(), 0) - goal, 0);
            }
            self.sort_by_static_size(board, first, goal);
            let mut least = self.children[first].cost;
            if look > 0 {
                let tuning = B::TUNING.proof_ordering;
                let most = std::mem::replace(&mut least, limit) * tuning.rivalry.sqrt();
                for index in (first..self.children.len()).take(tuning.rivals) {
                    let Child { board, cost, .. } = self.children[index];
                    if cost <= most {
                        least = least.min(self.proof_size(&board, goal, look, least));
                    }
                }
            }
            self.children.truncate(first);
            least
        })
    }
}
