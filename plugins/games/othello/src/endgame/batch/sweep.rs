//! Growing the tree of first choices, ply by ply. Each step is one loop over a list.

use std::hint::select_unpredictable;

use othello_core::counters::{self, Event};
use othello_core::simd::{Simd, prefetch};
use othello_core::vectorize;

use super::{Batch, DEFENDER, PARENT, PROVER, UNTRIED};
use crate::endgame::cache::Cache;
use crate::endgame::ordering::Squares;
use crate::endgame::{Discs, NodeBudget, Solver, sorted};
use crate::kernels::wide::{Register, Runs, Wide};

pub(super) struct Sweep<'a, S, const SIZE: u8> {
    pub(super) simd: S,
    pub(super) batch: &'a mut Batch,
    pub(super) cache: &'a mut Cache,
    pub(super) budget: &'a mut NodeBudget,
    /// The result that the defender must not beat.
    pub(super) alpha: i32,
}

impl<S: Simd, const SIZE: u8> Sweep<'_, S, SIZE> {
    const AREA: i32 = Solver::<S, SIZE>::AREA;

    /// Grows the tree below the defender's `moves` in `discs`, unless it is too large. It returns the
    /// row at which the choices that are worth caching end.
    pub(super) fn run<R: Register>(&mut self, discs: Discs, moves: u64) -> Option<usize> {
        let batch = &mut *self.batch;
        let root = [discs.other, discs.own, batch.choices.len as u64, moves].map(Wide::one);
        (batch.defences.len, batch.replies.len) = (0, 0);
        batch.choices.push(root, 1);
        batch.replies.push(root, 1);

        let mut cached = 0;
        for empties in (1..Solver::<S, SIZE>::empty(discs).count_ones()).rev() {
            let first = self.batch.choices.len;
            self.play_replies::<R>()?;
            let visited = self.batch.choices.len - first + self.batch.defences.len;
            self.budget.visit_many(visited as u64, empties);
            if self.batch.choices.has_overflowed() || self.budget.is_spent() {
                return None;
            }
            if empties == 1 {
                self.play_last_moves::<R>(first);
                break;
            }
            self.stability_cutoffs::<R>(empties);
            self.find_replies::<R>();
            // Only this many choices are sure to fit the lists for one ply.
            if self.batch.choices.has_overflowed()
                || self.batch.choices.len - first > super::PLY / 2
            {
                return None;
            }
            if empties >= sorted::FEWEST {
                self.drop_known(first, empties);
                cached = self.batch.choices.len;
                self.choose::<R, true>(first);
            } else {
                self.choose::<R, false>(first);
            }
            self.pass_for_prover::<R>(empties);
        }
        let Batch { failures, transpositions, .. } = &self.batch;
        (!failures.has_overflowed() && !transpositions.has_overflowed()).then_some(cached)
    }

    /// The most squares that the defender may end with.
    #[inline(always)]
    fn most(&self) -> u64 {
        ((Self::AREA + self.alpha) >> 1) as u64
    }

    #[inline(always)]
    fn empty<R: Register>(prover: Wide<R>, defender: Wide<R>) -> Wide<R> {
        !(prover | defender) & Solver::<S, SIZE>::SQUARES
    }

    /// Plays all of the defender's moves. A position with more to play goes to the back of the list,
    /// which keeps every lane busy.
    fn play_replies<R: Register>(&mut self) -> Option<()> {
        vectorize!(self.simd, {
            let (Batch { replies, choices, .. }, mut row) = (&mut *self.batch, 0);
            while row < replies.len && !replies.has_overflowed() {
                let ([prover, defender, parent, moves], live) = replies.read::<R>(self.simd, row);
                row += live.count_ones() as usize;
                let square = moves.lowest();
                let moves = moves ^ square;
                replies.push([prover, defender, parent, moves], live & !moves.is_zero().bits());
                let flips = square.flips(defender, prover);
                choices.push([prover ^ flips, defender | flips | square, parent], live);
            }
            let fitted = !replies.has_overflowed();
            replies.len = 0;
            fitted.then_some(())
        })
    }

    /// The stability cut-off: drops the defences in which the prover's stable discs are enough.
    fn stability_cutoffs<R: Register>(&mut self, empties: u32) {
        vectorize!(self.simd, {
            let (most, fewest) =
                (self.most(), Solver::<S, SIZE>::fewest_to_count(self.alpha, empties));
            let Batch { defences, spare, .. } = &mut *self.batch;
            spare.len = 0;
            for row in (0..defences.len).step_by(R::LANES) {
                let ([prover, defender, parent], live) = defences.read::<R>(self.simd, row);
                let asked = live & !prover.splat(fewest as u64).exceeds(prover.count_ones()).bits();
                let hopeless = match asked {
                    0 => 0,
                    _ => defender.are_confined(Self::empty(prover, defender), most, asked),
                };
                spare.push([prover, defender, parent], live & !hopeless);
            }
        });
    }

    /// Lists the defender's moves. Where it must pass, the prover gets one more choice in this ply.
    fn find_replies<R: Register>(&mut self) {
        vectorize!(self.simd, {
            let Batch { spare, replies, choices, .. } = &mut *self.batch;
            for row in (0..spare.len).step_by(R::LANES) {
                let ([prover, defender, parent], live) = spare.read::<R>(self.simd, row);
                let moves = Runs::new(defender, prover).ends & Self::empty(prover, defender);
                let stuck = moves.is_zero().bits();
                replies.push([prover, defender, parent, moves], live & !stuck);
                choices.push([prover, defender, parent], live & stuck);
            }
        });
    }

    /// Drops the choices from `first` on that the cache knows to be won, or that occur twice.
    fn drop_known(&mut self, first: usize, empties: u32) {
        vectorize!(self.simd, {
            let (batch, mut kept) = (&mut *self.batch, first);
            let rows = first..batch.choices.len;
            let cache = &mut *self.cache;
            for row in rows.clone() {
                prefetch(cache.slot(batch.choice(row)));
            }
            for row in rows.clone() {
                let (discs, parent) = (batch.choice(row), batch.choices.cell(PARENT, row));
                let entry = cache.slot(discs);
                let earlier = entry.last_row as usize;
                let is_transposition =
                    (first <= earlier) & (earlier < kept) & batch.choice(earlier).is(discs);
                batch
                    .transpositions
                    .push([parent, earlier as u64].map(Wide::one), is_transposition.into());
                entry.last_row = select_unpredictable(is_transposition, earlier, kept) as u32;
                for (column, value) in
                    [(PROVER, discs.own), (DEFENDER, discs.other), (PARENT, parent)]
                {
                    batch.choices.cells(column, kept)[0] = value;
                }
                let is_won = entry.discs.is(discs) & (i32::from(entry.lower) > !self.alpha);
                kept += usize::from(!(is_transposition | is_won));
            }
            counters::add(Event::TableHit, empties, (rows.end - kept) as u64);
            batch.choices.len = kept;
        });
    }

    /// Plays the prover's first choice in the rows from `first` on, and sets aside those with no move.
    fn choose<R: Register, const IS_SORTED: bool>(&mut self, first: usize) {
        vectorize!(self.simd, {
            let Batch { choices, defences, spare, .. } = &mut *self.batch;
            (defences.len, spare.len) = (0, 0);
            for row in (first..choices.len).step_by(R::LANES) {
                let ([prover, defender, ..], live) = choices.read::<R>(self.simd, row);
                let (runs, empty) = (Runs::new(prover, defender), Self::empty(prover, defender));
                let (moves, squares) = (runs.ends & empty, Squares::<R, SIZE>::new(empty));
                let (square, flips) = if IS_SORTED {
                    squares.fastest([prover, defender], &runs, live)
                } else {
                    let square = squares.likeliest(moves);
                    (square, runs.flips(square))
                };
                (moves ^ square).store(choices.cells(UNTRIED, row));
                let this = Wide::load(self.simd, &[0, 1, 2, 3, 4, 5, 6, 7]) + row as u64;
                let stuck = moves.is_zero().bits();
                defences.push([prover | flips | square, defender ^ flips, this], live & !stuck);
                spare.push([prover, defender, this], live & stuck);
            }
        });
    }

    /// Gives the turn back to the defender where the prover has no move, or ends the game there.
    fn pass_for_prover<R: Register>(&mut self, empties: u32) {
        vectorize!(self.simd, {
            let Batch { spare, replies, failures, .. } = &mut *self.batch;
            for row in (0..spare.len).step_by(R::LANES) {
                let ([prover, defender, parent], live) = spare.read::<R>(self.simd, row);
                let moves = Runs::new(defender, prover).ends & Self::empty(prover, defender);
                let stuck = moves.is_zero().bits();
                replies.push([prover, defender, parent, moves], live & !stuck);
                let (own, other, empties) =
                    (defender.count_ones(), prover.count_ones(), u64::from(empties));
                let result =
                    own - other + (own.exceeds(other) & empties) - (other.exceeds(own) & empties);
                failures.push(
                    [parent],
                    live & stuck & result.exceeds(own.splat(self.alpha as u64)).bits(),
                );
            }
        });
    }

    /// Ends the games that have one empty square. Their choices start at `first`.
    fn play_last_moves<R: Register>(&mut self, first: usize) {
        vectorize!(self.simd, {
            let most = self.most();
            let Batch { choices, defences, failures, .. } = &mut *self.batch;
            for row in (first..choices.len).step_by(R::LANES) {
                let ([prover, defender, parent, _], live) = choices.read::<R>(self.simd, row);
                let lost = prover.splat(Self::AREA as u64) - Self::final_squares(prover, defender);
                failures.push([parent], live & lost.exceeds(lost.splat(most)).bits());
            }
            for row in (0..defences.len).step_by(R::LANES) {
                let ([prover, defender, parent], live) = defences.read::<R>(self.simd, row);
                let won = Self::final_squares(defender, prover);
                failures.push([parent], live & won.exceeds(won.splat(most)).bits());
            }
        });
    }

    /// The squares that the side to move ends with, when one is empty. If neither side can play
    /// there, it counts for the winner.
    #[inline(always)]
    fn final_squares<R: Register>(own: Wide<R>, other: Wide<R>) -> Wide<R> {
        let square = Self::empty(own, other);
        let (gained, lost) = (square.flips(own, other), square.flips(other, own));
        let is_ahead = own.count_ones().exceeds(own.splat(Self::AREA as u64 / 2 - 1));
        let after_pass = own ^ lost | square & lost.is_zero() & is_ahead;
        gained.is_zero().select(after_pass, own | gained | square).count_ones()
    }
}
