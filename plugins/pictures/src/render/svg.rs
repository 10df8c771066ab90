//! SVG. Text stays text, so that it can be edited and can be in any script.

use crate::scene::{Anchor, Color, Point, Scene, Shape};

pub fn svg(scene: &Scene, width: u32) -> String {
    let ((width, height), (right, bottom)) = (scene.pixels(width), scene.size);
    let element = |shape: &Shape, color: Color| svg_element(shape, &format!("#{:06x}", color.0));
    let mut lines = vec![
        format!(
            r#"<svg xmlns="http://www.w3.org/2000/svg" role="img" width="{width}" height="{height}" viewBox="0 0 {right} {bottom}" font-family="Inter, Helvetica, Arial, sans-serif" font-weight="500" stroke-linecap="round" stroke-linejoin="round">"#
        ),
        format!("<title>{}</title>", escaped(&scene.title)),
        element(&Shape::Rect { corner: (0.0, 0.0), size: scene.size, rounding: 0.0 }, scene.paper),
    ];
    lines.extend(scene.shapes.iter().map(|(shape, color)| element(shape, *color)));
    lines.join("\n") + "\n</svg>\n"
}

/// `shape` in a `color` of CSS.
pub fn svg_element(shape: &Shape, color: &str) -> String {
    let list = |points: &[Point]| {
        points.iter().map(|(x, y)| format!("{x:.2},{y:.2}")).collect::<Vec<_>>().join(" ")
    };
    match shape {
        Shape::Rect { corner: (x, y), size: (width, height), rounding } => format!(
            r#"<rect x="{x:.2}" y="{y:.2}" width="{width:.2}" height="{height:.2}" rx="{rounding}" fill="{color}"/>"#
        ),
        Shape::Ellipse { centre: (x, y), radii: (rx, ry) } => {
            format!(
                r#"<ellipse cx="{x:.2}" cy="{y:.2}" rx="{rx:.2}" ry="{ry:.2}" fill="{color}"/>"#
            )
        }
        Shape::Polygon(points) => format!(r#"<polygon points="{}" fill="{color}"/>"#, list(points)),
        Shape::Line { points, width } => format!(
            r#"<polyline points="{}" fill="none" stroke="{color}" stroke-width="{width:.2}"/>"#,
            list(points)
        ),
        Shape::Text { text, baseline: (x, y), size, anchor } => {
            let anchor = match anchor {
                Anchor::Start => "start",
                Anchor::Middle => "middle",
                Anchor::End => "end",
            };
            format!(
                r#"<text x="{x:.2}" y="{y:.2}" font-size="{size:.1}" text-anchor="{anchor}" fill="{color}">{}</text>"#,
                escaped(text)
            )
        }
    }
}

/// `text`, which has no control characters, as XML allows it.
fn escaped(text: &str) -> String {
    othello_core::text::no_markup(&text.replace(['\u{fffe}', '\u{ffff}'], "\u{fffd}"))
}
