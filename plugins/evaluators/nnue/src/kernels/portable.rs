use bytemuck::cast;

use crate::features::Features;
use crate::head::{Head, INPUTS, PRODUCT_GRAIN, Sums};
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

pub(super) fn output(table: &Table, features: &Features, head: &Head) -> f32 {
    sums(&inputs(table, features), head).output
}

/// The accumulators, cut off at zero, given the entry of each `group` and those that all of them take.
#[inline(always)]
pub(crate) fn accumulated(
    turn: &Rows<i8>,
    group: impl Fn(usize) -> Rows<i8>,
    mobility: &Rows<i8>,
) -> [i8; INPUTS] {
    let mut accumulators: [[i8; 2 * ROW]; 8] = [cast([turn[0], turn[1]]); 8];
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

pub(crate) fn inputs(table: &Table, features: &Features) -> [i16; INPUTS] {
    let group = |it: usize| table[GROUPS[it].offset + usize::from(features.indices.0[it])];
    let rows: [[i8; ROW]; 16] =
        cast(accumulated(&table[features.turn], group, &table[features.mobility]));
    let mut inputs = [0; INPUTS];
    for (row, inputs) in inputs.as_chunks_mut().0.iter_mut().enumerate() {
        *inputs = rows[row ^ features.side.index()].map(i16::from);
    }
    inputs
}

pub(crate) fn sums(inputs: &[i16; INPUTS], head: &Head) -> Sums {
    let products = head.first.each_ref().map(|weights| {
        let products =
            inputs.iter().zip(weights).map(|(&input, &it)| i32::from(input) * i32::from(it));
        products.sum::<i32>() as f32 * PRODUCT_GRAIN
    });
    head.tail.finish(&products)
}
