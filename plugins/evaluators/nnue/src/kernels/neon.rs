//! The forward pass in NEON. Every function here needs a CPU of that level.
#![expect(unsafe_op_in_unsafe_fn, reason = "every line is a vector instruction")]

use std::arch::aarch64::*;
use std::arch::{asm, is_aarch64_feature_detected};
use std::hint::black_box;

use bytemuck::{cast, cast_ref};

use super::common;
use crate::features::Features;
use crate::head::{FIRST, Head, INPUTS};
use crate::shapes::{GROUPS, Group, for_each_group};
use crate::table::{Rows, Table};

/// A row for each colour.
type Accumulator = [int8x16_t; 2];

/// Adds an `entry` to its two accumulators. Given intrinsics, the compiler works out an address for
/// each row, and keeps rows on the stack.
#[inline(always)]
unsafe fn add_entry(
    [[mut a, mut b], [mut c, mut d]]: [Accumulator; 2],
    entry: &Rows<i8>,
) -> [Accumulator; 2] {
    asm!(
        "ldp {x:q}, {y:q}, [{entry}]",
        "sqadd {a:v}.16b, {a:v}.16b, {x:v}.16b",
        "sqadd {b:v}.16b, {b:v}.16b, {y:v}.16b",
        "ldp {x:q}, {y:q}, [{entry}, #32]",
        "sqadd {c:v}.16b, {c:v}.16b, {x:v}.16b",
        "sqadd {d:v}.16b, {d:v}.16b, {y:v}.16b",
        a = inout(vreg) a, b = inout(vreg) b, c = inout(vreg) c, d = inout(vreg) d,
        x = out(vreg) _, y = out(vreg) _, entry = in(reg) entry,
        options(pure, readonly, nostack),
    );
    [[a, b], [c, d]]
}

#[inline(always)]
pub(super) unsafe fn inputs(table: &Table, features: &Features) -> [i8; INPUTS] {
    let add = |[a, b]: Accumulator, [c, d]: Accumulator| [vqaddq_s8(a, c), vqaddq_s8(b, d)];
    let [mobility, turn, discs] = cast::<_, [Accumulator; 3]>(common(table, features));
    let mut sums = [add(turn, discs); 8];
    // `black_box` forces the indices into memory: loading one is cheaper than extracting a lane.
    let indices = &black_box(&features.indices).0;
    for_each_group!(|INDEX| {
        let Group { offset, symmetries: [first, second], .. } = const { GROUPS[INDEX] };
        let entry = &table[offset + usize::from(indices[INDEX])];
        [sums[first], sums[second]] = add_entry([sums[first], sums[second]], entry);
    });
    let mut inputs = [[vdupq_n_s8(0); 2]; 8];
    for (inputs, sum) in inputs.iter_mut().zip(sums) {
        for (colour, row) in add(sum, mobility).into_iter().enumerate() {
            inputs[colour ^ features.side.index()] = vmaxq_s8(row, vdupq_n_s8(0));
        }
    }
    cast(inputs)
}

#[inline(always)]
pub(super) unsafe fn products(inputs: &[i8; INPUTS], head: &Head) -> [i32; FIRST] {
    if is_aarch64_feature_detected!("dotprod") {
        products_by_dotprod(inputs, head)
    } else {
        products_by_widening(inputs, head)
    }
}

/// The weights of four inputs, with four neurons to a vector.
type Weights = [int8x16_t; FIRST / 4];

/// The head's weights for each vector of sixteen inputs.
#[inline(always)]
fn weights(head: &Head) -> &[[Weights; 4]; INPUTS / 16] {
    cast_ref(&head.first)
}

/// # Safety
/// The CPU must have the dot product extension too.
#[target_feature(enable = "dotprod")]
unsafe fn products_by_dotprod(inputs: &[i8; INPUTS], head: &Head) -> [i32; FIRST] {
    let mut totals = [vdupq_n_s32(0); FIRST / 4];
    for (&sixteen, weights) in inputs.as_chunks::<16>().0.iter().zip(weights(head)) {
        let sixteen: int8x16_t = cast(sixteen);
        macro_rules! fours {
            ($($four:literal)*) => { $(
                for (total, &weights) in totals.iter_mut().zip(&weights[$four]) {
                    // Its intrinsic is not yet stable.
                    asm!(
                        concat!("sdot {0:v}.4s, {1:v}.16b, {2:v}.4b[", $four, "]"),
                        inout(vreg) *total, in(vreg) weights, in(vreg) sixteen,
                        options(pure, nomem, nostack, preserves_flags),
                    );
                }
            )* };
        }
        fours!(0 1 2 3);
    }
    cast(totals)
}

/// For the likes of Cortex-A53 and A72. Four products add up in 16 bits before they are widened.
#[inline(never)]
unsafe fn products_by_widening(inputs: &[i8; INPUTS], head: &Head) -> [i32; FIRST] {
    let mut halves = [[vdupq_n_s32(0); 2]; FIRST / 4];
    for (sixteen, weights) in inputs.as_chunks::<16>().0.iter().zip(weights(head)) {
        let fours = cast::<_, [i32; 4]>(*sixteen).map(|it| vreinterpretq_s8_s32(vdupq_n_s32(it)));
        for (neurons, [low, high]) in halves.iter_mut().enumerate() {
            let mut sums = [vdupq_n_s16(0); 2];
            for (&four, weights) in fours.iter().zip(weights) {
                sums[0] = vmlal_s8(sums[0], vget_low_s8(weights[neurons]), vget_low_s8(four));
                sums[1] = vmlal_high_s8(sums[1], weights[neurons], four);
            }
            (*low, *high) = (vpadalq_s16(*low, sums[0]), vpadalq_s16(*high, sums[1]));
        }
    }
    cast(halves.map(|[low, high]| vpaddq_s32(low, high)))
}

#[cfg(test)]
mod tests {
    use bytemuck::Zeroable;
    use othello_core::random::derive;

    use super::*;
    use crate::head::Tail;
    use crate::kernels::portable;

    /// The crate's other tests reach only one of the two.
    #[test]
    fn both_ways_to_multiply_match_the_portable_one() {
        let any = |seed, it: usize, values: u64| (derive(seed, it as u64) % values) as i16;
        let random = (0..50).map(|seed| {
            let weight = |neuron, input| (any(seed, INPUTS * (neuron + 1) + input, 129) - 64) as i8;
            (std::array::from_fn(|it| any(seed, it, 128) as i8), Head::new(weight, Tail::zeroed()))
        });
        let extreme = [64, -64].map(|it| ([127; INPUTS], Head::new(|_, _| it, Tail::zeroed())));
        for (inputs, head) in random.chain(extreme) {
            // SAFETY: every 64-bit ARM CPU has NEON.
            let found = unsafe { [products(&inputs, &head), products_by_widening(&inputs, &head)] };
            assert_eq!(found, [portable::products(&inputs, &head); 2]);
        }
    }
}
