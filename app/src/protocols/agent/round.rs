//! One game on the server, pieced together from the boards that it sends.

use anyhow::{Context as _, Result};
use othello_core::{Limits, Line, Move, Player, Position, Record, Report, Side};

use super::message::Cell;
use crate::live::squares;

pub struct Round {
    pub record: Record,
    /// The agent's, with what is left on its clock.
    pub limits: Limits,
    /// The move that was sent and has not yet come back.
    sent: Option<Report<Move>>,
}

impl Round {
    pub fn new(start: Position, seat: Side, name: &str, limits: Limits) -> Self {
        let players = Side::BOTH.map(|side| match side == seat {
            true => Player::engine(name, limits),
            false => Player::engine("Opponent", Limits::default()),
        });
        Self { record: Record::new(Line::new(start), players, "Server game"), limits, sent: None }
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
        let line = self.record.line();
        let is_reached =
            fits(line) || self.leading_to(fits).first().is_some_and(|&mv| self.play(mv));
        if is_reached {
            self.record.pass_if_forced();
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
        let mut moves = self.record.line().position().moves();
        moves.retain(|&mv| {
            let mut line = self.record.line().clone();
            line.play(mv).is_ok() && is_goal(&line)
        });
        moves
    }

    fn play(&mut self, mv: Move) -> bool {
        self.record.play(mv, self.sent.take().filter(|report| report.best == mv)).is_ok()
    }

    /// The game as the engine sees it. One that White begins from the usual discs is the usual
    /// game in a mirror with the colours swapped, and only in that form do books and most outside
    /// engines know it.
    pub fn engine_line(&self) -> Result<Line> {
        let line = self.record.line();
        if !self.is_mirrored() {
            return Ok(line.clone());
        }
        let mut usual = Line::new(line.game().start());
        for ply in self.record.plies() {
            usual.play(mirrored(ply.position, ply.mv, usual.position())?)?;
        }
        Ok(usual)
    }

    /// Takes the engine's `report` on `line`, its view of the game, and gives the cell to play.
    pub fn choose(&mut self, line: &Line, mut report: Report<Move>) -> Result<Cell> {
        let position = self.record.line().position();
        if self.is_mirrored() {
            report.best = mirrored(line.position(), report.best, position)?;
            (report.continuation, report.candidates) = (Vec::new(), Vec::new());
        }
        self.limits.clock = self.limits.clock.map(|clock| clock.after(report.elapsed));
        let cell = cell(position, report.best).context("the engine passed with a move to play")?;
        self.sent = Some(report);
        Ok(cell)
    }

    fn is_mirrored(&self) -> bool {
        let line = self.record.line();
        *line.start().setup() == line.game().start().setup().with_side(Side::White)
    }
}

/// Where `mv` is played, unless it is a pass.
fn cell(position: &Position, mv: Move) -> Option<Cell> {
    let (game, square) = (position.game(), *position.path(mv).first()?);
    squares::cells(game).find(|cell| cell.0 == square).map(|(_, x, y)| (x, y))
}

/// The move of `image` that mirrors the move `mv` of `position`.
fn mirrored(position: &Position, mv: Move, image: &Position) -> Result<Move> {
    let goal = cell(position, mv).map(|(x, y)| (position.game().grid().size - 1 - x, y));
    image.moves().into_iter().find(|&it| cell(image, it) == goal).context("a move has no mirror")
}
