//! What every format can draw. Lengths are in a scene's own units, from its top left.

/// The height of the built-in font's capitals, as a share of the text's size.
const CAPITAL_HEIGHT: f32 = 0.727;

pub type Point = (f32, f32);

/// Red, green and blue, as `0xrrggbb`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Color(pub u32);

impl Color {
    pub fn rgb(self) -> [u8; 3] {
        let [_, rgb @ ..] = self.0.to_be_bytes();
        rgb
    }
}

/// Which part of a text is placed at its coordinates.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Anchor {
    Start,
    Middle,
    End,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Shape {
    Rect { corner: Point, size: Point, rounding: f32 },
    Ellipse { centre: Point, radii: Point },
    Polygon(Vec<Point>),
    Line { points: Vec<Point>, width: f32 },
    Text { text: String, baseline: Point, size: f32, anchor: Anchor },
}

impl Shape {
    /// `text`, with the middle of its capitals at the height of the point.
    pub fn text(text: &str, (x, y): Point, size: f32, anchor: Anchor) -> Self {
        let baseline = (x, y + size * CAPITAL_HEIGHT / 2.0);
        Self::Text { text: text.to_owned(), baseline, size, anchor }
    }
}

/// Shapes on a background, in drawing order.
#[derive(Clone, Debug)]
pub struct Scene {
    pub size: Point,
    pub paper: Color,
    /// The picture's alt text.
    pub title: String,
    pub shapes: Vec<(Shape, Color)>,
}

/// One scene of an animation.
pub struct Frame {
    pub scene: Scene,
    pub centiseconds: u16,
}

impl Scene {
    pub fn rect(&mut self, corner: Point, size: Point, rounding: f32, color: Color) {
        self.shapes.push((Shape::Rect { corner, size, rounding }, color));
    }

    pub fn ellipse(&mut self, centre: Point, radii: Point, color: Color) {
        self.shapes.push((Shape::Ellipse { centre, radii }, color));
    }

    pub fn circle(&mut self, centre: Point, radius: f32, color: Color) {
        self.ellipse(centre, (radius, radius), color);
    }

    pub fn polygon(&mut self, points: impl IntoIterator<Item = Point>, color: Color) {
        self.shapes.push((Shape::Polygon(points.into_iter().collect()), color));
    }

    pub fn line(&mut self, points: impl IntoIterator<Item = Point>, width: f32, color: Color) {
        self.shapes.push((Shape::Line { points: points.into_iter().collect(), width }, color));
    }

    pub fn text(&mut self, text: &str, at: Point, size: f32, anchor: Anchor, color: Color) {
        self.shapes.push((Shape::text(text, at, size, anchor), color));
    }

    /// The size in pixels of a picture that is `width` wide.
    pub fn pixels(&self, width: u32) -> (u32, u32) {
        (width, (self.size.1 * width as f32 / self.size.0).round() as u32)
    }
}
