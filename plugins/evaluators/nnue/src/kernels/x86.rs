//! The forward pass in AVX2 and AVX-512.
//!
//! `#[target_feature]` forbids `#[inline(always)]`, and these functions are too long to be inlined
//! without it. So they declare no features, and get them by being inlined into the caller.
#![expect(unsafe_op_in_unsafe_fn, reason = "every line is a vector instruction")]

use std::arch::x86_64::*;
use std::hint::black_box;

use bytemuck::cast;

use crate::features::Features;
use crate::head::{FIRST, Head, INPUTS, PRODUCT_GRAIN, Tail};
use crate::shapes::{GROUPS, Group, for_each_group};
use crate::table::Table;

/// # Safety
/// The CPU must have AVX2.
#[inline(always)]
pub(super) unsafe fn output_avx2(table: &Table, features: &Features, head: &Head) -> f32 {
    let inputs = inputs(table, features);
    // Unrolled, since a loop would pass each neuron's sums through memory.
    macro_rules! neurons {
        ($($index:literal)*) => { totals([$(products(&inputs, &head.first[$index])),*]) };
    }
    finish::<true>(&head.tail, [neurons!(0 1 2 3 4 5 6 7), neurons!(8 9 10 11 12 13 14 15)])
}

/// The products of the `inputs` and one neuron's `weights`, added up into eight lanes.
#[inline(always)]
unsafe fn products(inputs: &[__m256i; 8], weights: &[i8; INPUTS]) -> __m256i {
    let weights: [__m256i; 8] = cast(*weights);
    let mut sum = _mm256_setzero_si256();
    for (a, b) in [(0, 1), (2, 3), (4, 5), (6, 7)] {
        let fours = _mm256_add_epi16(
            _mm256_maddubs_epi16(inputs[a], weights[a]),
            _mm256_maddubs_epi16(inputs[b], weights[b]),
        );
        sum = _mm256_add_epi32(sum, _mm256_madd_epi16(fours, _mm256_set1_epi16(1)));
    }
    sum
}

/// # Safety
/// The CPU must have AVX2, and AVX-512 with VNNI.
#[inline(always)]
pub(super) unsafe fn output_avx512(table: &Table, features: &Features, head: &Head) -> f32 {
    let inputs: [__m512i; 4] = cast(inputs(table, features));
    let mut sums = [_mm512_setzero_si512(); FIRST];
    for (quarter, &inputs) in inputs.iter().enumerate() {
        for (sum, weights) in sums.iter_mut().zip(&head.first) {
            *sum = _mm512_dpbusd_epi32(*sum, inputs, cast(weights.as_chunks::<64>().0[quarter]));
        }
    }
    let [total] = halved(halved::<4, 2>(halved::<8, 4>(halved::<16, 8>(sums))));
    finish::<false>(&head.tail, cast(total))
}

/// Adds each two neighbouring lanes, and keeps the sums in their order in half as many vectors.
#[inline(always)]
unsafe fn halved<const WHOLE: usize, const HALF: usize>(
    vectors: [__m512i; WHOLE],
) -> [__m512i; HALF] {
    let even = _mm512_setr_epi32(0, 2, 4, 6, 8, 10, 12, 14, 16, 18, 20, 22, 24, 26, 28, 30);
    let odd = _mm512_add_epi32(even, _mm512_set1_epi32(1));
    let mut sums = [_mm512_setzero_si512(); HALF];
    for (sum, &[a, b]) in sums.iter_mut().zip(vectors.as_chunks().0) {
        *sum = _mm512_add_epi32(
            _mm512_permutex2var_epi32(a, even, b),
            _mm512_permutex2var_epi32(a, odd, b),
        );
    }
    sums
}

#[inline(always)]
unsafe fn inputs(table: &Table, features: &Features) -> [__m256i; 8] {
    let vectors = |entry: usize| cast::<_, [__m256i; 2]>(table[entry]);
    let mut sums = [vectors(features.turn)[0]; 8];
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
        let active = _mm256_max_epi8(
            _mm256_adds_epi8(*sum, vectors(features.mobility)[0]),
            _mm256_setzero_si256(),
        );
        *sum = _mm256_permutevar8x32_epi32(active, mover_first);
    }
    sums
}

/// The sum of each vector's lanes.
#[inline(always)]
unsafe fn totals([a, b, c, d, e, f, g, h]: [__m256i; 8]) -> __m256i {
    let low = _mm256_hadd_epi32(_mm256_hadd_epi32(a, b), _mm256_hadd_epi32(c, d));
    let high = _mm256_hadd_epi32(_mm256_hadd_epi32(e, f), _mm256_hadd_epi32(g, h));
    _mm256_add_epi32(
        _mm256_blend_epi32::<0xf0>(low, high),
        _mm256_permute2x128_si256::<0x21>(low, high),
    )
}

/// As [`Tail::finish`]. It broadcasts each neuron to a vector, either `BY_LOADS` or by shuffles. Loads
/// are quicker with AVX2, and shuffles with AVX-512.
#[inline(always)]
unsafe fn finish<const BY_LOADS: bool>(tail: &Tail, products: [__m256i; 2]) -> f32 {
    let zero = _mm256_setzero_ps();
    let mut first: [__m256; 2] = cast(tail.first_bias);
    for (sum, products) in first.iter_mut().zip(products) {
        *sum = _mm256_add_ps(
            *sum,
            _mm256_mul_ps(_mm256_cvtepi32_ps(products), _mm256_set1_ps(PRODUCT_GRAIN)),
        );
    }
    let mut second: [__m256; 2] = cast(tail.second_bias);
    let active: [f32; FIRST] = cast([_mm256_max_ps(first[0], zero), _mm256_max_ps(first[1], zero)]);
    let active = if BY_LOADS { black_box(&active) } else { &active };
    for (&input, &weights) in active.iter().zip(&tail.second) {
        for (sum, weights) in second.iter_mut().zip(cast::<_, [__m256; 2]>(weights)) {
            *sum = _mm256_add_ps(*sum, _mm256_mul_ps(_mm256_set1_ps(input), weights));
        }
    }
    let last: [__m256; 2] = cast(tail.last);
    let eight = _mm256_add_ps(
        _mm256_mul_ps(_mm256_max_ps(second[0], zero), last[0]),
        _mm256_mul_ps(_mm256_max_ps(second[1], zero), last[1]),
    );
    let four = _mm_add_ps(_mm256_castps256_ps128(eight), _mm256_extractf128_ps::<1>(eight));
    let two: [f32; 4] = cast(_mm_add_ps(four, _mm_movehl_ps(four, four)));
    _mm256_cvtss_f32(first[0]) + (two[0] + two[1])
}
