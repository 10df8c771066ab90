//! One game on the server, pieced together from the boards that it sends.

use othello_core::{EngineSpec, Limits, Line, Move, Player, Position, Record, Report, Setup, Side};
use othello_host::{Context as _, Result};
use othello_play::Driver;
use othello_play::live::squares;

use super::message::Cell;
use crate::protocols::driver;

pub struct Round {
    pub game: Driver,
    /// The move that was sent and has not yet come back.
    sent: Option<Report<Move>>,
}

impl Round {
    pub fn new(start: Position, seat: Side, spec: &EngineSpec, seed: u64) -> Self {
        let players = Side::BOTH.map(|side| match side == seat {
            true => Player::engine(&spec.name, spec.limits),
            false => Player::engine("Opponent", Limits::default()),
        });
        Self {
            game: driver(Record::new(Line::new(start), players, "Server game"), spec, seed),
            sent: None,
        }
    }

    /// Goes on to `position` if it is this one or one move away, and says whether it was.
    pub fn reach(&mut self, position: &Position) -> bool {
        let fits = |line: &Line| {
            let mut passed = line.clone();
            passed.pass_if_forced();
            // A finished game has no side to move.
            let is_over = line.outcome().is_some();
            line.position().setup().pieces == position.setup().pieces
                && (is_over || [line, &passed].iter().any(|it| it.position() == position))
        };
        let line = self.game.line();
        let is_reached =
            fits(line) || self.leading_to(fits).first().is_some_and(|&mv| self.play(mv));
        if is_reached {
            self.game.pass_if_forced();
        }
        is_reached
    }

    /// Adds the last move, in case the server ended the game without showing it.
    pub fn finish(&mut self) {
        let last = self.leading_to(|line| line.outcome().is_some());
        let sent = self.sent.as_ref().map(|report| report.best).filter(|mv| last.contains(mv));
        if let Some(mv) = sent.or((last.len() == 1).then(|| last[0])) {
            self.play(mv);
        }
    }

    fn leading_to(&self, is_goal: impl Fn(&Line) -> bool) -> Vec<Move> {
        let mut moves = self.game.position().moves();
        moves.retain(|&mv| {
            let mut line = self.game.line().clone();
            line.play(mv).is_ok() && is_goal(&line)
        });
        moves
    }

    fn play(&mut self, mv: Move) -> bool {
        self.game.play(mv, self.sent.take().filter(|report| report.best == mv)).is_ok()
    }

    /// The game as the engine sees it.
    pub fn engine_line(&self) -> Result<Line> {
        let line = self.game.line().map(|position| self.engine_view(position));
        line.context("the game has no mirror image")
    }

    /// A game that White begins from the usual discs is the usual game in a mirror with the colours
    /// swapped. Only in that form do books and most outside engines know it.
    fn engine_view(&self, position: &Position) -> Option<Position> {
        const LEFT_TO_RIGHT: usize = 0;
        if !self.is_mirrored() {
            return Some(*position);
        }
        let Setup { pieces: [black, white], side, .. } = *position.image(LEFT_TO_RIGHT)?.setup();
        position.game().position(&Setup::new(white, black, !side)).ok()
    }

    /// Takes the engine's `report` on `line`, its view of the game, and gives the cell to play.
    pub fn choose(&mut self, line: &Line, mut report: Report<Move>) -> Result<Cell> {
        let position = *self.game.position();
        if self.is_mirrored() {
            let goal = line.position().play(report.best);
            let is_image =
                |&mv: &Move| position.play(mv).and_then(|it| self.engine_view(&it)) == goal;
            let image = position.moves().into_iter().find(is_image);
            report.best = image.context("a move has no mirror image")?;
            (report.continuation, report.candidates) = (Vec::new(), Vec::new());
        }
        self.game.spend(report.elapsed);
        let cell = cell(&position, report.best).context("the engine passed with a move to play")?;
        self.sent = Some(report);
        Ok(cell)
    }

    fn is_mirrored(&self) -> bool {
        let line = self.game.line();
        *line.start().setup() == line.game().start().setup().with_side(Side::White)
    }
}

/// Where `mv` is played, unless it is a pass.
fn cell(position: &Position, mv: Move) -> Option<Cell> {
    let (game, square) = (position.game(), *position.path(mv).first()?);
    squares::cells(game).find(|cell| cell.0 == square).map(|(_, x, y)| (x, y))
}
