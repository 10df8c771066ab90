//! Weights of format version 1. They have no rows for the numbers of discs, and a head of 16 first
//! neurons with no squares. Zeros stand in for the rest, so every score stays as it was.

use bytemuck::{Pod, Zeroable};
use othello_core::Result;
use othello_learning::WeightsFile;

use crate::head::{Head, INPUTS, PHASES, Tail};
use crate::orbits::Orbits;
use crate::table::Rows;

const NEURONS: usize = 16;

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct OldHead {
    first: [[i8; INPUTS]; NEURONS],
    first_bias: [f32; NEURONS],
    second: [[f32; NEURONS]; NEURONS],
    second_bias: [f32; NEURONS],
    last: [f32; NEURONS],
}

/// The weights in `file`, laid out as the present version has them.
pub(crate) fn weights(file: &WeightsFile, orbits: &Orbits) -> Result<Vec<u8>> {
    let rows_length = orbits.parts[orbits.parts.len() - 1].start * size_of::<Rows<i8>>();
    let mut weights = file.weights(rows_length + size_of::<[OldHead; PHASES]>())?;
    let heads: [OldHead; PHASES] = bytemuck::pod_read_unaligned(&weights[rows_length..]);
    weights.truncate(rows_length);
    weights.resize(orbits.count * size_of::<Rows<i8>>(), 0);
    for old in &heads {
        let mut tail = Tail { second_bias: old.second_bias, last: old.last, ..Tail::zeroed() };
        tail.first_bias[..NEURONS].copy_from_slice(&old.first_bias);
        tail.second[..NEURONS].copy_from_slice(&old.second);
        let weight = |neuron: usize, input: usize| old.first.get(neuron).map_or(0, |it| it[input]);
        weights.extend(bytemuck::bytes_of(&Head::new(weight, tail)));
    }
    Ok(weights)
}
