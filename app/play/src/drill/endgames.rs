//! Finding endgames that are worth a question.

use othello_core::{
    Engine, Game, Limits, Line, Move, Position, Report, Score, ScoreKind, Side, Stop, Turn, random,
};
use othello_formats::database::Database;
use othello_host::{Result, bail, unless_stopped};

use super::grade::is_as_good;
use crate::lines::prefix;
use crate::live::squares::cells;
use crate::store::{Kind, Question};
use crate::words;

/// An engine that sets questions.
pub(super) struct Setter<'a> {
    engine: &'a mut dyn Engine,
    game: Game,
    limits: Limits,
    stop: &'a Stop,
}

impl<'a> Setter<'a> {
    pub fn new(engine: &'a mut dyn Engine, game: Game, limits: Limits, stop: &'a Stop) -> Self {
        Self { engine, game, limits, stop }
    }

    /// An endgame in which the choice matters, and if possible a close one that the mover need not lose.
    pub fn endgame(&mut self, empties: u32, seed: u64) -> Result<Question> {
        const TRIES: u64 = 40;
        const CLOSE: f64 = 16.0;
        let mut found = None;
        for attempt in 0..TRIES {
            let line = self.generate(empties, random::derive(seed, attempt))?;
            let Some(report) = self.best_two(&line)? else { continue };
            let matters = report.candidates.get(1).is_none_or(|it| it.score != report.score);
            let is_close = !matches!(report.score, Score::Discs(_))
                || (0.0..=CLOSE).contains(&report.score.number());
            if matters && is_close {
                return Ok(question(line));
            } else if matters || found.is_none() {
                found = Some(line);
            }
        }
        match found {
            Some(line) => Ok(question(line)),
            None => bail!("no endgame with {empties} empty squares was found"),
        }
    }

    /// Plays the best moves until `side` has a choice that matters, if it comes to one.
    pub fn play_on(&mut self, mut line: Line, side: Side) -> Result<Option<Question>> {
        while line.outcome().is_none() {
            let (moves, is_own) = (line.position().moves(), line.position().side() == side);
            let report = self.think(&line, if is_own { moves.len() } else { 1 })?;
            if is_own && !moves.iter().all(|&mv| is_as_good(&report, mv)) {
                return Ok(Some(question(line)));
            }
            line.play(report.best)?;
        }
        Ok(None)
    }

    /// A position in which one move of three or more wins, and that is no corner. It is from one of
    /// the `games` if they have such a position, or else generated.
    pub fn only_win(
        &mut self,
        games: Option<&Database>,
        empties: u32,
        seed: u64,
    ) -> Result<Question> {
        const TRIES: u64 = 300;
        let ids = games.map(Database::games).unwrap_or_default();
        let mut generator = random::generator(seed);
        for attempt in 0..2 * TRIES {
            let drawn = random::pick(&mut generator, ids.iter()).filter(|_| attempt < TRIES);
            let (line, title) = match games.zip(drawn).map(|(games, &id)| games.record(id)) {
                Some(record) => {
                    let is_there = |it: &Position| it.moves_left() == Some(empties);
                    let Some(ply) = record.line().positions().iter().rposition(is_there) else {
                        continue;
                    };
                    (prefix(record.line(), ply), words::title(&record))
                }
                None => {
                    let line = self.generate(empties, random::derive(seed, attempt))?;
                    (line, format!("One move wins, {empties} empty"))
                }
            };
            if line.position().moves().len() >= 3
                && let Some(report) = self.best_two(&line)?
                && let [first, second, ..] = &report.candidates[..]
                && [first, second].iter().all(|it| report.kind_of(it) == ScoreKind::Exact)
                && first.score.number() > 0.0
                && second.score.number() <= 0.0
                && !is_corner(line.position(), first.mv)
            {
                let expected = vec![first.mv];
                return Ok(Question { expected, ..Question::new(Kind::Winning, title, line) });
            }
        }
        bail!("the analyst proved no single winning move with {empties} empty squares")
    }

    /// A game of some random moves and then of shallow searches, until so many squares are empty.
    fn generate(&mut self, empties: u32, seed: u64) -> Result<Line> {
        const RANDOM_MOVES: usize = 8;
        let (mut line, mut generator) = (Line::new(self.game.start()), random::generator(seed));
        while line.outcome().is_none() && line.position().moves_left() > Some(empties) {
            let drawn = random::pick(&mut generator, line.position().moves().into_iter());
            let turn = Turn::new(&line, Limits::depth(2), seed);
            line.play(match drawn.filter(|_| line.moves().len() < RANDOM_MOVES) {
                Some(mv) => mv,
                None => self.engine.think(&turn, &mut |_| {})?.best,
            })?;
            line.pass_if_forced();
        }
        unless_stopped(self.stop).map(|()| line)
    }

    /// The two best moves at the end of `line`, if it has two.
    fn best_two(&mut self, line: &Line) -> Result<Option<Report<Move>>> {
        let has_two = line.outcome().is_none() && line.position().moves().len() > 1;
        has_two.then(|| self.think(line, 2)).transpose()
    }

    fn think(&mut self, line: &Line, candidates: usize) -> Result<Report<Move>> {
        let mut turn = Turn::new(line, self.limits, 0).stopped_by(self.stop);
        turn.candidates = candidates;
        let report = self.engine.think(&turn, &mut |_| {});
        unless_stopped(self.stop)?;
        Ok(report?)
    }
}

fn question(line: Line) -> Question {
    let empties = line.position().moves_left().unwrap_or_default();
    Question::new(Kind::Best, format!("Endgame, {empties} empty"), line)
}

fn is_corner(position: &Position, mv: Move) -> bool {
    let (path, edges) = (position.path(mv), [0, position.game().grid().size - 1]);
    let mut corners =
        cells(position.game()).filter(|it| edges.contains(&it.1) && edges.contains(&it.2));
    corners.any(|corner| path == [corner.0])
}
