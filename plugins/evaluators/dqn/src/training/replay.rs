//! The replay buffer: the newest experience, from which minibatches are drawn.

use std::collections::VecDeque;

use othello_board::Othello;
use othello_core::random::Generator;
use othello_core::{Board, Result, Setup, Side};
use rand::RngExt;
use safetensors::Dtype;

use crate::file::{Entry, Reader};

const CAPACITY: usize = 1 << 17;

/// A move of the agent and what came of it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Transition {
    pub(super) afterstate: Othello,
    /// The rewards from this move up to `next`, in discs.
    pub(super) reward: f32,
    /// A later turn of the agent, whose value stands for the rest of the game.
    pub(super) next: Option<Othello>,
}

#[derive(Default)]
pub struct Replay(VecDeque<Transition>);

impl Replay {
    pub fn push(&mut self, transition: Transition) {
        if self.0.len() == CAPACITY {
            self.0.pop_front();
        }
        self.0.push_back(transition);
    }

    pub fn sample(&self, generator: &mut Generator) -> Transition {
        self.0[generator.random_range(0..self.0.len())]
    }

    /// Boards are stored as the mover's discs and the other side's, and no board as an empty one.
    pub fn entries(&self) -> [Entry; 2] {
        let discs = |board: Option<Othello>| board.map_or([0; 2], |it| [it.mover(), it.opponent()]);
        let boards = self.0.iter().flat_map(|it| [Some(it.afterstate), it.next]);
        let bytes = boards.flat_map(discs).flat_map(u64::to_le_bytes).collect();
        let rewards: Vec<f32> = self.0.iter().map(|it| it.reward).collect();
        let shape = vec![rewards.len(), 2, 2];
        [
            Entry { name: "replay.boards".to_owned(), dtype: Dtype::U64, shape, bytes },
            Entry::floats("replay.rewards", &[rewards.len()], &rewards),
        ]
    }

    pub fn within(reader: &Reader<'_>) -> Result<Self> {
        let count =
            reader.view("replay.rewards")?.shape().first().map_or(0, |&it| it.min(CAPACITY));
        let rewards = reader.floats("replay.rewards", &[count])?;
        let masks = reader.bytes("replay.boards", Dtype::U64, &[count, 2, 2])?.as_chunks().0;
        let board = |mover, other| Othello::from_setup(&Setup::new(mover, other, Side::Black));
        let transitions = masks.as_chunks().0.iter().zip(rewards).map(|(masks, reward)| {
            let [mover, other, next_mover, next_other] = masks.map(u64::from_le_bytes);
            let next = (next_mover | next_other != 0).then(|| board(next_mover, next_other));
            Ok(Transition { afterstate: board(mover, other)?, reward, next: next.transpose()? })
        });
        transitions.collect::<Result<_>>().map(Self)
    }
}
