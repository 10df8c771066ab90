//! The groups of squares that the evaluator looks at. Changing them changes the weights' format.

use othello_learning::groups::{GROUP_COUNT, Shape};

pub(crate) const SHAPES: [Shape; 15] = [
    Shape { name: "corner 3x3", states: 3, squares: b"a1 b1 c1 a2 b2 c2 a3 b3 c3 " },
    Shape { name: "corner 2x5", states: 3, squares: b"a1 b1 c1 d1 e1 a2 b2 c2 d2 e2 " },
    Shape { name: "corner triangle", states: 3, squares: b"a1 b1 c1 d1 a2 b2 c2 a3 b3 a4 " },
    Shape { name: "corner wings", states: 3, squares: b"a1 b1 c1 d1 e1 a2 b2 a3 a4 a5 " },
    Shape { name: "edge and X-squares", states: 3, squares: b"a1 b1 c1 d1 e1 f1 g1 h1 b2 g2 " },
    Shape { name: "edge block", states: 3, squares: b"a1 c1 d1 e1 f1 h1 c2 d2 e2 f2 " },
    Shape { name: "second line", states: 3, squares: b"a2 b2 c2 d2 e2 f2 g2 h2 " },
    Shape { name: "third line", states: 3, squares: b"a3 b3 c3 d3 e3 f3 g3 h3 " },
    Shape { name: "fourth line", states: 3, squares: b"a4 b4 c4 d4 e4 f4 g4 h4 " },
    Shape { name: "long diagonal", states: 3, squares: b"a1 b2 c3 d4 e5 f6 g7 h8 b1 a2 " },
    Shape { name: "diagonal of 7", states: 3, squares: b"b1 c2 d3 e4 f5 g6 h7 " },
    Shape { name: "diagonal of 6", states: 3, squares: b"c1 d2 e3 f4 g5 h6 " },
    Shape { name: "diagonal of 5", states: 3, squares: b"d1 e2 f3 g4 h5 e1 f2 g3 h4 " },
    Shape { name: "inner 3x3", states: 3, squares: b"b2 c2 d2 b3 c3 d3 b4 c4 d4 " },
    Shape { name: "inner block", states: 3, squares: b"c2 d2 e2 f2 c3 d3 e3 f3 d4 e4 " },
];

/// A shape in one place on the board.
#[derive(Clone, Copy)]
pub(crate) struct Group {
    pub(crate) shape: usize,
    /// The first entry of its shape in a table of weights.
    pub(crate) offset: usize,
    /// The symmetry that puts the shape there.
    pub(crate) symmetry: u8,
}

pub(crate) const GROUPS: [Group; GROUP_COUNT] = {
    let mut groups = [Group { shape: 0, offset: 0, symmetry: 0 }; GROUP_COUNT];
    let (mut count, mut shape, mut offset) = (0, 0, 0);
    while shape < SHAPES.len() {
        let mut symmetry = 0;
        while symmetry < 8 {
            let mask = SHAPES[shape].image(symmetry).1;
            let mut first = 0;
            while SHAPES[shape].image(first).1 != mask {
                first += 1;
            }
            if first == symmetry {
                groups[count] = Group { shape, offset, symmetry };
                count += 1;
            }
            symmetry += 1;
        }
        offset += SHAPES[shape].entries();
        shape += 1;
    }
    assert!(count == GROUP_COUNT);
    groups
};

/// The entries of all shapes.
pub(crate) const SHAPE_ENTRIES: usize =
    GROUPS[GROUP_COUNT - 1].offset + SHAPES[SHAPES.len() - 1].entries();
