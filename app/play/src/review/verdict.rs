//! What a review finds.

use othello_core::{Line, Move, Report, Score, ScoreKind, Side};

/// The least loss that is a mistake, in discs. It is the least that an exact result can change by.
pub(crate) const MISTAKE: f64 = 2.0;

/// The least estimated loss that may turn out to be a mistake on a deeper search.
const SUSPECT: f64 = 1.0;

/// The verdict on one move. Scores are the mover's.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Verdict {
    /// The move's place in its line, from 0, with passes.
    pub ply: usize,
    /// The move's number, from 1, without passes.
    pub number: usize,
    /// Who moved.
    pub side: Side,
    /// The move that was played.
    pub played: Move,
    /// The played move itself, unless another is better.
    pub best: Move,
    /// The replies expected after the best move.
    pub continuation: Vec<Move>,
    /// The score of the best move.
    pub best_score: Score,
    /// The score of the played move.
    pub played_score: Score,
    /// How much better the best move is, in the unit of its score. It is never negative.
    pub loss: f64,
    /// The less certain of the two scores' kinds.
    pub kind: ScoreKind,
    /// In a verdict from the book, the lesser of the two scores' depths.
    pub depth: Option<u32>,
    /// In such a verdict, the opening that the best move leads to.
    pub opening: Option<String>,
}

impl Verdict {
    /// The verdict on the move `played` after `line`, which has a `score` of this `kind`.
    pub(super) fn new(
        line: &Line,
        number: usize,
        best: &Report<Move>,
        played: Move,
        score: Score,
        kind: ScoreKind,
    ) -> Self {
        let kind = match (best.kind, kind) {
            (ScoreKind::Exact, other) | (other, ScoreKind::Exact) => other,
            (ScoreKind::Probable, other) | (other, _) => other,
        };
        // An evaluator's points cannot be set against the discs of a finished game.
        let is_comparable = best.score.unit_name() == score.unit_name();
        let difference = if is_comparable { best.score.number() - score.number() } else { 0.0 };
        let loss = if difference > 0.0 { (difference * 100.0).round() / 100.0 } else { 0.0 };
        let is_best = loss == 0.0 && is_comparable;
        let (mv, best_score) = if is_best { (played, score) } else { (best.best, best.score) };
        Self {
            ply: line.moves().len(),
            number,
            side: line.position().side(),
            played,
            best: mv,
            continuation: if mv == best.best { best.continuation.clone() } else { Vec::new() },
            best_score,
            played_score: score,
            loss,
            kind,
            depth: None,
            opening: None,
        }
    }

    /// Whether the move lost at least two discs.
    pub fn is_mistake(&self) -> bool {
        self.discs_lost().is_some_and(|loss| loss >= MISTAKE)
    }

    /// Whether the move may be a mistake, but that is not yet proved.
    pub(super) fn is_suspect(&self) -> bool {
        self.kind != ScoreKind::Exact && self.discs_lost().is_some_and(|loss| loss >= SUSPECT)
    }

    /// The best move, then its continuation.
    pub fn pv(&self) -> Vec<Move> {
        [&[self.best], &self.continuation[..]].concat()
    }

    /// Black's score after the move.
    pub fn for_black(&self) -> Score {
        for_black(self.side, self.played_score)
    }

    pub(crate) fn discs_lost(&self) -> Option<f64> {
        matches!(self.best_score, Score::Discs(_)).then_some(self.loss)
    }
}

/// The verdicts on a game's moves, in the order of play.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Review {
    /// One for each move but the passes, and the opening moves that were imposed, as in XOT.
    pub verdicts: Vec<Verdict>,
}

/// How one side played.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Totals {
    /// How many moves it made, passes aside.
    pub moves: usize,
    /// How many of those lost nothing.
    pub best_moves: usize,
    /// How many lost two discs or more.
    pub mistakes: usize,
    /// The discs lost. Moves that are scored in another unit add nothing.
    pub loss: f64,
}

impl Review {
    /// Puts `verdict` in its place, and in that of any earlier one on the same move.
    pub(crate) fn add(&mut self, verdict: Verdict) {
        match self.verdicts.binary_search_by_key(&verdict.ply, |it| it.ply) {
            Ok(index) => self.verdicts[index] = verdict,
            Err(index) => self.verdicts.insert(index, verdict),
        }
    }

    /// The review without the first `imposed` moves.
    pub(crate) fn after(&self, imposed: usize) -> Self {
        Self { verdicts: self.verdicts.iter().filter(|it| it.number > imposed).cloned().collect() }
    }

    pub(super) fn has(&self, ply: usize) -> bool {
        self.verdicts.binary_search_by_key(&ply, |verdict| verdict.ply).is_ok()
    }

    /// The lead that fills a graph of the game, unless it is a win rate or a forced result.
    #[doc(hidden)]
    pub fn scale(&self) -> f64 {
        self.scale_of(|score| matches!(score, Score::Points(_) | Score::Discs(_)))
    }

