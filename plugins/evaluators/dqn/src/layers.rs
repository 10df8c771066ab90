//! The layers of the forward pass that plays.
//!
//! The compiler vectorises them across their outputs. Each output is summed in one fixed order, with
//! no fused multiply-add, so that every instruction set gives the same bits.

/// A layer's name and the shape of its weights. The last dimension is that of its outputs and biases.
pub struct Layer {
    pub name: &'static str,
    pub shape: &'static [usize],
}

/// The numbers of one layer.
pub struct Parameters<'a> {
    pub weight: &'a [f32],
    pub bias: &'a [f32],
}

/// What a layer norm adds to the variance.
pub const EPSILON: f32 = 1e-5;

/// The weights from one input to every output. No vector load of it straddles two cache lines.
#[derive(Clone, Copy)]
#[repr(align(64))]
struct Row<const N: usize>([f32; N]);

impl<const N: usize> Row<N> {
    fn new(values: &[f32]) -> Self {
        Self(values.try_into().expect("a layer has the shape that its network lists"))
    }
}

#[inline(always)]
fn add(sums: &mut [f32], factor: f32, weights: &[f32]) {
    for (sum, weight) in sums.iter_mut().zip(weights) {
        *sum += factor * weight;
    }
}

fn rows<const N: usize>(values: &[f32]) -> Vec<Row<N>> {
    values.chunks(N).map(Row::new).collect()
}

pub struct Dense<const IN: usize, const OUT: usize> {
    rows: Vec<Row<OUT>>,
    bias: Row<OUT>,
}

impl<const IN: usize, const OUT: usize> Dense<IN, OUT> {
    pub fn new(Parameters { weight, bias }: Parameters<'_>) -> Self {
        Self { rows: rows(weight), bias: Row::new(bias) }
    }

    #[inline(always)]
    pub fn apply(&self, inputs: &[f32]) -> [f32; OUT] {
        // Half of the inputs or more are zero, and their rows need not be fetched.
        let (mut active, mut count) = ([0; IN], 0);
        for (index, &input) in inputs.iter().enumerate() {
            active[count] = index;
            count += usize::from(input != 0.0);
        }
        let mut sums = self.bias.0;
        // The sums of one block fit in the registers.
        let block = OUT.min(64);
        for start in (0..OUT).step_by(block) {
            let mut part = [0.0; 64];
            for &index in &active[..count] {
                add(&mut part[..block], inputs[index], &self.rows[index].0[start..][..block]);
            }
            add(&mut sums[start..][..block], 1.0, &part[..block]);
        }
        sums
    }
}

/// Rows of pixels, each of some channels.
pub type Image<const SIDE: usize, const CHANNELS: usize> = [[[f32; CHANNELS]; SIDE]; SIDE];

/// A 3×3 convolution with no padding, followed by a ReLU.
pub struct Convolution<const IN: usize, const OUT: usize> {
    /// By the line and column in a patch, and then by channel.
    rows: Vec<Row<OUT>>,
    bias: Row<OUT>,
}

impl<const IN: usize, const OUT: usize> Convolution<IN, OUT> {
    pub fn new(Parameters { weight, bias }: Parameters<'_>) -> Self {
        Self { rows: rows(weight), bias: Row::new(bias) }
    }

    #[inline(always)]
    pub fn apply<const SIDE: usize, const INNER: usize>(
        &self,
        image: &Image<SIDE, IN>,
    ) -> Image<INNER, OUT> {
        const { assert!(INNER + 2 == SIDE && INNER.is_multiple_of(2)) };
        let mut result = [[[0.0; OUT]; INNER]; INNER];
        for (y, line) in result.iter_mut().enumerate() {
            // The sums of two pixels do not wait for each other.
            for (pair, pixels) in line.as_chunks_mut().0.iter_mut().enumerate() {
                let (mut left, mut right) = (self.bias.0, self.bias.0);
                for (inputs, rows) in image[y..].iter().zip(self.rows.chunks(3 * IN)) {
                    let inputs = inputs[2 * pair..].as_flattened();
                    for ((row, &a), &b) in rows.iter().zip(inputs).zip(&inputs[IN..]) {
                        add(&mut left, a, &row.0);
                        add(&mut right, b, &row.0);
                    }
                }
                *pixels = [relu(left), relu(right)];
            }
        }
        result
    }
}

pub struct LayerNorm<const N: usize> {
    gain: Row<N>,
    bias: Row<N>,
}

impl<const N: usize> LayerNorm<N> {
    pub fn new(Parameters { weight, bias }: Parameters<'_>) -> Self {
        Self { gain: Row::new(weight), bias: Row::new(bias) }
    }

    #[inline(always)]
    pub fn apply(&self, mut values: [f32; N]) -> [f32; N] {
        let centre = mean(&values, |value| value);
        let variance = mean(&values, |value| (value - centre) * (value - centre));
        let scale = 1.0 / (variance + EPSILON).sqrt();
        for ((value, gain), bias) in values.iter_mut().zip(&self.gain.0).zip(&self.bias.0) {
            *value = (*value - centre) * scale * gain + bias;
        }
        values
    }
}

#[inline(always)]
fn mean<const N: usize>(values: &[f32; N], term: impl Fn(f32) -> f32) -> f32 {
    const LANES: usize = 16;
    const { assert!(N.is_multiple_of(LANES)) };
    let mut sums = [0.0; LANES];
    for chunk in values.as_chunks::<LANES>().0 {
        for (sum, &value) in sums.iter_mut().zip(chunk) {
            *sum += term(value);
        }
    }
    sums.iter().sum::<f32>() / N as f32
}

#[inline(always)]
pub fn relu<const N: usize>(mut values: [f32; N]) -> [f32; N] {
    for value in &mut values {
        *value = if *value > 0.0 { *value } else { 0.0 };
    }
    values
}
