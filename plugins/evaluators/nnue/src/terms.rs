//! The terms of a score, for `--explain`. The network is linear, if its active neurons and one
//! factor of each square are held fixed.

use othello_board::Othello;
use othello_core::Term;
use othello_core::simd::Portable;
use othello_core::value::DISC;

use crate::features::{Discs, Features, PLACES};
use crate::head::{INPUTS, OUTPUT_DISCS, PRODUCT_GRAIN, phase};
use crate::kernels;
use crate::network::Network;
use crate::shapes::{GROUPS, SHAPES};
use crate::table::ROW;

/// What each shape and the numbers of moves and discs add to the `score` of `board`, and what is left.
pub(crate) fn terms(network: &Network, board: &Othello, score: i32) -> Vec<Term> {
    let features = Features::new(Portable, &PLACES, &Discs::of(&PLACES, board), board);
    let (table, head) = (&network.table[0], &network.heads[phase(features.empties)]);
    let inputs = kernels::inputs(Portable, table, &features);
    let mut sums = kernels::sums(Portable, &inputs, head);
    // A square's slope counts both its factors.
    sums.first = sums.first.map(|sum| sum / 2.0);
    let (slopes, _) = head.tail.slopes(&sums, PRODUCT_GRAIN * OUTPUT_DISCS * DISC as f32);
    let worths: [f32; INPUTS] = std::array::from_fn(|input| {
        let path = |(neuron, slope)| slope * f32::from(head.weight(neuron, input));
        let paths = slopes.into_iter().enumerate().map(path);
        if (1..i8::MAX).contains(&inputs[input]) { paths.sum() } else { 0.0 }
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
    let [mobility, _, discs] = features.common;
    for (name, entry) in [("mobility", mobility), ("disc counts", discs)] {
        let value: f32 = (0..8).map(|symmetry| worth(symmetry, &table[entry])).sum();
        terms.push(Term::new(name, value as i32));
    }
    let named = terms.iter().map(|term| term.value).sum::<i32>();
    terms.push(Term::new("phase and tempo", score - named));
    terms
}
