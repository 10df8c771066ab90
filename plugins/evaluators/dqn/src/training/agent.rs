//! Games of a network against its teacher, and the transitions that they give.

use othello_board::{Move, Othello};
use othello_core::random;
use othello_core::simd::Level;
use othello_core::{Board, Engine, Error, Limits, Line, Position, Result, Side, Stop, Turn};
use rand::RngExt;

use super::Transition;
use crate::Weights;
use crate::model::Model;
use crate::resnet::risky_squares;

/// The shaping rewards, in discs.
const CORNER_REWARD: f32 = 2.0;
const X_SQUARE_REWARD: f32 = -1.0;

/// The most moves of the agent that a transition spans. With one, a game's result would need thirty
/// updates of the target network to reach its opening.
const SPAN: usize = 4;

/// How a game against the teacher is played.
#[derive(Clone, Copy)]
pub struct Lesson<'a> {
    /// The limits of the teacher's searches.
    pub limits: Limits,
    /// How many of its first moves each side plays at random.
    pub random_moves: u32,
    /// The chance that a later move of the agent is random.
    pub epsilon: f64,
    /// The factor of the rewards for corners and X-squares.
    pub shaping: f32,
    /// Cuts the teacher's searches short.
    pub stop: &'a Stop,
}

impl Lesson<'_> {
    pub(super) fn is_opening(self, line: &Line) -> bool {
        line.moves().len() / 2 < self.random_moves as usize
    }

    pub(super) fn ask(
        self,
        teacher: &mut dyn Engine,
        line: &Line,
        seed: u64,
    ) -> Result<othello_core::Move> {
        let turn = Turn::new(line, self.limits, seed).stopped_by(self.stop);
        Ok(teacher.think(&turn, &mut |_| {}).map_err(|cause| cause.within("the teacher"))?.best)
    }
}

/// A finished game.
pub struct Episode {
    /// One for each move of the agent.
    pub transitions: Vec<Transition>,
    /// The agent's result, in discs.
    pub margin: i32,
}

/// A network as a player.
pub struct Agent(Model);

/// One move of the agent.
struct Step {
    state: Othello,
    afterstate: Othello,
    reward: f32,
    is_random: bool,
}

impl Agent {
    /// The player with these `weights`.
    pub fn new(weights: &Weights) -> Self {
        Self(Model::new(weights, Level::best()))
    }

    /// Plays one game as `side`.
    ///
    /// # Errors
    /// If the teacher fails.
    pub fn play(
        &self,
        teacher: &mut dyn Engine,
        lesson: Lesson<'_>,
        side: Side,
        seed: u64,
    ) -> Result<Episode> {
        let (mut board, mut generator) = (Othello::start(), random::generator(seed));
        let (mut line, mut steps) = (Line::new(Position::of(&board)), Vec::new());
        teacher.new_game();
        while board.moves().len() > 0 {
            let is_agent = board.side() == side;
            let is_random =
                lesson.is_opening(&line) || (is_agent && generator.random_bool(lesson.epsilon));
            let mv = if is_random {
                random::pick(&mut generator, board.moves())
            } else if is_agent {
                self.best(&board).map(|(mv, _)| mv)
            } else {
                board.decode(lesson.ask(teacher, &line, seed)?.code())
            };
            let mv = mv.ok_or_else(|| Error::new("there is no legal move"))?;
            let afterstate = board.play(mv);
            if is_agent {
                let reward = lesson.shaping * shaping(&board, mv);
                steps.push(Step { state: board, afterstate, reward, is_random });
            }
            line.play(othello_core::Move::of::<Othello>(mv))?;
            board = afterstate;
        }
        let margin = if board.side() == side { board.result() } else { -board.result() };
        Ok(Episode { transitions: transitions(&steps, margin), margin })
    }

    /// The best move in `state` and its Q-value, in discs.
    pub(super) fn best(&self, state: &Othello) -> Option<(Move, f32)> {
        let value = |afterstate: Othello| match afterstate.moves().len() {
            0 => -afterstate.result() as f32,
            _ => self.0.value(&afterstate),
        };
        state.moves().map(|mv| (mv, value(state.play(mv)))).max_by(|a, b| a.1.total_cmp(&b.1))
    }
}

fn shaping(state: &Othello, mv: Move) -> f32 {
    match mv.square().map_or(0, |square| 1 << square) {
        square if square & Othello::CORNERS != 0 => CORNER_REWARD,
        square if square & risky_squares(state) != 0 => X_SQUARE_REWARD,
        _ => 0.0,
    }
}

/// A span ends before a random move, since what follows says nothing of the greedy policy.
fn transitions(steps: &[Step], margin: i32) -> Vec<Transition> {
    let transition = |start: usize| {
        let later = steps[start + 1..].iter().take(SPAN - 1);
        let end = start + 1 + later.take_while(|step| !step.is_random).count();
        let next = steps.get(end).map(|step| step.state);
        let shaping: f32 = steps[start..end].iter().map(|step| step.reward).sum();
        let reward = shaping + if next.is_none() { margin as f32 } else { 0.0 };
        Transition { afterstate: steps[start].afterstate, reward, next }
    };
    (0..steps.len()).map(transition).collect()
}

#[cfg(test)]
mod tests {
    use othello_core::{Notation, Setup};

    use super::*;

    #[test]
    fn a_corner_is_rewarded_and_an_x_square_punished_while_its_corner_is_empty() {
        let board = Othello::from_setup(&Setup::new(1, 0, Side::Black)).unwrap();
        let reward = |square| shaping(&board, Move::at(square).unwrap());
        assert_eq!([7, 14, 9, 6].map(reward), [CORNER_REWARD, X_SQUARE_REWARD, 0.0, 0.0]);
        assert_eq!(shaping(&board, Move::PASS), 0.0);
    }

    #[test]
    fn a_transition_ends_after_its_span_before_a_random_move_or_with_the_result() {
        let mut board = Othello::start();
        let mut step = |(index, text): (usize, &str)| {
            let state = board;
            board = board.play(board.parse_move(text).unwrap());
            Step { state, afterstate: board, reward: (1 << index) as f32, is_random: index == 5 }
        };
        let steps: Vec<Step> =
            "f5 d6 c3 d3 c4 f4 f6".split(' ').enumerate().map(&mut step).collect();
        let index = |state| steps.iter().position(|step| step.state == state).unwrap();
        let found =
            transitions(&steps, -1000).into_iter().map(|it| (it.reward, it.next.map(index)));
        let expected = [
            (15.0, Some(4)),
            (30.0, Some(5)),
            (28.0, Some(5)),
            (24.0, Some(5)),
            (16.0, Some(5)),
            (-904.0, None),
            (-936.0, None),
        ];
        assert_eq!(found.collect::<Vec<_>>(), expected);
    }
}
