//! Growing a book of values from games and by drop-out expansion.

use std::cell::Cell;
use std::cmp::Reverse;
use std::path::PathBuf;
use std::str::FromStr;
use std::time::{Duration, Instant};

use othello_books::values::{Key, Lookup, Table, Tree};
use othello_core::text::path_text;
use othello_core::value::DISC;
use othello_core::{Line, Stop};
use othello_host::game_files::Input;
use othello_host::spec::Overrides;
use othello_host::{Context as _, Error, ErrorKind, Host, Result, bail, ensure};
use othello_play::book::{Builder, ENGINE, MOVE_COST, Searchers, Watch};

use super::{convert, games};
use crate::shard::Shard;

/// The table is cleared for each search, so a small one is faster.
const HASH_MIB: usize = 16;
const CHECKPOINTS: Duration = Duration::from_secs(30);

/// The size of a book that is given no games and no budget.
const USUAL_POSITIONS: u64 = 1000;

/// What the flags of `othello book build` say.
#[derive(Default)]
pub struct Build {
    pub out: PathBuf,
    pub from: Option<PathBuf>,
    pub games: Vec<Input>,
    pub game_moves: u32,
    pub min_games: u32,
    /// The size to reach.
    pub positions: Option<u64>,
    pub duration: Option<Duration>,
    /// In discs.
    pub move_cost: Option<f64>,
    pub deepen: Option<Deepen>,
    pub engine: Option<String>,
    pub overrides: Overrides,
    pub workers: Option<usize>,
    pub shard: Option<Shard>,
}

/// Which leaves are searched again if they have less than the depth.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Deepen {
    /// Those that give their values to the root and to the positions of the games.
    Best,
    All,
}

impl FromStr for Deepen {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        match text {
            "best" => Ok(Self::Best),
            "all" => Ok(Self::All),
            _ => bail!("expected best or all"),
        }
    }
}

pub struct Built {
    pub positions: u64,
    pub added: u64,
    pub searches: u64,
}

