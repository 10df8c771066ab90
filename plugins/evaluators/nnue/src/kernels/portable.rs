use crate::features::Features;
use crate::head::{Head, INPUTS, PRODUCT_GRAIN, Sums};
use crate::shapes::GROUPS;
use crate::table::{ROW, Table};

type Accumulator = [[i8; ROW]; 2];

#[inline(always)]
fn add(sums: &mut Accumulator, rows: &[[i8; ROW]]) {
    for (sums, &row) in sums.iter_mut().zip(rows) {
        *sums = std::array::from_fn(|it| sums[it].saturating_add(row[it]));
    }
}

pub(super) fn output(table: &Table, features: &Features, head: &Head) -> f32 {
    sums(&inputs(table, features), head).output
}

pub(crate) fn inputs(table: &Table, features: &Features) -> [i16; INPUTS] {
    let (mobility, turn) = (&table[features.mobility], &table[features.turn]);
    let mut accumulators = [[turn[0], turn[1]]; 8];
    for (group, &index) in GROUPS.iter().zip(&features.indices.0) {
        let rows = &table[group.offset + usize::from(index)];
        add(&mut accumulators[group.symmetries[0]], &rows[..2]);
        add(&mut accumulators[group.symmetries[1]], &rows[2..]);
    }
    for sums in &mut accumulators {
        add(sums, &mobility[..2]);
    }

    let mut inputs = [0; INPUTS];
    for (row, inputs) in inputs.as_chunks_mut().0.iter_mut().enumerate() {
        *inputs =
            accumulators.as_flattened()[row ^ features.side.index()].map(|it| i16::from(it.max(0)));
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
