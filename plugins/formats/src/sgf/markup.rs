//! The squares that labels, shapes and arrows are drawn on.

use othello_core::{Move, Record};

use super::moves::{cell, point};

/// Moves all that is drawn on the boards of `record` to the `image` of its column and row.
pub fn map_markup(record: &mut Record, image: impl Fn((u8, u8)) -> (u8, u8)) {
    let paths: Vec<Vec<Move>> = record.annotations().map(|(path, _)| path.to_vec()).collect();
    for path in paths {
        record.annotate(&path, |annotation| {
            for (name, value) in &mut annotation.markup {
                if let Some(mapped) = mapped(name, value, &image) {
                    *value = mapped;
                }
            }
        });
    }
}

fn mapped(name: &str, value: &str, image: impl Fn((u8, u8)) -> (u8, u8)) -> Option<String> {
    let (first, second) = value.split_once(':').map_or((value, None), |it| (it.0, Some(it.1)));
    let from = image(cell(first)?);
    match (name, second) {
        ("LB", Some(label)) => Some(format!("{}:{label}", point(from))),
        ("AR" | "LN", Some(to)) => Some(format!("{}:{}", point(from), point(image(cell(to)?)))),
        _ if !["TR", "CR", "SQ", "MA", "DD", "SL"].contains(&name) => None,
        (_, None) => Some(point(from)),
        // A rectangle is written from its top left corner.
        (_, Some(to)) => {
            let to = image(cell(to)?);
            let corners =
                [u8::min, u8::max].map(|pick| point((pick(from.0, to.0), pick(from.1, to.1))));
            Some(corners.join(":"))
        }
    }
}
