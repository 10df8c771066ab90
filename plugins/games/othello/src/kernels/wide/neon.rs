//! The registers of NEON, in pairs. Four lanes share the cost of a loop's tests and bookkeeping, and
//! ARM has registers enough.

use std::arch::aarch64::*;
use std::mem::transmute;

use othello_core::simd::Level;

use super::vector::{compressions, vector_instructions};
use super::{MOST_LANES, Register};

#[derive(Clone, Copy)]
pub(crate) struct QPair([uint64x2_t; 2]);

/// Evaluates an expression for each register of the named pairs.
macro_rules! each {
    ($($name:ident = $pair:expr),+ => $body:expr) => {
        QPair([{ $(let $name = $pair.0[0];)+ $body }, { $(let $name = $pair.0[1];)+ $body }])
    };
}

/// The bytes of the kept lanes.
static COMPRESSIONS: [[u8; 32]; 16] = compressions();

impl Register for QPair {
    const LEVEL: Level = Level::Neon;
    const LANES: usize = 4;

    #[inline(always)]
    unsafe fn load(lanes: &[u64; MOST_LANES]) -> Self {
        // SAFETY: the caller vouches for the level, and the array is wider than the pair.
        Self(unsafe { [vld1q_u64(lanes.as_ptr()), vld1q_u64(lanes[2..].as_ptr())] })
    }

    vector_instructions! {
        fn store(self, lanes: &mut [u64; MOST_LANES]) {
            vst1q_u64(lanes.as_mut_ptr(), self.0[0]);
            vst1q_u64(lanes[2..].as_mut_ptr(), self.0[1]);
        }
        fn splat(self, value: u64) -> Self { Self([vdupq_n_u64(value); 2]) }
        fn and(self, other: Self) -> Self { each!(a = self, b = other => vandq_u64(a, b)) }
        fn or(self, other: Self) -> Self { each!(a = self, b = other => vorrq_u64(a, b)) }
        fn xor(self, other: Self) -> Self { each!(a = self, b = other => veorq_u64(a, b)) }
        fn plus(self, other: Self) -> Self { each!(a = self, b = other => vaddq_u64(a, b)) }
        fn minus(self, other: Self) -> Self { each!(a = self, b = other => vsubq_u64(a, b)) }
        fn times(self, other: Self) -> Self {
            each!(a = self, b = other => vmull_u32(vmovn_u64(a), vmovn_u64(b)))
        }
        fn shift_up(self, bits: Self) -> Self {
            each!(a = self, b = bits => vshlq_u64(a, vreinterpretq_s64_u64(b)))
        }
        fn shift_down(self, bits: u32) -> Self {
            each!(a = self => vshlq_u64(a, vdupq_n_s64(-i64::from(bits))))
        }
        fn swap_bytes(self) -> Self {
            each!(a = self => vreinterpretq_u64_u8(vrev64q_u8(vreinterpretq_u8_u64(a))))
        }
        fn count_ones(self) -> Self {
            each!(a = self => vpaddlq_u32(vpaddlq_u16(vpaddlq_u8(vcntq_u8(vreinterpretq_u8_u64(a))))))
        }
        fn equals(self, other: Self) -> Self { each!(a = self, b = other => vceqq_u64(a, b)) }
        fn exceeds(self, other: Self) -> Self {
            each!(a = self, b = other => vcgtq_s64(vreinterpretq_s64_u64(a), vreinterpretq_s64_u64(b)))
        }
        fn bits(self) -> u8 {
            let tests = vcombine_u32(vmovn_u64(self.0[0]), vmovn_u64(self.0[1]));
            vaddvq_u32(vandq_u32(tests, vld1q_u32([1, 2, 4, 8].as_ptr()))) as u8
        }
        fn compress(self, kept: u8) -> Self {
            let bytes = transmute::<[uint64x2_t; 2], uint8x16x2_t>(self.0);
            let order = Self(transmute::<[u8; 32], [uint64x2_t; 2]>(COMPRESSIONS[usize::from(kept % 16)]));
            each!(it = order => vreinterpretq_u64_u8(vqtbl2q_u8(bytes, vreinterpretq_u8_u64(it))))
        }
    }
}
