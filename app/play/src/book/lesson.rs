//! Teaching the user's own book.

use std::time::Duration;

use othello_books::values::{self, Key, Value, ValueBook};
use othello_core::text::path_text;
use othello_core::{Choice, Limits, Line, PluginKind, Position, Stop};
use othello_host::files::create_private_folder;
use othello_host::{Context as _, Host, Result, machine};

use super::builder::{Builder, MOVE_COST, Watch};
use super::searchers::{ENGINE, Searchers};

/// How much deeper than usual the moves of a position are searched at first, and each time after.
const FIRST_STEP: u32 = 4;
const STEP: u32 = 2;

/// A lesson runs beside other work, and each of its engines has a table of its own.
const MOST_WORKERS: usize = 4;

/// The positions that one lesson adds to a subtree.
const SUBTREE: u64 = 200;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Lesson {
    /// The positions of a game, up to the first that can be solved.
    Game,
    /// A value for every move of a position, from deeper searches than before.
    Moves,
    /// More positions below one, by drop-out expansion.
    Subtree,
}

impl Lesson {
    /// Learns at the end of `line`, into the own file of the `book` of values. Each search is saved
    /// as it ends, and `progress` then hears their count, which is also the result.
    pub fn learn(
        self,
        host: &Host,
        book: &Choice,
        line: &Line,
        stop: &Stop,
        mut progress: impl FnMut(u64),
    ) -> Result<u64> {
        let options =
            host.registry().find(PluginKind::Book, values::NAME)?.complete(&book.options)?;
        let layers = ValueBook::open(host.game(), &options)?.layers;
        let path = layers.own.as_ref().with_context(|| {
            format!("there is no book to learn in: set `values.own` to a file for {}", host.game())
        })?;
        create_private_folder(path).with_context(|| format!("cannot write {}", path_text(path)))?;
        let mut searchers =
            Searchers::start(host, host.spec(ENGINE)?, Some(machine::cores().min(MOST_WORKERS)))?;
        searchers.keeps_depth = true;
        let usual = searchers.limits.depth.unwrap_or(1);
        let progress = &mut |searches, _| progress(searches);
        let watch = Watch { stop, deadline: None, checkpoints: Duration::ZERO, progress };
        let mut builder = Builder::open(path, layers.base.clone(), searchers, watch)?;

        let mut line = line.clone();
        line.pass_if_forced();
        if self == Self::Game {
            let is_solved = |it: &Position| it.moves_left().is_some_and(|it| it <= usual);
            line.truncate(line.positions().iter().position(is_solved).unwrap_or(usize::MAX));
        }
        let root = Key::of_choice(line.position()).context("the game is over");
        builder.saving(|builder| {
            builder.add_line(&line)?;
            builder.settle()?;
            match self {
                Self::Game => Ok(()),
                Self::Moves => deepen(builder, root?, usual),
                Self::Subtree => builder.expand(root?, SUBTREE, MOVE_COST),
            }
        })?;
        Ok(builder.searches)
    }
}

fn deepen(builder: &mut Builder<'_>, root: Key, usual: u32) -> Result<()> {
    let values = values::values(&builder.tree, &root.position(builder.searchers.scale.game)?)?;
    let shallowest = values.iter().map(|value| value.depth).min().unwrap_or(0);
    let is_solved = shallowest == u32::from(Value::SOLVED);
    let depth = (if is_solved { 0 } else { shallowest + STEP })
        .clamp(usual + FIRST_STEP, Limits::MAX_DEPTH);
    builder.searchers.limits.depth = Some(depth);
    let children = builder.tree.children(root)?;
    builder.add(children.clone())?;
    builder.settle()?;
    builder.deepen_lines(&children, depth)
}
