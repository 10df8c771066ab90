//! Outside engines as searchers, over GTP and the NBoard protocol.
//!
//! A `Remote` searcher keeps a `Process` running and speaks a `Protocol` to it. It trusts nothing
//! that the engine says, and replaces an engine that has failed.
#![doc(hidden)]

mod gtp;
pub mod lines;
mod nboard;
mod process;
mod remote;
mod rules;

use othello_board::{Othello, Othello4, Othello6};
use othello_core::{EvaluatorUse, OptionSpec, OptionType, Plugin, Value, register};

pub use crate::gtp::reply as gtp_reply;
pub use crate::nboard::Thoughts;
use crate::remote::{Protocol, Remote};
pub use crate::rules::Check;

register!(plugin::<gtp::Gtp>("gtp", "Another program, over the Go Text Protocol"));
register!(plugin::<nboard::NBoard>("nboard", "Another program, over the NBoard protocol"));

fn plugin<P: Protocol>(name: &str, about: &str) -> Plugin {
    let timeout = "Seconds to wait for a reply, on top of any time that the move is given";
    let setup = "Lines to send to the engine once it has started, set apart by `;`";
    let mut plugin = Plugin::new(name, about);
    plugin.convey = P::convey;
    plugin
        .evaluator_use(EvaluatorUse::Never)
        .option(OptionSpec::command("command", "The program and its arguments; no shell reads it"))
        .option(OptionSpec::path("folder", "The engine's working folder"))
        .option(OptionSpec::float("timeout", 0.1..=86_400.0, 60.0, timeout))
        .option(OptionSpec::new("setup", OptionType::Text, Value::Text(String::new()), setup))
        .searcher::<Othello, _>(Remote::<P>::start)
        .searcher::<Othello6, _>(Remote::<P>::start)
        .searcher::<Othello4, _>(Remote::<P>::start)
}
