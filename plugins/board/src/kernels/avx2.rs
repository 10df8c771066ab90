//! The four lines through a square in the four lanes of a vector.
//!
//! Every function here needs a CPU of the AVX2 level, and nothing else. They are `unsafe fn`
//! because `#[target_feature]` would forbid `#[inline(always)]`.
#![allow(unsafe_op_in_unsafe_fn, clippy::wildcard_imports)]

use std::arch::x86_64::*;

use super::rays::{INNER, Rays, STEPS};

#[inline(always)]
pub(super) unsafe fn load(lanes: &[u64; 4]) -> __m256i {
    _mm256_loadu_si256(lanes.as_ptr().cast())
}

#[inline(always)]
pub(super) unsafe fn splat(mask: u64) -> __m256i {
    _mm256_set1_epi64x(mask as i64)
}

/// The union of the four lanes.
#[inline(always)]
pub(super) unsafe fn union(lanes: __m256i) -> u64 {
    let pair = _mm_or_si128(_mm256_castsi256_si128(lanes), _mm256_extracti128_si256::<1>(lanes));
    _mm_cvtsi128_si64(_mm_or_si128(pair, _mm_unpackhi_epi64(pair, pair))) as u64
}

#[inline(always)]
pub(super) unsafe fn legal(mover: u64, opponent: u64) -> u64 {
    let (step, own) = (load(&STEPS), splat(mover));
    let two_steps = _mm256_add_epi64(step, step);
    let flippable = _mm256_and_si256(splat(opponent), load(&INNER));
    let up_pairs = _mm256_and_si256(flippable, _mm256_sllv_epi64(flippable, step));
    let down_pairs = _mm256_srlv_epi64(up_pairs, step);
    let mut up = _mm256_and_si256(flippable, _mm256_sllv_epi64(own, step));
    let mut down = _mm256_and_si256(flippable, _mm256_srlv_epi64(own, step));
    up = _mm256_or_si256(up, _mm256_and_si256(flippable, _mm256_sllv_epi64(up, step)));
    down = _mm256_or_si256(down, _mm256_and_si256(flippable, _mm256_srlv_epi64(down, step)));
    for _ in 0..2 {
        up = _mm256_or_si256(up, _mm256_and_si256(up_pairs, _mm256_sllv_epi64(up, two_steps)));
        down =
            _mm256_or_si256(down, _mm256_and_si256(down_pairs, _mm256_srlv_epi64(down, two_steps)));
    }
    let reached = _mm256_or_si256(_mm256_sllv_epi64(up, step), _mm256_srlv_epi64(down, step));
    union(reached) & !(mover | opponent)
}

#[inline(always)]
pub(super) unsafe fn flips(mover: u64, opponent: u64, rays: &Rays) -> u64 {
    let (own, other) = (splat(mover), splat(opponent));

    // Upwards, a borrow runs to the nearest stop.
    let ray = load(&rays.up);
    let stops = _mm256_andnot_si256(other, ray);
    let through_stop = _mm256_xor_si256(stops, _mm256_add_epi64(stops, splat(u64::MAX)));
    let reach = _mm256_and_si256(through_stop, ray);
    let run = _mm256_andnot_si256(own, reach);
    let up = _mm256_andnot_si256(_mm256_cmpeq_epi64(run, reach), run);

    // Downwards, the mover's discs are smeared along the ray. What stays clear is the run, unless
    // an empty square outranks them all.
    let ray = load(&rays.down);
    let anchors = _mm256_and_si256(own, ray);
    let (mut beyond, mut step) = (anchors, load(&STEPS));
    for _ in 0..3 {
        beyond = _mm256_or_si256(beyond, _mm256_srlv_epi64(beyond, step));
        step = _mm256_add_epi64(step, step);
    }
    let gaps = _mm256_xor_si256(_mm256_andnot_si256(other, ray), anchors);
    let down =
        _mm256_and_si256(_mm256_andnot_si256(beyond, ray), _mm256_cmpgt_epi64(anchors, gaps));

    union(_mm256_or_si256(up, down))
}
