//! The colours.

use othello_core::Side;

use crate::scene::{Color, Point, Scene};

#[derive(Clone)]
pub struct Theme {
    pub paper: Color,
    pub ink: Color,
    pub faint_ink: Color,
    /// The border of the board, and the names of the squares.
    pub frame: Color,
    pub label: Color,
    pub felt: Color,
    pub grid: Color,
    pub shadow: Option<Color>,
    /// The cells of a chequered board that are played on, and the others.
    pub dark_cell: Color,
    pub light_cell: Color,
    /// The cells of its last move.
    pub trail: Color,
    /// Black's pieces, then White's.
    pub faces: [Color; 2],
    pub rims: [Color; 2],
    /// The colour of a mark on each side's pieces.
    pub marks: [Color; 2],
    /// Each side's line in a chart.
    pub series: [Color; 2],
    pub rule: Color,
    pub band: Color,
}

impl Theme {
    pub const COLOR: Self = Self {
        paper: Color(0xffffff),
        ink: Color(0x1b1f23),
        faint_ink: Color(0x6a737d),
        frame: Color(0x173f2d),
        label: Color(0xcfe5d8),
        felt: Color(0x2f8659),
        grid: Color(0x1f6241),
        shadow: Some(Color(0x1d5a3c)),
        dark_cell: Color(0x2f8659),
        light_cell: Color(0xeee7d0),
        trail: Color(0x6a983c),
        faces: [Color(0x1c1e21), Color(0xfbfaf5)],
        rims: [Color(0x060708), Color(0xbfc2b8)],
        marks: [Color(0xf4b63f), Color(0xd9542b)],
        series: [Color(0x1c1e21), Color(0x35a06a)],
        rule: Color(0xdfe3e6),
        band: Color(0xf3f5f1),
    };

    /// Black and grey on white.
    pub const PRINT: Self = Self {
        paper: Color(0xffffff),
        ink: Color(0x000000),
        faint_ink: Color(0x555555),
        frame: Color(0xffffff),
        label: Color(0x000000),
        felt: Color(0xffffff),
        grid: Color(0x000000),
        shadow: None,
        dark_cell: Color(0xd4d4d4),
        light_cell: Color(0xffffff),
        trail: Color(0xa8a8a8),
        faces: [Color(0x000000), Color(0xffffff)],
        rims: [Color(0x000000), Color(0x000000)],
        marks: [Color(0xffffff), Color(0x000000)],
        series: [Color(0x000000), Color(0x909090)],
        rule: Color(0xdddddd),
        band: Color(0xf2f2f2),
    };

    pub fn blank(&self, size: Point, title: String) -> Scene {
        Scene { size, paper: self.paper, title, shapes: Vec::new() }
    }

    /// The colour of writing on a piece of `side`.
    pub fn on(&self, side: Side) -> Color {
        self.faces[(!side).index()]
    }
}
