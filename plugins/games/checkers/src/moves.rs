//! Move generation. Steps and single jumps are found for all pieces at once and stay bit sets.
//! Only a position with a multiple jump, which is rare, needs a search and a list.

use std::fmt;

use crate::Checkers;
use crate::geometry::Direction;

/// A step, or a whole sequence of jumps.
///
/// Its code holds the first square in bits 0-4, the last in bits 5-9 and the captured pieces in
/// bits 32-63. Between them lies the direction of each jump, since two routes that capture the
/// same pieces are two moves.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Move(pub(crate) u64);

impl Move {
    /// No piece can reach more than nine others, so two bits for each jump fit below bit 32.
    const ROUTE_SHIFT: u32 = 10;

    /// The move that has not yet left `square`.
    const fn starting_on(square: u32) -> Self {
        Self((square | square << 5) as u64)
    }

    const fn ending_on(self, landing: u32) -> Self {
        Self(self.0 & !(31 << 5) | (landing.trailing_zeros() as u64 & 31) << 5)
    }

    const fn then_jump(self, direction: Direction) -> Self {
        let victim = direction.step(1 << self.to());
        let turn = (direction as u64) << (Self::ROUTE_SHIFT + 2 * self.captured().count_ones());
        Self(self.0 | turn | (victim as u64) << 32).ending_on(direction.step(victim))
    }

    /// The square that the piece leaves, from 0 to 31.
    #[inline(always)]
    pub const fn from(self) -> u8 {
        self.0 as u8 & 31
    }

    /// The square on which it ends.
    #[inline(always)]
    pub const fn to(self) -> u8 {
        (self.0 >> 5) as u8 & 31
    }

    /// The pieces that it captures.
    #[inline(always)]
    pub const fn captured(self) -> u32 {
        (self.0 >> 32) as u32
    }

    /// The first square, and every one that the piece lands on.
    pub(crate) fn path(self) -> Vec<u8> {
        let mut path = vec![self.from()];
        let mut so_far = Self::starting_on(self.from().into());
        for jump in 1..self.captured().count_ones() {
            let direction = self.0 >> (Self::ROUTE_SHIFT + 2 * (jump - 1)) & 3;
            so_far = so_far.then_jump(Direction::ALL[direction as usize]);
            path.push(so_far.to());
        }
        path.push(self.to());
        path
    }

    /// Writes `squares` of this move's path as players do.
    pub(crate) fn text_of(self, squares: &[u8]) -> String {
        let numbers: Vec<String> = squares.iter().map(|square| (square + 1).to_string()).collect();
        numbers.join(if self.captured() == 0 { "-" } else { "x" })
    }
}

impl fmt::Debug for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.text_of(&self.path()))
    }
}

/// Every step, then every single jump, at `32 * direction + square`.
static SIMPLE_MOVES: [[Move; 128]; 2] = {
    let mut moves = [[Move(0); 128]; 2];
    let mut index = 0;
    while index < 128 {
        let (direction, square) = (Direction::ALL[index / 32], index as u32 % 32);
        let start = Move::starting_on(square);
        moves[0][index] = start.ending_on(direction.step(1 << square));
        moves[1][index] = start.then_jump(direction);
        index += 1;
    }
    moves
};

/// The legal moves of a position, in the order of their squares.
#[derive(Clone, Debug, Default)]
pub struct Moves {
    /// A set of places in one half of [`SIMPLE_MOVES`].
    simple: u128,
    are_jumps: bool,
    /// All the moves instead, last first, if one of them is a multiple jump.
    listed: Vec<Move>,
}

impl Iterator for Moves {
    type Item = Move;

    #[inline(always)]
    fn next(&mut self) -> Option<Move> {
        if self.simple == 0 {
            return self.listed.pop();
        }
        // The lowest square that has a move in any direction, then the first of its directions.
        let halves = self.simple as u64 | (self.simple >> 64) as u64;
        let square = (halves as u32 | (halves >> 32) as u32).trailing_zeros();
        let index = (self.simple & pack([1 << square; 4])).trailing_zeros() as usize;
        self.simple ^= 1 << index;
        Some(SIMPLE_MOVES[usize::from(self.are_jumps)][index])
    }

