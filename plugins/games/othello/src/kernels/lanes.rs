//! Four sets of squares that are worked on together: one each for rows, columns and the two kinds of
//! diagonal.

#[cfg(target_arch = "x86_64")]
use std::arch::x86_64::*;
use std::array::from_fn;
#[cfg(target_arch = "x86_64")]
use std::mem::transmute;
use std::ops::{Add, BitAnd, BitOr, Shl, Shr, Sub};

#[cfg(target_arch = "x86_64")]
use othello_core::simd::Level;
use othello_core::simd::Simd;

/// One AVX2 vector if the token allows it, and otherwise four integers.
#[derive(Clone, Copy)]
pub(super) struct Lanes<S>(S, [u64; 4]);

impl<S: Simd> Lanes<S> {
    #[inline(always)]
    pub(super) fn new(simd: S, lanes: [u64; 4]) -> Self {
        Self(simd, lanes)
    }

    #[inline(always)]
    pub(super) fn splat(simd: S, squares: u64) -> Self {
        Self(simd, [squares; 4])
    }

    /// The squares that are in any lane.
    #[inline(always)]
    pub(super) fn union(self) -> u64 {
        #[cfg(target_arch = "x86_64")]
        if S::LEVEL >= Level::Avx2 {
            // SAFETY: the token vouches for AVX2, and any bits are a vector.
            return unsafe { union(transmute::<[u64; 4], __m256i>(self.1)) };
        }
        let [a, b, c, d] = self.1;
        (a | b) | (c | d)
    }
}

/// # Safety
/// The CPU must have AVX2.
#[cfg(target_arch = "x86_64")]
#[inline(always)]
#[expect(unsafe_op_in_unsafe_fn, reason = "every line is a vector instruction")]
pub(super) unsafe fn union(lanes: __m256i) -> u64 {
    let pair = _mm_or_si128(_mm256_castsi256_si128(lanes), _mm256_extracti128_si256::<1>(lanes));
    _mm_cvtsi128_si64(_mm_or_si128(pair, _mm_unpackhi_epi64(pair, pair))) as u64
}

/// Implements operators lane by lane, each with its AVX2 instruction.
macro_rules! operators {
    ($($trait:ident $method:ident $avx2:ident)*) => { $(
        impl<S: Simd> $trait for Lanes<S> {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                #[cfg(target_arch = "x86_64")]
                if S::LEVEL >= Level::Avx2 {
                    // SAFETY: the token vouches for AVX2, and any bits are a vector or integers.
                    return Self(self.0, unsafe {
                        let [a, b] = transmute::<[[u64; 4]; 2], [__m256i; 2]>([self.1, other.1]);
                        transmute::<__m256i, [u64; 4]>($avx2(a, b))
                    });
                }
                Self(self.0, from_fn(|lane| self.1[lane].$method(other.1[lane])))
            }
        }
    )* };
}

operators! {
    BitAnd bitand _mm256_and_si256
    BitOr bitor _mm256_or_si256
    Shl shl _mm256_sllv_epi64
    Shr shr _mm256_srlv_epi64
    Add add _mm256_add_epi64
    Sub sub _mm256_sub_epi64
}
