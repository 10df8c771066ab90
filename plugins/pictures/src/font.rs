//! The built-in font, so that a picture is the same on every machine.

use std::sync::LazyLock;

use othello_core::text::printable;
use tiny_skia::{Path, PathBuilder, Transform};
use ttf_parser::{Face, GlyphId, OutlineBuilder};

use crate::scene::{Anchor, Point};

static FACE: LazyLock<Face<'static>> = LazyLock::new(|| {
    Face::parse(include_bytes!("../font/Inter-Medium.otf"), 0).expect("the built-in font is valid")
});

/// The glyph of `character`, or else a box, and its width in the font's units.
fn glyph(character: char) -> (GlyphId, f32) {
    let id = FACE.glyph_index(character).unwrap_or_default();
    (id, FACE.glyph_hor_advance(id).unwrap_or_default().into())
}

pub fn width(text: &str, size: f32) -> f32 {
    text.chars().map(|it| glyph(it).1).sum::<f32>() * size / f32::from(FACE.units_per_em())
}

/// A user's `text` on one line, cut short if it needs more than `room`.
pub fn fitted(text: &str, size: f32, room: f32) -> String {
    let mut text = printable(text, 200);
    if width(&text, size) > room {
        while width(&text, size) > room - width("…", size) && text.pop().is_some() {}
        text = format!("{}…", text.trim_end());
    }
    text
}

/// The outline of `text`, unless it is blank.
pub fn outline(text: &str, (x, y): Point, size: f32, anchor: Anchor) -> Option<Path> {
    let mut pen = Pen { path: PathBuilder::new(), x: 0.0 };
    for (id, advance) in text.chars().map(glyph) {
        FACE.outline_glyph(id, &mut pen);
        pen.x += advance;
    }
    let scale = size / f32::from(FACE.units_per_em());
    let left = match anchor {
        Anchor::Start => x,
        Anchor::Middle => x - pen.x * scale / 2.0,
        Anchor::End => x - pen.x * scale,
    };
    pen.path.finish()?.transform(Transform::from_row(scale, 0.0, 0.0, -scale, left, y))
}

struct Pen {
    path: PathBuilder,
    /// Where the present glyph begins.
    x: f32,
}

impl OutlineBuilder for Pen {
    fn move_to(&mut self, x: f32, y: f32) {
        self.path.move_to(self.x + x, y);
    }

    fn line_to(&mut self, x: f32, y: f32) {
        self.path.line_to(self.x + x, y);
    }

    fn quad_to(&mut self, x1: f32, y1: f32, x: f32, y: f32) {
        self.path.quad_to(self.x + x1, y1, self.x + x, y);
    }

    fn curve_to(&mut self, x1: f32, y1: f32, x2: f32, y2: f32, x: f32, y: f32) {
        self.path.cubic_to(self.x + x1, y1, self.x + x2, y2, self.x + x, y);
    }

    fn close(&mut self) {
        self.path.close();
    }
}
