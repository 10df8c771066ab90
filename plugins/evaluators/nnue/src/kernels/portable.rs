use bytemuck::cast;

use crate::features::{COMMON, Features};
use crate::head::{FIRST, Head, INPUTS};
use crate::shapes::{GROUPS, for_each_group};
use crate::table::{ROW, Rows, Table};

#[inline(always)]
fn add(sums: &mut [i8; 2 * ROW], rows: &[[i8; ROW]]) {
    let mut copy = *sums;
    for (sum, &it) in copy.iter_mut().zip(rows.as_flattened()) {
        *sum = sum.saturating_add(it);
    }
    *sums = copy;
}

/// The accumulators, cut off at zero, given the entry of each `group` and those that all of them take.
#[inline(always)]
pub(crate) fn accumulated(
    group: impl Fn(usize) -> Rows<i8>,
    [mobility, turn, discs]: &[Rows<i8>; COMMON],
) -> [i8; INPUTS] {
    let mut start = cast([turn[0], turn[1]]);
    add(&mut start, &discs[..2]);
    let mut accumulators = [start; 8];
    for_each_group!(|INDEX| {
        let ([first, second], rows) = (const { GROUPS[INDEX].symmetries }, group(INDEX));
        add(&mut accumulators[first], &rows[..2]);
        add(&mut accumulators[second], &rows[2..]);
    });
    for sums in &mut accumulators {
        add(sums, &mobility[..2]);
        sums.iter_mut().for_each(|it| *it = 0.max(*it));
    }
    cast(accumulators)
}

pub(super) fn inputs(table: &Table, features: &Features) -> [i8; INPUTS] {
    let group = |it: usize| table[GROUPS[it].offset + usize::from(features.indices.0[it])];
    let rows: [[i8; ROW]; 16] = cast(accumulated(group, &features.common.map(|it| table[it])));
    cast::<[_; 16], _>(std::array::from_fn(|row| rows[row ^ features.side.index()]))
}

/// The sum of each first neuron's products.
pub(super) fn products(inputs: &[i8; INPUTS], head: &Head) -> [i32; FIRST] {
    let mut totals = [[0i32; 4]; FIRST];
    for (inputs, weights) in inputs.as_chunks::<16>().0.iter().zip(head.first.as_chunks::<4>().0) {
        let mut sums = [0i16; 4 * FIRST];
        for (four, weights) in inputs.as_chunks::<4>().0.iter().zip(weights) {
            let inputs = [four.map(i16::from); FIRST];
            let pairs = inputs.as_flattened().iter().zip(weights.as_flattened());
            for (sum, (input, &weight)) in sums.iter_mut().zip(pairs) {
                *sum += input * i16::from(weight);
            }
        }
        for (total, &sum) in totals.as_flattened_mut().iter_mut().zip(&sums) {
            *total += i32::from(sum);
        }
    }
    totals.map(|it| it.iter().sum())
}
