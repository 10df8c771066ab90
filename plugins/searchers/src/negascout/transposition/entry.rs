//! What the table remembers of a position.

use othello_core::value::INFINITY;

/// How thoroughly a position is searched.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Draft {
    pub(crate) depth: u8,
    /// The selectivity level: ProbCut prunes the most at 0, and nothing at [`Draft::CERTAIN`].
    pub(crate) confidence: u8,
}

impl Draft {
    /// The confidence of a full-width search.
    pub(crate) const CERTAIN: u8 = 5;

    #[inline(always)]
    pub(crate) fn covers(self, other: Self) -> bool {
        self.depth >= other.depth && self.confidence >= other.confidence
    }
}

/// What a search found out about a position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Entry {
    pub(crate) lower: i32,
    pub(crate) upper: i32,
    pub(crate) draft: Draft,
    /// The hash move, as its slot.
    pub(crate) best: Option<u8>,
}

impl Entry {
    /// The entry of a search that found `value` with the window from `alpha` to `beta`.
    #[inline(always)]
    pub(crate) fn new(value: i32, alpha: i32, beta: i32, draft: Draft, best: Option<u8>) -> Self {
        let lower = if value > alpha { value } else { -INFINITY };
        let upper = if value < beta { value } else { INFINITY };
        Self { lower, upper, draft, best }
    }

    /// The value to return, if this entry cuts off a search to `draft` between `alpha` and `beta`.
    #[inline(always)]
    pub(crate) fn cutoff(&self, draft: Draft, alpha: i32, beta: i32) -> Option<i32> {
        let bound = if self.lower > alpha { self.lower } else { self.upper };
        let cuts_off = self.lower >= beta || self.upper <= alpha || self.lower == self.upper;
        (self.draft.covers(draft) && cuts_off).then_some(bound)
    }

    /// This entry with what an `older` one for the same position adds to it.
    #[inline(always)]
    pub(super) fn merged(self, older: Self) -> Self {
        let best = self.best.or(older.best);
        let (lower, upper) = (self.lower.max(older.lower), self.upper.min(older.upper));
        if older.draft > self.draft {
            Self { best: older.best.or(best), ..older }
        } else if older.draft == self.draft && lower <= upper {
            // Keep the move of an exact value: a move that only failed high need not be the best.
            let was_exact = older.lower == older.upper && self.lower != self.upper;
            Self { lower, upper, best: if was_exact { older.best } else { best }, ..self }
        } else {
            Self { best, ..self }
        }
    }

    #[inline(always)]
    pub(super) fn pack(self) -> u64 {
        u64::from(self.lower as u16)
            | u64::from(self.upper as u16) << 16
            | u64::from(self.draft.confidence) << 32
            | u64::from(self.draft.depth) << 40
            | self.best.map_or(0, |slot| 0x100 | u64::from(slot)) << 48
    }

    #[inline(always)]
    pub(super) fn unpack(data: u64) -> Self {
        Self {
            lower: (data as i16).into(),
            upper: ((data >> 16) as i16).into(),
            draft: Draft { confidence: (data >> 32) as u8, depth: (data >> 40) as u8 },
            best: (data >> 56 != 0).then_some((data >> 48) as u8),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_bound_leaves_the_move_of_an_exact_value() {
        let draft = Draft { depth: 9, confidence: 2 };
        let exact = Entry::new(7, 0, 9, draft, Some(1));
        assert_eq!(Entry::new(3, 0, 1, draft, Some(2)).merged(exact), exact);
    }
}
