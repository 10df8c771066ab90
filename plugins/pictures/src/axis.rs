//! The axes of every chart, here and in the arena's reports.

use crate::scene::{Anchor, Point, Shape};

/// The size of a chart's labels.
pub const LABEL_SIZE: f32 = 12.0;

/// A linear scale from values to one coordinate, with a tick at each multiple of `step`.
#[derive(Clone, Copy)]
pub struct Axis {
    pub low: f64,
    pub high: f64,
    pub step: f64,
    /// The coordinates of `low` and `high`.
    pub ends: [f32; 2],
}

impl Axis {
    /// An axis that spans the finite `values`, in percent. It has up to `count` steps, each 1, 2 or
    /// 5 times a power of ten, and no smaller than `least`.
    pub fn over(values: impl IntoIterator<Item = f64>, count: f64, least: f64) -> Self {
        let widen = |(low, high): (f64, f64), value: f64| (low.min(value), high.max(value));
        let finite = values.into_iter().filter(|value| value.is_finite());
        let (low, high) = finite.fold((f64::MAX, f64::MIN), widen);
        let (low, high) = if low < high { (low, high) } else { (low - 1.0, high + 1.0) };
        let rough = ((high - low) / count).max(least);
        let power = 10_f64.powi(rough.log10().floor() as i32);
        let steps = [1.0, 2.0, 5.0].map(|factor| factor * power);
        let step = steps.into_iter().find(|&step| step >= rough).unwrap_or(10.0 * power);
        Self { low, high, step, ends: [0.0, 100.0] }
    }

    /// The same, with `low` at the coordinate `from` and `high` at `to`.
    #[must_use]
    pub fn between(self, from: f32, to: f32) -> Self {
        Self { ends: [from, to], ..self }
    }

    /// The same, widened to end on ticks.
    #[must_use]
    pub fn rounded(self) -> Self {
        let Self { low, high, step, .. } = self;
        Self { low: (low / step).floor() * step, high: (high / step).ceil() * step, ..self }
    }

    /// The same, with a little room at both ends.
    #[must_use]
    pub fn padded(self) -> Self {
        let room = (self.high - self.low) / 20.0;
        Self { low: self.low - room, high: self.high + room, ..self }
    }

    /// The coordinate of `value`, or of the nearer end if it is out of range.
    pub fn at(self, value: f64) -> f32 {
        let (share, [from, to]) = ((value - self.low) / (self.high - self.low), self.ends);
        from + (to - from) * share.clamp(0.0, 1.0) as f32
    }

    pub fn ticks(self) -> impl Iterator<Item = f64> {
        let (first, last) = ((self.low / self.step).ceil(), (self.high / self.step).floor());
        (first as i64..=last as i64).map(move |multiple| multiple as f64 * self.step)
    }

    /// A tick's `value`, with as many decimals as the step has.
    pub fn label(self, value: f64) -> String {
        format!("{value:.*}", (-self.step.log10()).ceil().max(0.0) as usize)
    }

    /// For a vertical axis: the grid line of `value` across `x`, and its `label` to the left.
    pub fn grid_line(self, value: f64, label: &str, x: Self) -> [Shape; 2] {
        let (y, [left, right]) = (self.at(value), x.ends);
        let (corner, size) = ((left, y.round() - 0.5), (right - left, 1.0));
        [Shape::Rect { corner, size, rounding: 0.0 }, text(label, (left - 8.0, y), Anchor::End)]
    }

    /// For a horizontal axis: the labels of its ticks, at the height `y`.
    pub fn labels(self, y: f32) -> impl Iterator<Item = Shape> {
        self.ticks().map(move |it| text(&self.label(it), (self.at(it), y), Anchor::Middle))
    }
}

/// A label in a chart.
pub fn text(label: &str, at: Point, anchor: Anchor) -> Shape {
    Shape::text(label, at, LABEL_SIZE, anchor)
}