    #[inline(always)]
    fn size_hint(&self) -> (usize, Option<usize>) {
        (self.len(), Some(self.len()))
    }
}

impl ExactSizeIterator for Moves {
    #[inline(always)]
    fn len(&self) -> usize {
        self.simple.count_ones() as usize + self.listed.len()
    }
}

/// A mask for each direction.
#[inline(always)]
fn each_way(mask: impl Fn(Direction) -> u32) -> [u32; 4] {
    let [a, b, c, d] = Direction::ALL;
    [mask(a), mask(b), mask(c), mask(d)]
}

#[inline(always)]
fn union([a, b, c, d]: [u32; 4]) -> u32 {
    a | b | c | d
}

#[inline(always)]
fn pack([a, b, c, d]: [u32; 4]) -> u128 {
    u128::from(a) | u128::from(b) << 32 | u128::from(c) << 64 | u128::from(d) << 96
}

impl Checkers {
    /// Those of the mover's `pieces` that may go in `direction`, if `kings` are crowned.
    #[inline(always)]
    fn able(&self, direction: Direction, pieces: u32, kings: u32) -> u32 {
        if direction.is_forward(self.side) { pieces } else { pieces & kings }
    }

    /// For each direction, those of the mover's `pieces` that can jump that way.
    #[inline(always)]
    fn jumpers(&self, pieces: u32, kings: u32) -> [u32; 4] {
        each_way(
            #[inline(always)]
            |way| {
                self.able(way, pieces, kings) & way.before(way.before(self.empty()) & self.opponent)
            },
        )
    }

    #[inline(always)]
    pub(crate) fn must_capture(&self) -> bool {
        union(self.jumpers(self.mover, self.kings)) != 0
    }

    #[inline(always)]
    pub(crate) fn generate(&self) -> Moves {
        let jumpers = self.jumpers(self.mover, self.kings);
        if union(jumpers) != 0 {
            return self.captures(jumpers);
        }
        // A set-up in which the other side has no piece is already won.
        let empty = if self.opponent == 0 { 0 } else { self.empty() };
        let steppers = each_way(
            #[inline(always)]
            |way| self.able(way, self.mover, self.kings) & way.before(empty),
        );
        Moves { simple: pack(steppers), ..Moves::default() }
    }

    #[inline]
    fn captures(&self, jumpers: [u32; 4]) -> Moves {
        let landings = |pieces: u32| {
            union(each_way(
                #[inline(always)]
                |way| way.step(way.step(jumpers[way as usize] & pieces)),
            ))
        };
        // A king's own square still counts as occupied, so jumping straight back is not
        // mistaken for a second jump.
        if union(self.jumpers(landings(self.mover), landings(self.kings))) == 0 {
            return Moves { simple: pack(jumpers), are_jumps: true, listed: Vec::new() };
        }
        let mut listed = Vec::with_capacity(4);
        let mut pieces = union(jumpers);
        while pieces != 0 {
            self.list_jumps(Move::starting_on(pieces.trailing_zeros()), &mut listed);
            pieces &= pieces - 1;
        }
        listed.reverse();
        Moves { listed, ..Moves::default() }
    }

    /// Adds every way to finish `so_far`. A man on the far row has no jump, so crowning ends a move.
    fn list_jumps(&self, so_far: Move, moves: &mut Vec<Move>) {
        let (origin, here) = (1 << so_far.from(), 1 << so_far.to());
        let (victims, empty) = (self.opponent & !so_far.captured(), self.empty() | origin);
        let count = moves.len();
        for way in Direction::ALL {
            let is_able = self.able(way, origin, self.kings) != 0;
            if is_able && way.step(way.step(here) & victims) & empty != 0 {
                self.list_jumps(so_far.then_jump(way), moves);
            }
        }
        if moves.len() == count {
            moves.push(so_far);
        }
    }
}
