//! The mistakes that decided a game, with the score of every move there.

use std::time::Instant;

use othello_core::{Book, Engine, Limits, Line, Move, Position, Score, ScoreKind, Stop, Turn};
use othello_host::{Error, Result, unless_stopped};
use othello_pictures::Label;

use crate::lines::prefix;
use crate::review::{Effort, Patience, Review, Verdict};
use crate::words;
use crate::work::stop_at;

/// Four rows of diagrams.
const MOST: usize = 12;

pub struct TurningPoint {
    pub verdict: Verdict,
    scores: Vec<(Move, Score)>,
}

impl TurningPoint {
    /// A label for each move that one square stands for.
    pub(super) fn labels(&self, position: &Position) -> Vec<Label> {
        let labels = self.scores.iter().filter_map(|&(mv, score)| {
            let [square] = position.path(mv)[..] else { return None };
            let (is_best, is_played) = (mv == self.verdict.best, mv == self.verdict.played);
            Some(Label { square, text: words::short_score(score), is_best, is_played })
        });
        labels.collect()
    }

    /// The scores of the other moves, if there are any.
    pub(super) fn unlabelled(&self, position: &Position) -> Option<String> {
        let others = self.scores.iter().filter(|it| position.path(it.0).len() > 1);
        let texts = others
            .map(|&(mv, score)| format!("{} {}", position.move_text(mv), words::score(score)));
        texts.reduce(|all, text| format!("{all}, {text}"))
    }
}

/// The engine that has reviewed a game, and what it had for that.
pub struct Scorer<'a> {
    pub engine: &'a mut dyn Engine,
    pub limits: Limits,
    pub book: Option<&'a dyn Book>,
    pub patience: Option<Patience>,
    pub stop: &'a Stop,
}

impl Scorer<'_> {
    /// The mistakes that change who is ahead, and then the largest, in the order of play.
    pub fn turning_points(mut self, line: &Line, review: &Review) -> Result<Vec<TurningPoint>> {
        let is_faulty = |it: &&Verdict| it.is_mistake() || words::decisive_loss(it).is_some();
        let turns = |it: &Verdict| it.best_score.number() >= 0.0 && it.played_score.number() <= 0.0;
        let mut worst: Vec<&Verdict> = review.verdicts.iter().filter(is_faulty).collect();
        worst.sort_by(|a, b| turns(b).cmp(&turns(a)).then(b.loss.total_cmp(&a.loss)));
        worst.truncate(MOST);
        worst.sort_by_key(|it| it.ply);
        let point = |verdict: &Verdict| {
            let scores = self.scores(&prefix(line, verdict.ply), verdict)?;
            Ok(TurningPoint { verdict: verdict.clone(), scores })
        };
        worst.into_iter().map(point).collect()
    }

    /// The best move and the played one have the review's scores. The review has found no other
    /// move better than its best, so that is the most that this shallower search may give them.
    fn scores(&mut self, line: &Line, verdict: &Verdict) -> Result<Vec<(Move, Score)>> {
        const MORE_WORK: u32 = 1;
        let position = line.position();
        let limits = Effort::new(self.limits).deepened(MORE_WORK).first_look(position);
        let stop = stop_at(self.stop, self.patience.map(|it| Instant::now() + it.search));
        let mut turn = Turn::new(line, limits, 0).stopped_by(&stop);
        turn.candidates = position.moves().len();
        self.engine.new_game();
        let report = self.engine.think(&turn, &mut |_| {});
        unless_stopped(self.stop)?;
        let report = report.map_err(Error::engine)?;
        let book = self.book.filter(|_| verdict.kind == ScoreKind::Book);
        let values = book.map_or(Ok(Vec::new()), |book| book.values(position))?;
        let score = |mv| {
            let searched = report.candidates.iter().find(|it| it.mv == mv).map(|it| it.score);
            let score = values.iter().find(|it| it.mv == mv).map(|it| it.score).or(searched);
            let is_too_good = score.is_some_and(|it| it.number() > verdict.best_score.number());
            match mv {
                _ if mv == verdict.played => Some((mv, verdict.played_score)),
                _ if mv == verdict.best || is_too_good => Some((mv, verdict.best_score)),
                _ => Some((mv, score?)),
            }
        };
        Ok(position.moves().into_iter().filter_map(score).collect())
    }
}
