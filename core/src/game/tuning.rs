/// The search parameters of `negascout` for one game. They change how long a search takes, and never
/// an exact result. Depths are in plies. In a game without discs, a disc is any small advantage.
/// A *solve* is a search that reaches the end of the game; any other is a *midgame search*.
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
    /// The least depth for the enhanced transposition cut-off (ETC).
    pub etc_depth: u8,
    /// The least depth at which threads divide a node's moves (ABDADA).
    pub sharing_depth: u8,
    /// In a solve, ETC and ABDADA start this many plies above the endgame solver's reach.
    pub plies_above_solver: u32,
    /// Move ordering in a midgame search.
    pub ordering: ValueOrdering,
    /// The same at ProbCut's lowest confidence, where a search costs little more than ordering would.
    pub pruned_ordering: ValueOrdering,
    /// Move ordering in a solve: at PV nodes, or everywhere if the evaluator counts points.
    pub solve_ordering: ValueOrdering,
    /// The searches that order moves stop at a bound for a move this many discs below alpha.
    pub hopeless: i32,
    /// Move ordering at the null-window nodes of a solve.
    pub proof_ordering: ProofOrdering,
    /// The history heuristic halves a side's counts once one of them exceeds this.
    pub history_ceiling: u16,
    /// Multi-ProbCut.
    pub probcut: ProbCutTuning,
    /// Late move reductions.
    pub reductions: ReductionTuning,
    /// The mean lead in a random game, in discs. It converts an evaluator's own points to discs.
    pub typical_lead: u32,
    /// The cap on the endgame solver's reach, in a search that must end very soon.
    pub brief_reach: u32,
    /// A lead of this many discs sends a position to the endgame solver one ply sooner.
    pub lead_for_a_ply: i32,
    /// The nodes after which the solver hands such a position back.
    pub attempt_nodes: u64,
    /// Midgame iterations before a solve stop this many plies short of the end, if only depth limits it.
    pub estimates_stop: u32,
    /// The same, if time or nodes may run out first.
    pub limited_estimates_stop: u32,
    /// The same, if ProbCut cannot shorten a solve. They then also stop halfway to the end.
    pub unselective_estimates_stop: u32,
    /// Time management on a game clock.
    pub time: TimeTuning,
}

/// Ordering moves by their values, and by how few replies they leave.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct ValueOrdering {
    /// Up to this depth, the evaluator alone gives a move's value.
    pub static_depth: u8,
    /// Above it, a shallow search does. It gains a ply for each this many plies of depth.
    pub plies_for_a_ply: u8,
    /// What each reply takes off the value, in sixteenths of a disc.
    pub reply: i32,
}

/// Ordering moves by the likely size of the proof that they are good enough.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct ProofOrdering {
    /// Each disc of lead multiplies a proof's size by this.
    pub shrinkage: f32,
    /// The lead at which the risk that a move fails doubles its cost.
    pub doubtful_lead: i32,
    /// Each further disc of lead multiplies that risk by this.
    pub risk_shrinkage: f32,
    /// The least depth at which a proof is sized by a look-ahead.
    pub look_depth: i32,
    /// The look-ahead gains a move for each side for each this many plies of depth.
    pub plies_for_a_look: i32,
    /// A lead of this many discs counts as a ply less.
    pub lead_for_a_ply: i32,
    /// A solve that ProbCut shortens counts as this many plies less.
    pub probable_plies: i32,
    /// There is no look-ahead if the first move is this many discs below alpha: all will be searched.
    pub hopeless: i32,
    /// Only moves that seem at most this many times as costly as the first get a look-ahead.
    pub rivalry: f32,
    /// Within the look-ahead, at most this many of the mover's answers are followed.
    pub rivals: usize,
}

/// Multi-ProbCut. Each array has an item for each of five levels of confidence, from the lowest.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct ProbCutTuning {
    /// How far outside the window a shallow search must land, as a multiple of the option `caution`.
    pub margins: [f32; 5],
    /// The static evaluation alone makes a cut-off from this many times as far outside.
    pub static_factor: f32,
    /// The same in the last two plies, where no shallow search would be cheaper than the real one.
    pub last_static_factor: f32,
    /// In a midgame search, the shallow search gets two plies for each this many of the deep one.
    /// It must be above 2.
    pub plies_for_two: u32,
    /// The same in a solve.
    pub solve_plies_for_two: u32,
    /// The fewest moves left at which a selective solve precedes the exact one, if only depth limits it.
    pub solves_from: [Option<u32>; 5],
    /// The same, if time or nodes may run out first.
    pub limited_solves_from: [Option<u32>; 5],
}

/// Which moves are first searched two plies less deep, at ProbCut's lowest confidence.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct ReductionTuning {
    /// The least depth of their node. It must be above 2.
    pub depth: u8,
    /// So many first moves are spared. It must be at least 2.
    pub spared_moves: usize,
    /// So are those that seem at most this many discs below alpha.
    pub deficit: i32,
}

/// How a clock is shared among the moves, in a game that has a bound on its length.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct TimeTuning {
    /// So many last moves are solved in a millisecond. Those that can be solved get no share.
    pub instant_moves: u32,
    /// Each further move multiplies the time of a solve by this.
    pub growth: f32,
    /// With so many moves left or fewer, a move gets its whole share.
    pub critical_moves: u32,
    /// Each move before that takes this much off the share, down to a half.
    pub haste: f32,
}

impl Tuning {
    /// The values that suit Othello.
    pub const DEFAULT: Self = Self {
        etc_depth: 6,
        sharing_depth: 5,
        plies_above_solver: 3,
        ordering: ValueOrdering { static_depth: 8, plies_for_a_ply: 3, reply: 8 },
        pruned_ordering: ValueOrdering { static_depth: 18, plies_for_a_ply: 3, reply: 8 },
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
            static_factor: 2.4,
            last_static_factor: 1.7,
            plies_for_two: 4,
            solve_plies_for_two: 6,
            solves_from: [None, Some(17), Some(25), Some(28), None],
            limited_solves_from: [Some(15), Some(15), Some(15), Some(15), Some(26)],
        },
        reductions: ReductionTuning { depth: 4, spared_moves: 2, deficit: 2 },
        typical_lead: 12,
        brief_reach: 8,
        lead_for_a_ply: 10,
        attempt_nodes: 1 << 15,
        estimates_stop: 12,
        limited_estimates_stop: 6,
        unselective_estimates_stop: 8,
        time: TimeTuning { instant_moves: 16, growth: 2.16, critical_moves: 30, haste: 0.01 },
    };
}
