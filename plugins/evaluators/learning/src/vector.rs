//! Arithmetic on arrays of floats, which the compiler lays out as vectors. The order of every sum is
//! fixed, so any width of vector gives the same result.

use std::array::from_fn;

const LANES: usize = 16;

/// As [`array::map`], which is not inlined, and so would lose its caller's instruction set.
#[inline(always)]
pub fn mapped<T: Copy, const N: usize>(vector: &[T; N], change: impl Fn(T) -> f32) -> [f32; N] {
    let mut changed = [0.0; N];
    for lane in 0..N {
        changed[lane] = change(vector[lane]);
    }
    changed
}

/// Adds `factor` times `vector` to `sums`.
#[inline(always)]
pub fn add_scaled<const N: usize>(sums: &mut [f32; N], factor: f32, vector: &[f32; N]) {
    if N > 2 * LANES {
        for lane in 0..N {
            sums[lane] += factor * vector[lane];
        }
        return;
    }
    // A short loop is unrolled, and then vectorised only if it reads everything before it writes.
    let mut copy = *sums;
    for lane in 0..N {
        copy[lane] += factor * vector[lane];
    }
    *sums = copy;
}

/// The sum of the products.
#[inline(always)]
pub fn dot<const N: usize>(a: &[f32; N], b: &[f32; N]) -> f32 {
    const { assert!(N.is_multiple_of(LANES)) };
    let (a, b) = (a.as_chunks::<LANES>().0, b.as_chunks::<LANES>().0);
    let mut sums = a[0];
    for lane in 0..LANES {
        sums[lane] *= b[0][lane];
    }
    if N > LANES {
        for chunk in 1..N / LANES {
            for lane in 0..LANES {
                sums[lane] += a[chunk][lane] * b[chunk][lane];
            }
        }
        // Or the compiler would narrow the loop's vectors to those of the sums below.
        sums = std::hint::black_box(sums);
    }
    let eight: [f32; 8] = from_fn(|it| sums[it] + sums[it + 8]);
    let four: [f32; 4] = from_fn(|it| eight[it] + eight[it + 4]);
    (four[0] + four[2]) + (four[1] + four[3])
}
