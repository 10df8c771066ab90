//! GIF, with one palette. Each frame holds only the pixels that change.

use std::cmp::Reverse;
use std::collections::HashMap;

use gif::{DisposalMethod, Encoder, EncodingError, Repeat};
use othello_core::{Error, Result};
use tiny_skia::Pixmap;

use super::canvas::{Canvas, union};
use crate::scene::Frame;

type Rgb = [u8; 3];

/// The index of a pixel that stays as it is.
const UNCHANGED: u8 = u8::MAX;

pub fn gif(frames: &[Frame], width: u32) -> Result<Vec<u8>> {
    encode(frames, width).map_err(|cause| Error::new(format!("cannot make the GIF: {cause}")))
}

fn encode(frames: &[Frame], width: u32) -> Result<Vec<u8>, EncodingError> {
    let (_, height) = frames[0].scene.pixels(width);
    let mut palette = Palette::of(frames, width);
    let mut table = palette.colors.concat();
    table.resize(3 * 256, 0);
    let mut encoder = Encoder::new(Vec::new(), width as u16, height as u16, &table)?;
    encoder.set_repeat(Repeat::Infinite)?;

    let (mut canvas, mut screen) = (Canvas::default(), vec![UNCHANGED; (width * height) as usize]);
    for Frame { scene, centiseconds } in frames {
        let patches = canvas.show(scene, width);
        let area = patches.iter().map(|patch| patch.area).reduce(union);
        let (left, top, columns, rows) =
            area.map_or((0, 0, 1, 1), |it| (it.x() as u32, it.y() as u32, it.width(), it.height()));
        let mut buffer = vec![UNCHANGED; (columns * rows) as usize];
        for patch in patches {
            let (xs, ys) =
                (patch.area.x()..patch.area.right(), patch.area.y()..patch.area.bottom());
            let places = ys.flat_map(|y| xs.clone().map(move |x| (x as u32, y as u32)));
            for ((x, y), color) in places.zip(colors(&patch.pixels)) {
                let index = palette.index(color);
                if std::mem::replace(&mut screen[(y * width + x) as usize], index) != index {
                    buffer[((y - top) * columns + x - left) as usize] = index;
                }
            }
        }
        encoder.write_frame(&gif::Frame {
            delay: *centiseconds,
            dispose: DisposalMethod::Keep,
            transparent: Some(UNCHANGED),
            left: left as u16,
            top: top as u16,
            width: columns as u16,
            height: rows as u16,
            buffer: buffer.into(),
            ..gif::Frame::default()
        })?;
    }
    encoder.into_inner()
}

fn colors(pixels: &Pixmap) -> impl Iterator<Item = Rgb> {
    pixels.pixels().iter().map(|pixel| [pixel.red(), pixel.green(), pixel.blue()])
}

struct Palette {
    colors: Vec<Rgb>,
    nearest: HashMap<Rgb, u8>,
    /// The last look-up, cached since most pixels have the colour of the one before.
    last: (Rgb, u8),
}

impl Palette {
    /// The colours of the shapes, then the commonest blends at their edges in a few frames.
    fn of(frames: &[Frame], width: u32) -> Self {
        const LEAST_DISTANCE: u32 = 50;
        let mut chosen = vec![frames[0].scene.paper.rgb()];
        for (_, color) in frames.iter().flat_map(|frame| &frame.scene.shapes) {
            if !chosen.contains(&color.rgb()) {
                chosen.push(color.rgb());
            }
        }
        let mut counts = HashMap::<Rgb, u32>::new();
        for sample in [frames.len() / 2, frames.len() - 1] {
            for patch in Canvas::default().show(&frames[sample].scene, width) {
                let pixels: Vec<Rgb> = colors(&patch.pixels).collect();
                pixels.chunk_by(Rgb::eq).for_each(|run| *counts.entry(run[0]).or_default() += 1);
            }
        }
        let mut blends: Vec<_> = counts.into_iter().collect();
        blends.sort_by_key(|&(color, count)| (Reverse(count), color));
        for (blend, _) in blends {
            if chosen.iter().all(|&color| distance(color, blend) >= LEAST_DISTANCE) {
                chosen.push(blend);
            }
        }
        chosen.truncate(UNCHANGED.into());
        Self { last: (chosen[0], 0), colors: chosen, nearest: HashMap::new() }
    }

    fn index(&mut self, color: Rgb) -> u8 {
        if color != self.last.0 {
            let search = || {
                let indices = 0..self.colors.len();
                indices.min_by_key(|&index| distance(self.colors[index], color)).unwrap_or(0) as u8
            };
            self.last = (color, *self.nearest.entry(color).or_insert_with(search));
        }
        self.last.1
    }
}

/// The square of the distance.
fn distance(a: Rgb, b: Rgb) -> u32 {
    a.into_iter().zip(b).map(|(a, b)| u32::from(a.abs_diff(b)).pow(2)).sum()
}
