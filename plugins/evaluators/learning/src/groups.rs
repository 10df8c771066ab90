//! Groups of squares, whose contents are read as numbers with a digit for each square.
//!
//! All 64 numbers of a position are made at once, as lanes of a vector that the compiler lays out.

/// The groups that an evaluator looks at.
pub const GROUP_COUNT: usize = 64;

/// The most squares in a group.
pub const MOST_SQUARES: usize = 10;

/// A group of squares, in one of its turns and mirror images. They all share their weights.
pub struct Shape {
    /// What it is called.
    pub name: &'static str,
    /// The states of a square that it tells apart.
    pub states: u16,
    /// Each square's name, and a space.
    pub squares: &'static [u8],
}

/// Where one of the eight symmetries takes `square`.
pub const fn transformed(square: u8, symmetry: u8) -> u8 {
    let (column, row) =
        ((square % 8) ^ (7 * (symmetry & 1)), (square / 8) ^ (7 * (symmetry >> 1 & 1)));
    if symmetry < 4 { 8 * row + column } else { 8 * column + row }
}

impl Shape {
    /// The number of its squares.
    pub const fn size(&self) -> usize {
        self.squares.len() / 3
    }

    /// The number of ways to fill it.
    pub const fn entries(&self) -> usize {
        (self.states as usize).pow(self.size() as u32)
    }

    /// Its squares in one of the eight symmetries, the least digit's first, and their mask.
    pub const fn image(&self, symmetry: u8) -> ([u8; MOST_SQUARES], u64) {
        let (mut squares, mut mask, mut place) = ([0; MOST_SQUARES], 0, 0);
        while place < self.size() {
            let (column, row) =
                (self.squares[3 * place] - b'a', self.squares[3 * place + 1] - b'1');
            squares[place] = transformed(8 * row + column, symmetry);
            mask |= 1 << squares[place];
            place += 1;
        }
        (squares, mask)
    }

    /// The first symmetry that lays it on its own squares, or 0 if only the identity does.
    pub const fn mirror(&self) -> u8 {
        let mut symmetry = 1;
        while symmetry < 8 && self.image(symmetry).1 != self.image(0).1 {
            symmetry += 1;
        }
        symmetry % 8
    }

    /// What each of its numbers becomes when it is turned by `symmetry`, which must lay it on its
    /// own squares, and each state becomes the one that `states` gives. State 0 must stay.
    pub fn renumbered(&self, symmetry: u8, states: &[u32]) -> Vec<u32> {
        let (squares, mut numbers) = (self.image(0).0, vec![0]);
        for image in &self.image(symmetry).0[..self.size()] {
            let place = squares.iter().position(|it| it == image).expect("it lies on its squares");
            let (lower, worth) = (numbers.len(), u32::from(self.states).pow(place as u32));
            for state in &states[1..] {
                numbers.extend_from_within(..lower);
                let start = numbers.len() - lower;
                numbers[start..].iter_mut().for_each(|number| *number += state * worth);
            }
        }
        numbers
    }
}

/// A number for each group.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(align(64))]
pub struct Lanes(pub [u16; GROUP_COUNT]);

impl Lanes {
    /// Zero in every lane.
    pub const ZERO: Self = Self([0; GROUP_COUNT]);

    /// Each lane combined with that of `other`.
    #[inline(always)]
    #[must_use]
    pub fn zip(mut self, other: &Self, combine: impl Fn(u16, u16) -> u16) -> Self {
        for (lane, &other) in self.0.iter_mut().zip(&other.0) {
            *lane = combine(*lane, other);
        }
        self
    }
}

/// For every set of squares in each row, the sum of their place values in each group. Eight
/// look-ups give those of any mask, with no loop whose length the CPU would have to guess.
pub struct Places(Box<[[Lanes; 256]; 8]>);

impl Places {
    /// The table for these `groups`: each a shape and the symmetry that puts it in its place.
    pub fn new(groups: [(&Shape, u8); GROUP_COUNT]) -> Self {
        let mut rows = vec![[Lanes::ZERO; 256]; 8];
        for (lane, (shape, symmetry)) in groups.into_iter().enumerate() {
            for (&square, place) in shape.image(symmetry).0[..shape.size()].iter().zip(0..) {
                for set in (0..256).filter(|set| set >> (square % 8) & 1 != 0) {
                    rows[usize::from(square / 8)][set].0[lane] += shape.states.pow(place);
                }
            }
        }
        Self(rows.try_into().unwrap_or_else(|_| unreachable!("there are eight rows")))
    }

    /// The place values of the squares in `mask`.
    #[inline(always)]
    pub fn of(&self, mask: u64) -> Lanes {
        let mut sum = Lanes::ZERO;
        for (row, set) in self.0.iter().zip(mask.to_le_bytes()) {
            sum = sum.zip(&row[usize::from(set)], u16::wrapping_add);
        }
        sum
    }

    /// The same for a `mask` of one square or none.
    #[inline(always)]
    pub fn of_one(&self, mask: u64) -> &Lanes {
        let row = mask.trailing_zeros() / 8 % 8;
        &self.0[row as usize][usize::from((mask >> (8 * row)) as u8)]
    }
}
