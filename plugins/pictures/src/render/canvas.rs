//! Scenes as pixels.

use othello_core::{Error, Result};
use tiny_skia::{
    FillRule, IntRect, LineCap, LineJoin, Paint, Path, PathBuilder, Pixmap, Rect, Stroke, Transform,
};

use crate::font;
use crate::scene::{Color, Point, Scene, Shape};

pub fn png(scene: &Scene, width: u32) -> Result<Vec<u8>> {
    let patch = Canvas::default().show(scene, width).pop();
    let patch = patch.ok_or_else(|| Error::new("the picture has no size"))?;
    patch.pixels.encode_png().map_err(|cause| Error::new(cause.to_string()))
}

/// A part of a picture.
pub struct Patch {
    pub area: IntRect,
    pub pixels: Pixmap,
}

/// Shows scenes of one size in turn. It paints only where a scene differs from the one before,
/// which is what makes an animation quick.
#[derive(Default)]
pub struct Canvas {
    shown: Vec<Figure>,
}

/// A shape with its outline in pixels.
struct Figure {
    source: (Shape, Color),
    path: Path,
    area: IntRect,
}

impl Canvas {
    /// The parts that change. For the first scene, that is the whole picture in one.
    pub fn show(&mut self, scene: &Scene, width: u32) -> Vec<Patch> {
        let (scale, (width, height)) = (width as f32 / scene.size.0, scene.pixels(width));
        let Some(whole) = IntRect::from_xywh(0, 0, width, height) else { return Vec::new() };
        let mut old = std::mem::take(&mut self.shown);
        let mut changed = if old.is_empty() { vec![whole] } else { Vec::new() };
        for source in &scene.shapes {
            if let Some(index) = old.iter().position(|figure| figure.source == *source) {
                self.shown.push(old.remove(index));
            } else if let Some(figure) = Figure::new(source, scale) {
                merge(&mut changed, figure.area);
                self.shown.push(figure);
            }
        }
        old.iter().for_each(|figure| merge(&mut changed, figure.area));
        changed.iter().filter_map(|area| self.paint(area.intersect(&whole)?, scene.paper)).collect()
    }

    fn paint(&self, area: IntRect, paper: Color) -> Option<Patch> {
        let solid = |color: Color| {
            let [red, green, blue] = color.rgb();
            tiny_skia::Color::from_rgba8(red, green, blue, u8::MAX)
        };
        let mut pixels = Pixmap::new(area.width(), area.height())?;
        pixels.fill(solid(paper));
        let shift = Transform::from_translate(-area.x() as f32, -area.y() as f32);
        for figure in self.shown.iter().filter(|figure| figure.area.intersect(&area).is_some()) {
            let mut paint = Paint::default();
            paint.set_color(solid(figure.source.1));
            pixels.fill_path(&figure.path, &paint, FillRule::Winding, shift, None);
        }
        Some(Patch { area, pixels })
    }
}

/// Adds `area` to `areas`, joined with all that it overlaps.
fn merge(areas: &mut Vec<IntRect>, mut area: IntRect) {
    while let Some(index) = areas.iter().position(|other| other.intersect(&area).is_some()) {
        area = union(area, areas.swap_remove(index));
    }
    areas.push(area);
}

pub fn union(a: IntRect, b: IntRect) -> IntRect {
    let (left, top) = (a.left().min(b.left()), a.top().min(b.top()));
    IntRect::from_ltrb(left, top, a.right().max(b.right()), a.bottom().max(b.bottom())).unwrap_or(a)
}

impl Figure {
    /// A shape that covers nothing has no figure.
    fn new(source: &(Shape, Color), scale: f32) -> Option<Self> {
        let path = outline(&source.0, scale)?.transform(Transform::from_scale(scale, scale))?;
        Some(Self { source: source.clone(), area: path.bounds().round_out()?, path })
    }
}

fn outline(shape: &Shape, scale: f32) -> Option<Path> {
    let through = |points: &[Point]| {
        let (mut path, (&(x, y), rest)) = (PathBuilder::new(), points.split_first()?);
        path.move_to(x, y);
        rest.iter().for_each(|&(x, y)| path.line_to(x, y));
        path.finish()
    };
    match *shape {
        Shape::Rect { corner: (x, y), size: (width, height), rounding } => {
            rounded(Rect::from_xywh(x, y, width, height)?, rounding)
        }
        Shape::Ellipse { centre: (x, y), radii: (rx, ry) } => {
            PathBuilder::from_oval(Rect::from_ltrb(x - rx, y - ry, x + rx, y + ry)?)
        }
        Shape::Polygon(ref points) => through(points),
        Shape::Line { ref points, width } => {
            let (line_cap, line_join) = (LineCap::Round, LineJoin::Round);
            through(points)?
                .stroke(&Stroke { width, line_cap, line_join, ..Stroke::default() }, scale)
        }
        Shape::Text { ref text, baseline, size, anchor } => {
            font::outline(text, baseline, size, anchor)
        }
    }
}

fn rounded(rect: Rect, radius: f32) -> Option<Path> {
    if radius == 0.0 {
        return Some(PathBuilder::from_rect(rect));
    }
    let (left, top, right, bottom) = (rect.left(), rect.top(), rect.right(), rect.bottom());
    let mut path = PathBuilder::new();
    path.move_to(left, top + radius);
    path.quad_to(left, top, left + radius, top);
    path.line_to(right - radius, top);
    path.quad_to(right, top, right, top + radius);
    path.line_to(right, bottom - radius);
    path.quad_to(right, bottom, right - radius, bottom);
    path.line_to(left + radius, bottom);
    path.quad_to(left, bottom, left, bottom - radius);
    path.close();
    path.finish()
}