    /// Black's lead after each move, from -1 to 1. Each unit has a scale of its own, since an
    /// engine that counts points still gives the last moves in discs.
    #[doc(hidden)]
    pub fn leads(&self) -> Vec<f64> {
        let points = self.scale_of(|score| matches!(score, Score::Points(_)));
        let discs = self.scale_of(|score| matches!(score, Score::Discs(_)));
        let lead = |score: Score| match score {
            Score::Points(_) => score.number() / points,
            Score::Discs(_) => score.number() / discs,
            Score::WinRate(rate) => 2.0 * rate - 1.0,
            _ => score.number().clamp(-1.0, 1.0),
        };
        self.verdicts.iter().map(Verdict::for_black).map(lead).collect()
    }

    fn scale_of(&self, counts: fn(&Score) -> bool) -> f64 {
        let sizes = self.verdicts.iter().map(Verdict::for_black).filter(counts);
        sizes.map(|score| score.number().abs()).fold(8.0, f64::max).ceil()
    }

    /// Whether any move is scored in discs. If none is, the totals of mistakes and loss say nothing.
    pub fn counts_discs(&self) -> bool {
        self.verdicts.iter().any(|verdict| verdict.discs_lost().is_some())
    }

    /// How `side` played.
    pub fn totals(&self, side: Side) -> Totals {
        let own = || self.verdicts.iter().filter(|verdict| verdict.side == side);
        let loss = own().filter_map(Verdict::discs_lost).fold(0.0, |sum, loss| sum + loss);
        Totals {
            moves: own().count(),
            best_moves: own().filter(|verdict| verdict.best == verdict.played).count(),
            mistakes: own().filter(|verdict| verdict.is_mistake()).count(),
            loss: (loss * 100.0).round() / 100.0,
        }
    }
}

/// The `score` of `side`, as Black sees it.
pub fn for_black(side: Side, score: Score) -> Score {
    if side == Side::Black { score } else { opposite(score) }
}

/// `score` as the other side sees it.
fn opposite(score: Score) -> Score {
    match score {
        Score::Points(points) => Score::Points(-points),
        Score::Discs(discs) => Score::Discs(-discs),
        Score::WinRate(rate) => Score::WinRate(1.0 - rate),
        Score::Outcome(sign) => Score::Outcome(-sign),
        Score::WinIn(plies) => Score::LossIn(plies),
        Score::LossIn(plies) => Score::WinIn(plies),
        other => other,
    }
}

/// The score of a move after which the other side has the score `reply`.
pub(super) fn before(reply: Score) -> Score {
    match opposite(reply) {
        Score::WinIn(plies) => Score::WinIn(plies + 1),
        Score::LossIn(plies) => Score::LossIn(plies + 1),
        other => other,
    }
}

#[cfg(test)]
mod tests {
    use othello_board::Othello;
    use othello_core::Game;

    use super::*;

    #[test]
    fn a_forced_result_is_as_far_for_both_sides_and_one_ply_further_a_move_earlier() {
        assert_eq!(for_black(Side::White, Score::LossIn(2)), Score::WinIn(2));
        assert_eq!(before(Score::WinIn(1)), Score::LossIn(2));
    }

    #[test]
    fn a_forced_result_is_lost_in_words() {
        use Score::*;
        let line = Line::new(Game::of::<Othello>().start());
        let mut best = Report::new(line.position().moves()[0]);
        for (score, played, loss) in [
            (WinIn(3), Points(40), Some("the win")),
            (Points(0), LossIn(2), Some("the game")),
            (WinIn(3), WinIn(5), None),
            (LossIn(8), LossIn(2), None),
            (Points(40), Points(0), None),
        ] {
            best.score = score;
            let verdict = Verdict::new(&line, 1, &best, best.best, played, best.kind);
            assert_eq!(crate::words::decisive_loss(&verdict), loss);
        }
    }

    #[test]
    fn only_scores_in_discs_give_totals() {
        let line = Line::new(Game::of::<Othello>().start());
        let best = Report::new(line.position().moves()[0]);
        let counts = [Score::Discs(200), Score::Points(200), Score::WinRate(0.5)].map(|score| {
            let verdict = Verdict::new(&line, 1, &best, best.best, score, best.kind);
            Review { verdicts: vec![Verdict { best_score: score, ..verdict }] }.counts_discs()
        });
        assert_eq!(counts, [true, false, false]);
    }

    #[test]
    fn each_unit_fills_the_graph_on_its_own_scale() {
        use Score::*;
        let line = Line::new(Game::of::<Othello>().start());
        let best = Report::new(line.position().moves()[0]);
        let scores = [Points(2000), Points(-500), Discs(-1400), WinRate(0.25), LossIn(3), Unknown];
        let verdicts = scores.map(|it| Verdict::new(&line, 1, &best, best.best, it, best.kind));
        assert_eq!(
            Review { verdicts: verdicts.into() }.leads(),
            [1.0, -0.25, -1.0, -0.5, -1.0, 0.0]
        );
    }
}
