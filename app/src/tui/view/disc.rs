//! Round shapes from block characters.
//!
//! Each character is sampled at 8×8 points and becomes the block that differs in the fewest.
//! Blocks come in eighths, and either colour can be the ink, so edges are far finer than a cell.

use ratatui::layout::Rect;
use ratatui::style::{Color, Style};

use super::canvas::Canvas;
use super::layout::Scale;

/// An ellipse in the middle of a square.
pub struct Stamp {
    /// For each character, row by row: a block, and whether the shape is its background.
    blocks: Vec<(char, bool)>,
}

impl Stamp {
    /// `size` is the height as a share of the square's, and `breadth` the width as a share of that.
    pub fn new(scale: Scale, size: f32, breadth: f32) -> Self {
        let (width, height) = (f32::from(scale.width()), f32::from(scale.height));
        // In columns, of which two make a row.
        let radius = size * height;
        let sample = |column: u16, row: u16| {
            mask(|x, y| {
                let across = f32::from(column) + (f32::from(x) + 0.5) / 8.0 - width / 2.0;
                let down = 2.0 * (f32::from(row) + (f32::from(y) + 0.5) / 8.0) - height;
                (across / breadth).hypot(down) <= radius
            })
        };
        let cells = (0..scale.height).flat_map(|row| (0..scale.width()).map(move |it| (it, row)));
        Self { blocks: cells.map(|(column, row)| nearest(sample(column, row))).collect() }
    }

    pub fn print(&self, canvas: &mut Canvas<'_>, square: Rect, ink: Color, ground: Color) {
        for (at, &(block, is_inverse)) in square.positions().zip(&self.blocks) {
            let (fg, bg) = if is_inverse { (ground, ink) } else { (ink, ground) };
            if (block, is_inverse) != (' ', false) {
                canvas.put(at.x, at.y, block, Style::new().fg(fg).bg(bg));
            }
        }
    }
}

fn mask(covers: impl Fn(u8, u8) -> bool) -> u64 {
    (0..64).filter(|&bit| covers(bit % 8, bit / 8)).fold(0, |mask, bit| mask | 1 << bit)
}

fn nearest(shape: u64) -> (char, bool) {
    const EACH_ROW: u64 = 0x0101_0101_0101_0101;
    const LOWER: u64 = !0 << 32;
    const LEFT: u64 = 0x0f * EACH_ROW;
    let lower = "▁▂▃▄▅▆▇".chars().zip(1..).map(|(block, rows)| (block, !0 << (64 - 8 * rows)));
    let left = "▏▎▍▌▋▊▉".chars().zip(1..).map(|(block, n)| (block, ((1 << n) - 1) * EACH_ROW));
    let quarters =
        [('▖', LOWER & LEFT), ('▗', LOWER & !LEFT), ('▘', !LOWER & LEFT), ('▝', !LOWER & !LEFT)];
    let blocks = [(' ', 0)].into_iter().chain(lower).chain(left).chain(quarters);
    let both_ways = blocks.flat_map(|(block, ink)| [(block, false, ink), (block, true, !ink)]);
    let best = both_ways.min_by_key(|&(.., ink)| (ink ^ shape).count_ones());
    best.map_or((' ', false), |(block, is_inverse, _)| (block, is_inverse))
}
