//! Who is ahead after each move, with the mistakes.

use othello_core::Line;
use othello_pictures::{Anchor, Point, Shape, svg_element};

use super::TurningPoint;
use crate::lines::numbered_moves;
use crate::review::Review;

const SIZE: Point = (800.0, 230.0);
const LEFT: f32 = 78.0;
const MIDDLE: f32 = 110.0;
const REACH: f32 = 84.0;

/// A bar for each move: a black one up where Black is ahead, and a white one down where White is.
pub(super) fn svg(line: &Line, review: &Review, points: &[TurningPoint]) -> String {
    let pitch = (SIZE.0 - LEFT - 8.0) / numbered_moves(line).count().max(1) as f32;
    let x = |number: usize| LEFT + (number as f32 - 0.5) * pitch;
    let text = |text: &str, at, anchor| Shape::text(text, at, 12.0, anchor);
    let rule = |y| Shape::Line { points: vec![(LEFT, y), (SIZE.0 - 8.0, y)], width: 1.0 };
    let mut shapes = vec![(rule(MIDDLE), "#000")];
    for (side, y) in [("Black", MIDDLE - REACH), ("White", MIDDLE + REACH)] {
        let label = format!("{side} +{}", review.scale());
        shapes.extend([(rule(y), "#ddd"), (text(&label, (LEFT - 8.0, y), Anchor::End), "#555")]);
    }
    let step = 10 * numbered_moves(line).count().div_ceil(150).max(1);
    for (_, number) in numbered_moves(line).filter(|it| it.1 == 1 || it.1 % step == 0) {
        shapes.push((text(&number.to_string(), (x(number), SIZE.1 - 8.0), Anchor::Middle), "#555"));
    }
    shapes.push((text("Move", (LEFT - 8.0, SIZE.1 - 8.0), Anchor::End), "#555"));
    for (verdict, lead) in review.verdicts.iter().zip(review.leads()) {
        let (x, tip, half) =
            (x(verdict.number), MIDDLE - lead as f32 * REACH, (pitch * 0.38).min(9.0));
        let corners =
            vec![(x - half, MIDDLE), (x - half, tip), (x + half, tip), (x + half, MIDDLE)];
        shapes.push((Shape::Polygon(corners.clone()), if lead > 0.0 { "#111" } else { "#fff" }));
        shapes.push((Shape::Line { points: corners, width: 0.8 }, "#111"));
        if verdict.is_mistake() {
            let outward = if lead > 0.0 { -1.0 } else { 1.0 };
            let is_shown = points.iter().any(|it| it.verdict.ply == verdict.ply);
            let radius = if is_shown { 4.2 } else { 2.4 };
            let dot = Shape::Ellipse { centre: (x, tip + 7.0 * outward), radii: (radius, radius) };
            shapes.push((dot, "#c8321e"));
        }
    }
    let shapes: Vec<_> = shapes.iter().map(|(shape, color)| svg_element(shape, color)).collect();
    format!(
        "<svg role=\"img\" aria-label=\"Who is ahead after each move\" viewBox=\"0 0 {} {}\">\n{}\n</svg>\n\
         <p class=\"facts\">A dot marks a move that loses two discs or more. Each large dot has a diagram below.</p>",
        SIZE.0,
        SIZE.1,
        shapes.join("\n")
    )
}
