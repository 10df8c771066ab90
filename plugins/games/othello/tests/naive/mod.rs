//! Othello by the letter of its rules, one square at a time, to judge the bitboards by.

use othello_core::{Setup, Side};

#[derive(Clone, Copy)]
pub struct Naive {
    size: i8,
    cells: [Option<Side>; 64],
    side: Side,
}

impl Naive {
    pub fn new(size: u8, setup: &Setup) -> Self {
        let owner = |at| Side::BOTH.into_iter().find(|it| setup.pieces[it.index()] >> at & 1 == 1);
        Self { size: size as i8, cells: std::array::from_fn(owner), side: setup.side }
    }

    pub fn setup(&self) -> Setup {
        let [black, white] = Side::BOTH
            .map(|side| (0..64).filter(|&at| self.cells[at] == Some(side)).map(|at| 1 << at).sum());
        Setup::new(black, white, self.side)
    }

    fn square(&self, row: i8, column: i8) -> Option<u8> {
        let lines = 0..self.size;
        (lines.contains(&row) && lines.contains(&column)).then(|| (8 * row + column) as u8)
    }

    pub fn empty_squares(&self) -> impl Iterator<Item = u8> {
        let squares = (0..64).filter_map(|at| self.square(at / 8, at % 8));
        squares.filter(|&at| self.cells[usize::from(at)].is_none())
    }

    pub fn flips(&self, square: u8) -> u64 {
        let mut flips = 0;
        for (down, right) in [(-1, -1), (-1, 0), (-1, 1), (0, -1), (0, 1), (1, -1), (1, 0), (1, 1)]
        {
            let (mut row, mut column, mut run) = (square as i8 / 8, square as i8 % 8, 0);
            while let Some(at) = self.square(row + down, column + right) {
                match self.cells[usize::from(at)] {
                    Some(owner) if owner != self.side => run |= 1 << at,
                    owner => {
                        flips |= if owner.is_some() { run } else { 0 };
                        break;
                    }
                }
                (row, column) = (row + down, column + right);
            }
        }
        flips
    }

    fn legal(&self) -> Vec<u8> {
        self.empty_squares().filter(|&square| self.flips(square) != 0).collect()
    }

    /// Each move's square, or none for a pass, and the position after it.
    pub fn children(&self) -> Vec<(Option<u8>, Self)> {
        let (legal, passed) = (self.legal(), Self { side: !self.side, ..*self });
        if legal.is_empty() && !passed.legal().is_empty() {
            return vec![(None, passed)];
        }
        let play = |square: u8| {
            let (won, mut child) = (self.flips(square) | 1 << square, passed);
            (0..64)
                .filter(|at| won >> at & 1 == 1)
                .for_each(|at| child.cells[at] = Some(self.side));
            (Some(square), child)
        };
        legal.into_iter().map(play).collect()
    }

    pub fn result(&self) -> i32 {
        let count = |side| self.cells.iter().filter(|&&cell| cell == Some(side)).count() as i32;
        let (own, other, all) = (count(self.side), count(!self.side), i32::from(self.size).pow(2));
        match own.cmp(&other) {
            std::cmp::Ordering::Greater => all - 2 * other,
            std::cmp::Ordering::Equal => 0,
            std::cmp::Ordering::Less => 2 * own - all,
        }
    }
}
