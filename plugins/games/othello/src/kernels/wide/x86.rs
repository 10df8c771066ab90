//! The registers of AVX2 and AVX-512.

use std::arch::x86_64::*;

use othello_core::simd::Level;

use super::vector::{compressions, vector_instructions};
use super::{MOST_LANES, Register};

/// The bytes of two lanes, each from its last to its first.
const BACKWARDS: [i64; 2] = [0x0001_0203_0405_0607, 0x0809_0a0b_0c0d_0e0f];

#[derive(Clone, Copy)]
pub(crate) struct Zmm(__m512i);

impl Register for Zmm {
    const LEVEL: Level = Level::Avx512;
    const LANES: usize = 8;

    #[inline(always)]
    unsafe fn load(lanes: &[u64; MOST_LANES]) -> Self {
        // SAFETY: the caller vouches for the level, and the array is as wide as the register.
        Self(unsafe { _mm512_loadu_si512(lanes.as_ptr().cast()) })
    }

    vector_instructions! {
        fn store(self, lanes: &mut [u64; MOST_LANES]) {
            _mm512_storeu_si512(lanes.as_mut_ptr().cast(), self.0)
        }
        fn splat(self, value: u64) -> Self { Self(_mm512_set1_epi64(value as i64)) }
        fn and(self, other: Self) -> Self { Self(_mm512_and_si512(self.0, other.0)) }
        fn or(self, other: Self) -> Self { Self(_mm512_or_si512(self.0, other.0)) }
        fn xor(self, other: Self) -> Self { Self(_mm512_xor_si512(self.0, other.0)) }
        fn plus(self, other: Self) -> Self { Self(_mm512_add_epi64(self.0, other.0)) }
        fn minus(self, other: Self) -> Self { Self(_mm512_sub_epi64(self.0, other.0)) }
        fn times(self, other: Self) -> Self { Self(_mm512_mul_epu32(self.0, other.0)) }
        fn shift_up(self, bits: Self) -> Self { Self(_mm512_sllv_epi64(self.0, bits.0)) }
        fn swap_bytes(self) -> Self {
            Self(_mm512_shuffle_epi8(self.0, _mm512_broadcast_i32x4(_mm_set_epi64x(BACKWARDS[1], BACKWARDS[0]))))
        }
        fn shift_down(self, bits: u32) -> Self {
            Self(_mm512_srlv_epi64(self.0, self.splat(bits.into()).0))
        }
        fn count_ones(self) -> Self { Self(_mm512_popcnt_epi64(self.0)) }
        fn equals(self, other: Self) -> Self {
            Self(_mm512_movm_epi64(_mm512_cmpeq_epi64_mask(self.0, other.0)))
        }
        fn exceeds(self, other: Self) -> Self {
            Self(_mm512_movm_epi64(_mm512_cmpgt_epi64_mask(self.0, other.0)))
        }
        fn bits(self) -> u8 { _mm512_movepi64_mask(self.0) }
        fn compress(self, kept: u8) -> Self { Self(_mm512_mask_compress_epi64(self.0, kept, self.0)) }
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Ymm(__m256i);

/// The halves of the kept lanes.
static COMPRESSIONS: [[u8; 8]; 16] = compressions();

impl Register for Ymm {
    const LEVEL: Level = Level::Avx2;
    const LANES: usize = 4;

    #[inline(always)]
    unsafe fn load(lanes: &[u64; MOST_LANES]) -> Self {
        // SAFETY: the caller vouches for the level, and the array is wider than the register.
        Self(unsafe { _mm256_loadu_si256(lanes.as_ptr().cast()) })
    }

    vector_instructions! {
        fn store(self, lanes: &mut [u64; MOST_LANES]) {
            _mm256_storeu_si256(lanes.as_mut_ptr().cast(), self.0)
        }
        fn splat(self, value: u64) -> Self { Self(_mm256_set1_epi64x(value as i64)) }
        fn and(self, other: Self) -> Self { Self(_mm256_and_si256(self.0, other.0)) }
        fn or(self, other: Self) -> Self { Self(_mm256_or_si256(self.0, other.0)) }
        fn xor(self, other: Self) -> Self { Self(_mm256_xor_si256(self.0, other.0)) }
        fn plus(self, other: Self) -> Self { Self(_mm256_add_epi64(self.0, other.0)) }
        fn minus(self, other: Self) -> Self { Self(_mm256_sub_epi64(self.0, other.0)) }
        fn times(self, other: Self) -> Self { Self(_mm256_mul_epu32(self.0, other.0)) }
        fn shift_up(self, bits: Self) -> Self { Self(_mm256_sllv_epi64(self.0, bits.0)) }
        fn swap_bytes(self) -> Self {
            let [low, high] = BACKWARDS;
            Self(_mm256_shuffle_epi8(self.0, _mm256_setr_epi64x(low, high, low, high)))
        }
        fn shift_down(self, bits: u32) -> Self {
            Self(_mm256_srlv_epi64(self.0, self.splat(bits.into()).0))
        }
        fn count_ones(self) -> Self {
            // Looks up the count of each four bits, and adds the bytes of each lane.
            let counts = _mm_setr_epi8(0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4);
            let (counts, nibbles) = (_mm256_set_m128i(counts, counts), self.splat(u64::MAX / 17));
            let low = _mm256_shuffle_epi8(counts, self.and(nibbles).0);
            let high = _mm256_shuffle_epi8(counts, self.shift_down(4).and(nibbles).0);
            Self(_mm256_sad_epu8(_mm256_add_epi8(low, high), _mm256_setzero_si256()))
        }
        fn equals(self, other: Self) -> Self { Self(_mm256_cmpeq_epi64(self.0, other.0)) }
        fn exceeds(self, other: Self) -> Self { Self(_mm256_cmpgt_epi64(self.0, other.0)) }
        fn bits(self) -> u8 { _mm256_movemask_pd(_mm256_castsi256_pd(self.0)) as u8 }
        fn compress(self, kept: u8) -> Self {
            let order = _mm_loadl_epi64(COMPRESSIONS[usize::from(kept % 16)].as_ptr().cast());
            Self(_mm256_permutevar8x32_epi32(self.0, _mm256_cvtepu8_epi32(order)))
        }
    }
}
