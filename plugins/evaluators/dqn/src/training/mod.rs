//! Deep Q-learning on candle. An [`Agent`] plays a teacher, and a [`Learner`] fits its games.
//! It can first imitate a search, from [labelled games](labelled_game).

mod agent;
mod graph;
mod labels;
mod learner;
mod optimiser;
mod ranking;
mod replay;

pub use self::agent::{Agent, Episode, Lesson};
pub use self::labels::{Siblings, labelled_game};
pub use self::learner::Learner;
pub use self::replay::Transition;
