/// The numbers by which `negascout` spends its effort in one game. They change how long a search
/// takes, and never an exact result. Depths are in plies, and a disc is a small advantage.
///
/// A game changes some of them in [`SearchHooks::TUNING`](crate::SearchHooks::TUNING):
///
/// ```
/// use othello_core::Tuning;
///
/// const TUNING: Tuning = {
///     let mut tuning = Tuning::DEFAULT;
///     tuning.ordering.reply = 0;
///     tuning
/// };
/// ```
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Tuning {
    /// The least depth at which a node looks for its children in the table (ETC).
    pub etc_depth: u8,
    /// The least depth at which threads divide a node's moves.
    pub sharing_depth: u8,
    /// In a solve, both start this many plies above the reach of the game's own solver.
    pub plies_above_solver: u32,
    /// How moves are ordered in an estimate.
    pub ordering: ValueOrdering,
    /// How they are ordered in a solve, on its best line or with an evaluator that counts points.
    pub solve_ordering: ValueOrdering,
    /// A move that falls this many discs short needs no exact place among the others.
    pub hopeless: i32,
    /// How they are ordered in the rest of a solve.
    pub proof_ordering: ProofOrdering,
    /// The history heuristic halves a side's counts once one of them exceeds this.
    pub history_ceiling: u16,
    /// Where lines may be skipped.
    pub probcut: ProbCutTuning,
    /// The mean lead in a random game, in discs. It sizes a disc for an evaluator that counts points.
    pub typical_lead: u32,
    /// The most moves left that go to the game's own solver, in a search that must end very soon.
    pub brief_reach: u32,
    /// A lead of this many discs sends a position to the game's own solver one ply sooner.
    pub lead_for_a_ply: i32,
    /// The nodes after which the solver hands such a position back.
    pub attempt_nodes: u64,
    /// How many plies short of the end the estimates before a solve stop, if only the solve matters.
    pub estimates_stop: u32,
    /// The same, if time or nodes may run out first.
    pub limited_estimates_stop: u32,
    /// The same, if ProbCut cannot shorten a solve. Such estimates also stop halfway to the end.
    pub unselective_estimates_stop: u32,
    /// The last moves of a game, which are solved at once and need next to no share of a clock.
    pub instant_moves: u32,
}

/// Ordering moves by their values, and by how few replies they leave.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct ValueOrdering {
    /// Up to this depth, the evaluator alone gives a move's value.
    pub static_depth: u8,
    /// Above it, a search does, one ply deeper for every so many more.
    pub plies_for_a_ply: u8,
    /// What each reply takes off the value, in sixteenths of a disc.
    pub reply: i32,
}

/// Ordering moves by the likely size of the proof that they are good enough.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct ProofOrdering {
    /// What each disc of lead leaves of a proof's size.
    pub shrinkage: f32,
    /// The lead at which the risk that a move fails doubles its cost.
    pub doubtful_lead: i32,
    /// What each further disc of lead leaves of that risk.
    pub risk_shrinkage: f32,
    /// The least depth at which a proof is sized by playing its first moves.
    pub look_depth: i32,
    /// It plays one more move for each side with every so many more plies.
    pub plies_for_a_look: i32,
    /// A lead of this many discs counts as a ply less.
    pub lead_for_a_ply: i32,
    /// A solve that ProbCut shortens counts as this many plies less.
    pub probable_plies: i32,
    /// If the best move falls this many discs short, all will be searched and none is looked into.
    pub hopeless: i32,
    /// Only moves that seem at most this many times as costly as the best are looked into.
    pub rivalry: f32,
    /// Further down, only so many of the prover's moves are.
    pub rivals: usize,
}

/// Multi-ProbCut. Each array has an item for each of five levels of confidence, from the lowest.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct ProbCutTuning {
    /// How far outside the window a shallow search must land, as a multiple of the option `caution`.
    pub margins: [f32; 5],
    /// In an estimate, the shallow search has two plies for every so many of the deep one. It is above 2.
    pub plies_for_two: u32,
    /// The same in a solve.
    pub solve_plies_for_two: u32,
    /// The fewest moves left with which a probable solve comes before the exact one, if only that matters.
    pub solves_from: [Option<u32>; 5],
    /// The same, if time or nodes may run out first.
    pub limited_solves_from: [Option<u32>; 5],
}

impl Tuning {
    /// The values that suit Othello.
    pub const DEFAULT: Self = Self {
        etc_depth: 6,
        sharing_depth: 5,
        plies_above_solver: 3,
        ordering: ValueOrdering { static_depth: 8, plies_for_a_ply: 3, reply: 8 },
        solve_ordering: ValueOrdering { static_depth: 19, plies_for_a_ply: 3, reply: 32 },
        hopeless: 10,
        proof_ordering: ProofOrdering {
            shrinkage: 0.946,
            doubtful_lead: 3,
            risk_shrinkage: 0.69,
            look_depth: 17,
            plies_for_a_look: 6,
            lead_for_a_ply: 8,
            probable_plies: 3,
            hopeless: 6,
            rivalry: 2.0,
            rivals: 2,
        },
        history_ceiling: 2000,
        probcut: ProbCutTuning {
            margins: [1.0, 1.6, 2.2, 2.9, 3.8],
            plies_for_two: 4,
            solve_plies_for_two: 6,
            solves_from: [None, Some(17), Some(25), Some(28), None],
            limited_solves_from: [Some(15), Some(15), Some(15), Some(15), Some(26)],
        },
        typical_lead: 12,
        brief_reach: 8,
        lead_for_a_ply: 10,
        attempt_nodes: 1 << 15,
        estimates_stop: 12,
        limited_estimates_stop: 6,
        unselective_estimates_stop: 8,
        instant_moves: 16,
    };
}
