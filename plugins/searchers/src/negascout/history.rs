//! The history heuristic (Jonathan Schaeffer).

use othello_core::SearchHooks;

/// For each side and move, how often it has lately caused a cut-off.
pub(super) struct History([[u16; 256]; 2]);

impl History {
    pub(super) fn new() -> Self {
        Self([[0; 256]; 2])
    }

    #[inline(always)]
    pub(super) fn record_cutoff<B: SearchHooks>(&mut self, board: &B, mv: B::Move, depth: u8) {
        let counts = &mut self.0[board.side().index()];
        let count = &mut counts[usize::from(B::slot(mv))];
        *count += u16::from(depth);
        if *count > B::TUNING.history_ceiling {
            counts.iter_mut().for_each(|count| *count /= 2);
        }
    }

    /// The `moves`, with the one of the best history first and the others unsorted.
    #[inline(always)]
    pub(super) fn ranked<B: SearchHooks>(&self, board: &B, moves: B::Moves) -> Ranked<B> {
        let counts = &self.0[board.side().index()];
        let (mut first, mut most) = (None, -1);
        for mv in moves.clone() {
            let merit = i32::from(counts[usize::from(B::slot(mv))]) + board.promise(mv);
            first = std::hint::select_unpredictable(merit > most, Some(mv), first);
            most = most.max(merit);
        }
        Ranked { first, is_started: false, moves }
    }
}

/// One move, and then all the others.
pub(super) struct Ranked<B: SearchHooks> {
    first: Option<B::Move>,
    is_started: bool,
    moves: B::Moves,
}

impl<B: SearchHooks> Ranked<B> {
    #[inline(always)]
    pub(super) fn next(&mut self) -> Option<B::Move> {
        if !std::mem::replace(&mut self.is_started, true) {
            return self.first;
        }
        let mv = self.moves.next()?;
        if Some(mv) == self.first { self.moves.next() } else { Some(mv) }
    }
}