impl Build {
    /// Grows the book below the end of `line`. `progress` hears how far it has come, and the positions
    /// that the book is to have if that is known.
    pub fn run(
        &self,
        host: &Host,
        line: &Line,
        stop: &Stop,
        mut progress: impl FnMut(Built, Option<u64>),
    ) -> Result<Built> {
        convert::ensure_own_format(&self.out)?;
        let deadline = self.duration.and_then(|it| Instant::now().checked_add(it));
        let mut line = line.clone();
        line.pass_if_forced();
        let root = Key::of_choice(line.position()).context("the game is over")?;
        let from = self.from.as_deref().map(|it| convert::open(it, host.game(), Table::read));
        let from = from.transpose()?;
        let mut spec = host.with_hash(HASH_MIB).spec(self.engine.as_deref().unwrap_or(ENGINE))?;
        self.overrides.apply(&mut spec);
        let searchers = Searchers::start(host, spec, self.workers)?;
        let depth = searchers.limits.depth;
        ensure!(self.deepen.is_none() || depth.is_some(), "--deepen needs a --depth");
        ensure!(
            self.deepen.is_none() || self.out.exists() || from.is_some() || !self.games.is_empty(),
            "there is no book {} to deepen",
            path_text(&self.out)
        );
        let is_split = self.shard.is_some_and(|it| it.count > 1);
        ensure!(
            !is_split || from.is_some() || !self.games.is_empty(),
            "--shard needs --games, or the book that every shard starts --from"
        );

        let (first, goal) = (Cell::new(0), Cell::new(None));
        let built =
            |searches, positions| Built { positions, added: positions - first.get(), searches };
        let progress = &mut |searches, positions| progress(built(searches, positions), goal.get());
        let watch = Watch { stop, deadline, checkpoints: CHECKPOINTS, progress };
        let mut builder = Builder::open(&self.out, None, searchers, watch)?;
        if let Some((path, table)) = self.from.as_ref().zip(from.as_ref()) {
            builder.tree.merge(table).with_context(|| path_text(path))?;
            builder.tree.back_up()?;
        }
        let before = builder.tree.count();
        first.set(before);
        let size = self.size(before);
        let reached = self.reached(&line, root, stop)?;
        let played = new_ones(&builder.tree, &reached, size)?;
        let wanted: Vec<Key> =
            reached.iter().map(|it| it.0).skip_while(|&key| key != root).collect();

        let Shard { index, count } = self.shard.unwrap_or(Shard::WHOLE);
        let is_own = move |key: &Key| key.spread() % count == index - 1;
        // Games are divided by their positions. An expansion is divided by those that all shards
        // start with, and whatever a shard adds is its own.
        let expands = !is_split || self.games.is_empty();
        let shared = from.as_ref().filter(|_| expands);
        let is_new = move |key: &Key| shared.is_some_and(|it| matches!(it.get(key), Ok(None)));
        builder.is_ours = Box::new(move |key| is_own(key) || is_new(key));
        let start = shared.filter(|_| is_split).map_or(0, Table::count);
        let size = size.map(|size| start + (size.saturating_sub(start) + count - index) / count);
        let planned = before + played.iter().filter(|key| is_own(key)).count() as u64;
        goal.set(size.filter(|_| expands).or(self.duration.is_none().then_some(planned)));

        let move_cost =
            self.move_cost.map_or(MOVE_COST, |it| (it * f64::from(DISC)).round() as u32);
        let saved = builder.saving(|builder| {
            builder.add(played)?;
            match self.deepen.zip(depth) {
                Some((Deepen::All, depth)) => builder.deepen_all(root, depth)?,
                Some((Deepen::Best, depth)) => builder.deepen_lines(&wanted, depth)?,
                None => {}
            }
            if !expands {
                return Ok(());
            }
            builder.settle()?;
            let fills_time = self.duration.is_some() && self.deepen.is_none();
            let size = size.unwrap_or(if fills_time { u64::MAX } else { 0 });
            builder.expand(root, size.saturating_sub(builder.tree.count()), move_cost)
        });
        saved.map_err(|cause| match cause.kind() {
            ErrorKind::Interrupted => Error::new(
                cause.kind(),
                "interrupted; the book is saved, and the same command goes on",
            ),
            _ => cause,
        })?;
        Ok(built(builder.searches, builder.tree.count()))
    }

    /// The most positions, for a book that has so many `before`.
    fn size(&self, before: u64) -> Option<u64> {
        let has_task = self.duration.is_some() || !self.games.is_empty() || self.deepen.is_some();
        self.positions.or((!has_task).then_some((before / USUAL_POSITIONS + 1) * USUAL_POSITIONS))
    }

    /// The positions of `line`, and then those of the games, each with its move's number.
    fn reached(&self, line: &Line, root: Key, stop: &Stop) -> Result<Vec<(Key, usize)>> {
        let approach = line.positions().iter().filter_map(Key::of_choice).zip(0..);
        let popular = games::popular(&self.games, root, self.game_moves, self.min_games, stop)?;
        ensure!(
            self.games.is_empty() || !popular.is_empty(),
            "fewer than {} of the games reach the position in {} moves",
            self.min_games,
            self.game_moves
        );
        Ok(approach.chain(popular.into_iter().filter(|it| it.0 != root)).collect())
    }
}

/// The first of the `reached` positions that `tree` lacks, as many as fit into `size`. The latest in a
/// game come first.
fn new_ones(tree: &Tree, reached: &[(Key, usize)], size: Option<u64>) -> Result<Vec<Key>> {
    let mut new = Vec::new();
    for &(key, number) in reached {
        new.extend(tree.get(&key)?.is_none().then_some((key, number)));
    }
    let room = size.map_or(u64::MAX, |size| size.saturating_sub(tree.count()));
    new.truncate(room.try_into().unwrap_or(usize::MAX));
    new.sort_by_key(|&(_, number)| Reverse(number));
    Ok(new.into_iter().map(|(key, _)| key).collect())
}
