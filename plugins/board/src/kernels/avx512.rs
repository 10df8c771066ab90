//! As [`super::avx2`], with three-input logic and a count of leading zeros in each lane.
//!
//! Every function here needs a CPU of the AVX-512 level, and nothing else.
#![allow(unsafe_op_in_unsafe_fn, clippy::wildcard_imports)]

use std::arch::x86_64::*;

pub(super) use super::avx2::legal;
use super::avx2::{load, splat, union};
use super::rays::Rays;

#[inline(always)]
pub(super) unsafe fn flips(mover: u64, opponent: u64, rays: &Rays) -> u64 {
    let (own, other, ones) = (splat(mover), splat(opponent), splat(u64::MAX));

    let ray = load(&rays.down);
    let distance = _mm256_lzcnt_epi64(_mm256_andnot_si256(other, ray));
    let anchor = _mm256_and_si256(_mm256_srlv_epi64(splat(1 << 63), distance), own);
    let from_anchor = _mm256_sub_epi64(_mm256_setzero_si256(), anchor);
    let down = _mm256_and_si256(from_anchor, _mm256_andnot_si256(own, ray));

    let ray = load(&rays.up);
    let stops = _mm256_andnot_si256(other, ray);
    let reach = _mm256_and_si256(_mm256_xor_si256(stops, _mm256_add_epi64(stops, ones)), ray);
    let anchored = _mm256_test_epi64_mask(reach, own);

    union(_mm256_mask_or_epi64(down, anchored, down, _mm256_and_si256(reach, other)))
}
