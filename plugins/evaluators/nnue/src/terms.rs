//! The terms of a score, for `--explain`. For a fixed set of active neurons, the network is linear.

use othello_board::Othello;
use othello_core::Term;
use othello_core::simd::Portable;
use othello_core::value::DISC;

use crate::features::{Discs, Features, PLACES};
use crate::head::{INPUT_ONE, INPUTS, OUTPUT_DISCS, PRODUCT_GRAIN, phase};
use crate::kernels::portable;
use crate::network::Network;
use crate::shapes::{GROUPS, SHAPES};
use crate::table::ROW;

/// What each shape and the numbers of moves add to the `score` of `board`, and what is left.
pub(crate) fn terms(network: &Network, board: &Othello, score: i32) -> Vec<Term> {
    let features = Features::new(Portable, &PLACES, &Discs::of(&PLACES, board), board);
    let (table, head) = (&network.table[0], &network.heads[phase(features.empties)]);
    let inputs = portable::inputs(table, &features);
    let scale = PRODUCT_GRAIN * OUTPUT_DISCS * DISC as f32;
    let (slopes, _) = head.tail.slopes(&portable::sums(&inputs, head), scale);
    let worths: [f32; INPUTS] = std::array::from_fn(|input| {
        let paths =
            slopes.iter().zip(&head.first).map(|(it, weights)| it * f32::from(weights[input]));
        if (1..INPUT_ONE as i16).contains(&inputs[input]) { paths.sum() } else { 0.0 }
    });
    let worth = |symmetry: usize, rows: &[[i8; ROW]]| -> f32 {
        let mover_first = [0, 1].map(|it| rows[it ^ features.side.index()]);
        let numbers = mover_first.as_flattened().iter().zip(&worths[2 * ROW * symmetry..]);
        numbers.map(|(&number, worth)| f32::from(number) * worth).sum()
    };

    let mut terms: Vec<Term> = SHAPES.iter().map(|shape| Term::new(shape.name, 0)).collect();
    for (group, index) in GROUPS.iter().zip(features.indices.0) {
        let ([first, second], rows) = (group.symmetries, &table[group.offset + usize::from(index)]);
        terms[group.shape].value += (worth(first, &rows[..2]) + worth(second, &rows[2..])) as i32;
    }
    let mobility: f32 = (0..8).map(|symmetry| worth(symmetry, &table[features.mobility])).sum();
    terms.push(Term::new("mobility", mobility as i32));
    let named = terms.iter().map(|term| term.value).sum::<i32>();
    terms.push(Term::new("phase and tempo", score - named));
    terms
}
