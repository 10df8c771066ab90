//! The forward pass in AVX2 and AVX-512.
//!
//! `#[target_feature]` forbids `#[inline(always)]`, and these functions are too long to be inlined
//! without it. So they declare no features, and get them by being inlined into the caller.
#![expect(unsafe_op_in_unsafe_fn, reason = "every line is a vector instruction")]

use std::arch::x86_64::*;
use std::hint::black_box;

use bytemuck::{cast, cast_ref};

use super::common;
use crate::features::Features;
use crate::head::{FIRST, Head, INPUTS};
use crate::shapes::{GROUPS, Group, for_each_group};
use crate::table::Table;

/// # Safety
/// The CPU must have AVX2.
#[inline(always)]
pub(super) unsafe fn inputs(table: &Table, features: &Features) -> [i8; INPUTS] {
    let vectors = |entry: usize| cast::<_, [__m256i; 2]>(table[entry]);
    let [mobility, turn, discs] = cast::<_, [__m256i; 3]>(common(table, features));
    let mut sums = [_mm256_adds_epi8(turn, discs); 8];
    // `black_box` forces the indices into memory: loading one is cheaper than extracting a lane.
    let indices = &black_box(&features.indices).0;
    for_each_group!(|INDEX| {
        let Group { offset, symmetries: [first, second], .. } = const { GROUPS[INDEX] };
        let added = vectors(offset + usize::from(indices[INDEX]));
        sums[first] = _mm256_adds_epi8(sums[first], added[0]);
        sums[second] = _mm256_adds_epi8(sums[second], added[1]);
    });
    let swap = _mm256_set1_epi32(4 * features.side.index() as i32);
    let mover_first = _mm256_xor_si256(_mm256_setr_epi32(0, 1, 2, 3, 4, 5, 6, 7), swap);
    for sum in &mut sums {
        let active = _mm256_max_epi8(_mm256_adds_epi8(*sum, mobility), _mm256_setzero_si256());
        *sum = _mm256_permutevar8x32_epi32(active, mover_first);
    }
    cast(sums)
}

/// The `inputs` by fours, in memory, from where a load broadcasts them with no shuffle.
#[inline(always)]
fn fours(inputs: &[i8; INPUTS]) -> &[[i8; 4]; INPUTS / 4] {
    black_box(cast_ref(inputs))
}

/// # Safety
/// The CPU must have AVX2.
#[inline(always)]
pub(super) unsafe fn products_avx2(inputs: &[i8; INPUTS], head: &Head) -> [i32; FIRST] {
    let mut totals = [_mm256_setzero_si256(); FIRST / 8];
    for (&[a, b], &weights) in fours(inputs).as_chunks().0.iter().zip(head.first.as_chunks().0) {
        let (a, b) = (_mm256_set1_epi32(cast(a)), _mm256_set1_epi32(cast(b)));
        let [of_a, of_b]: [[__m256i; FIRST / 8]; 2] = cast::<[_; 2], _>(weights);
        for (it, total) in totals.iter_mut().enumerate() {
            let sums = _mm256_add_epi16(
                _mm256_maddubs_epi16(a, of_a[it]),
                _mm256_maddubs_epi16(b, of_b[it]),
            );
            *total = _mm256_add_epi32(*total, _mm256_madd_epi16(sums, _mm256_set1_epi16(1)));
        }
    }
    cast(totals)
}

/// # Safety
/// The CPU must have AVX-512 with VNNI.
#[inline(always)]
pub(super) unsafe fn products_avx512(inputs: &[i8; INPUTS], head: &Head) -> [i32; FIRST] {
    // Several sums for each neuron, so that an addition need not wait for the one before.
    const PARTS: usize = 4;
    let mut parts = [[_mm512_setzero_si512(); FIRST / 16]; PARTS];
    let weights = head.first.as_chunks::<PARTS>().0;
    for (fours, weights) in fours(inputs).as_chunks::<PARTS>().0.iter().zip(weights) {
        for part in 0..PARTS {
            let weights: [__m512i; FIRST / 16] = cast(weights[part]);
            for (sum, weights) in parts[part].iter_mut().zip(weights) {
                *sum = _mm512_dpbusd_epi32(*sum, _mm512_set1_epi32(cast(fours[part])), weights);
            }
        }
    }
    let [mut totals, rest @ ..] = parts;
    for (it, total) in totals.iter_mut().enumerate() {
        for part in &rest {
            *total = _mm512_add_epi32(*total, part[it]);
        }
    }
    cast(totals)
}
