//! Deep Q-learning on candle. An [`Agent`] plays a teacher, and a [`Learner`] fits its games.
//! It can first imitate a search, from [labelled games](labelled_game).

mod agent;
mod curve;
mod engines;
mod graph;
mod labels;
mod learner;
mod optimiser;
mod ranking;
mod replay;
mod run;
mod settings;

use self::agent::{Agent, Lesson};
use self::labels::Siblings;
use self::replay::Transition;
pub use self::run::Run;
