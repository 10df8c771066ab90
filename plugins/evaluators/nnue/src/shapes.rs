//! The groups of squares that the network reads. Changing them changes the weights' format.

use othello_learning::groups::{GROUP_COUNT, Shape, transformed};

/// A square is empty, black or white.
pub(crate) const PLAIN: u16 = 3;

/// A square is a legal move for neither side, for Black, for White or for both; or it is black or
/// white. Legal moves depend on distant squares, so they tell the network more than a larger group would.
pub(crate) const WITH_MOVES: u16 = 6;

/// Each shape is symmetric, so four placements of it feed all eight accumulators. The shapes that
/// encode moves come last, so that the others are fetched while the moves are being generated.
pub(crate) const SHAPES: [Shape; GROUP_COUNT / 4] = [
    Shape { name: "corner 3x3", states: PLAIN, squares: b"a1 b1 c1 a2 b2 c2 a3 b3 c3 " },
    Shape { name: "corner triangle", states: PLAIN, squares: b"a1 b1 c1 d1 a2 b2 c2 a3 b3 a4 " },
    Shape { name: "edge and X-squares", states: PLAIN, squares: b"a1 b1 c1 d1 e1 f1 g1 h1 b2 g2 " },
    Shape { name: "edge block", states: PLAIN, squares: b"a1 c1 d1 e1 f1 h1 c2 d2 e2 f2 " },
    Shape { name: "second line", states: PLAIN, squares: b"a2 b2 c2 d2 e2 f2 g2 h2 " },
    Shape { name: "third line", states: PLAIN, squares: b"a3 b3 c3 d3 e3 f3 g3 h3 " },
    Shape { name: "fourth line", states: PLAIN, squares: b"a4 b4 c4 d4 e4 f4 g4 h4 " },
    Shape { name: "long diagonal", states: PLAIN, squares: b"a1 b2 c3 d4 e5 f6 g7 h8 " },
    Shape { name: "diagonal of 7", states: PLAIN, squares: b"b1 c2 d3 e4 f5 g6 h7 " },
    Shape { name: "diagonal of 6", states: PLAIN, squares: b"c1 d2 e3 f4 g5 h6 " },
    Shape { name: "short diagonals", states: PLAIN, squares: b"d1 c2 b3 a4 e1 d2 c3 b4 a5 " },
    Shape { name: "moves by a corner", states: WITH_MOVES, squares: b"a1 b1 c1 a2 b2 a3 " },
    Shape { name: "moves mid-edge", states: WITH_MOVES, squares: b"c1 d1 e1 f1 d2 e2 " },
    Shape { name: "inner corner moves", states: WITH_MOVES, squares: b"b2 c2 d2 b3 c3 b4 " },
    Shape { name: "inner edge moves", states: WITH_MOVES, squares: b"c2 d2 e2 f2 d3 e3 " },
    Shape { name: "moves on an edge", states: WITH_MOVES, squares: b"b1 c1 d1 e1 f1 g1 " },
];

/// A shape in one place on the board.
#[derive(Clone, Copy)]
pub(crate) struct Group {
    pub(crate) shape: usize,
    /// The first entry of its shape.
    pub(crate) offset: usize,
    /// The symmetry that puts the shape there, and the one that puts its mirror image there.
    pub(crate) symmetries: [usize; 2],
}

pub(crate) const GROUPS: [Group; GROUP_COUNT] = {
    // No two symmetries take this square to the same place.
    const B1: u8 = 1;
    let mut groups = [Group { shape: 0, offset: 0, symmetries: [0; 2] }; GROUP_COUNT];
    let (mut count, mut shape, mut offset) = (0, 0, 0);
    while shape < SHAPES.len() {
        let (mirrored, mut pair) = (transformed(B1, SHAPES[shape].mirror()), 0);
        while pair < 64 {
            let (first, second) = (pair / 8, pair % 8);
            if first < second && transformed(mirrored, first) == transformed(B1, second) {
                groups[count] =
                    Group { shape, offset, symmetries: [first as usize, second as usize] };
                count += 1;
            }
            pair += 1;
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

/// Repeats the `body` for each group's index. Its offset is then a constant, and each accumulator
/// stays in its register.
macro_rules! for_each_group {
    (|$index:ident| $body:block) => { for_each_group!($index $body 0 1 2 3 4 5 6 7) };
    ($index:ident $body:block $($eight:literal)*) => {
        $(for_each_group!($index $body $eight: 0 1 2 3 4 5 6 7);)*
    };
    ($index:ident $body:block $eight:literal: $($one:literal)*) => {
        $({
            const $index: usize = 8 * $eight + $one;
            $body
        })*
    };
}
pub(crate) use for_each_group;
