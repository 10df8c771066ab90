//! The groups of squares that the evaluator looks at. Changing them changes the weights' format.

/// A group of squares, in one of its turns and mirror images. They all share their weights.
pub(crate) struct Shape {
    pub(crate) name: &'static str,
    /// Each square's name, and a space.
    squares: &'static [u8],
}

pub(crate) const SHAPES: [Shape; 15] = [
    Shape { name: "corner 3x3", squares: b"a1 b1 c1 a2 b2 c2 a3 b3 c3 " },
    Shape { name: "corner 2x5", squares: b"a1 b1 c1 d1 e1 a2 b2 c2 d2 e2 " },
    Shape { name: "corner triangle", squares: b"a1 b1 c1 d1 a2 b2 c2 a3 b3 a4 " },
    Shape { name: "corner wings", squares: b"a1 b1 c1 d1 e1 a2 b2 a3 a4 a5 " },
    Shape { name: "edge and X-squares", squares: b"a1 b1 c1 d1 e1 f1 g1 h1 b2 g2 " },
    Shape { name: "edge block", squares: b"a1 c1 d1 e1 f1 h1 c2 d2 e2 f2 " },
    Shape { name: "second line", squares: b"a2 b2 c2 d2 e2 f2 g2 h2 " },
    Shape { name: "third line", squares: b"a3 b3 c3 d3 e3 f3 g3 h3 " },
    Shape { name: "fourth line", squares: b"a4 b4 c4 d4 e4 f4 g4 h4 " },
    Shape { name: "long diagonal", squares: b"a1 b2 c3 d4 e5 f6 g7 h8 b1 a2 " },
    Shape { name: "diagonal of 7", squares: b"b1 c2 d3 e4 f5 g6 h7 " },
    Shape { name: "diagonal of 6", squares: b"c1 d2 e3 f4 g5 h6 " },
    Shape { name: "diagonal of 5", squares: b"d1 e2 f3 g4 h5 e1 f2 g3 h4 " },
    Shape { name: "inner 3x3", squares: b"b2 c2 d2 b3 c3 d3 b4 c4 d4 " },
    Shape { name: "inner block", squares: b"c2 d2 e2 f2 c3 d3 e3 f3 d4 e4 " },
];

pub(crate) const GROUP_COUNT: usize = 64;
const MOST_SQUARES: usize = 10;

impl Shape {
    pub(crate) const fn len(&self) -> usize {
        self.squares.len() / 3
    }

    /// The number of ways to fill it.
    pub(crate) const fn entries(&self) -> usize {
        3usize.pow(self.len() as u32)
    }

    /// Its squares in one of the eight symmetries, and their mask.
    pub(crate) const fn image(&self, symmetry: u8) -> ([u8; MOST_SQUARES], u64) {
        let (mut squares, mut mask, mut place) = ([0; MOST_SQUARES], 0, 0);
        while place < self.len() {
            let column = (self.squares[3 * place] - b'a') ^ (7 * (symmetry & 1));
            let row = (self.squares[3 * place + 1] - b'1') ^ (7 * (symmetry >> 1 & 1));
            squares[place] = if symmetry < 4 { 8 * row + column } else { 8 * column + row };
            mask |= 1 << squares[place];
            place += 1;
        }
        (squares, mask)
    }
}

/// A shape in one place on the board.
#[derive(Clone, Copy)]
pub(crate) struct Group {
    pub(crate) shape: usize,
    /// The first entry of its shape in a table of weights.
    pub(crate) offset: usize,
    /// The squares of its ternary digits, the least first.
    pub(crate) squares: [u8; MOST_SQUARES],
}

pub(crate) const GROUPS: [Group; GROUP_COUNT] = {
    let mut groups = [Group { shape: 0, offset: 0, squares: [0; MOST_SQUARES] }; GROUP_COUNT];
    let (mut count, mut shape, mut offset) = (0, 0, 0);
    while shape < SHAPES.len() {
        let mut symmetry = 0;
        while symmetry < 8 {
            let (squares, mask) = SHAPES[shape].image(symmetry);
            let mut first = 0;
            while SHAPES[shape].image(first).1 != mask {
                first += 1;
            }
            if first == symmetry {
                groups[count] = Group { shape, offset, squares };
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
