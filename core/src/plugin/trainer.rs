//! Plugins that make weights or other files by playing games, and what they are given to do it.

use std::ops::Range;
use std::path::{Path, PathBuf};

use super::Options;
use crate::{Choice, Engine, EngineSpec, Game, Line, Move, Result, Score, Stop};

/// Makes an evaluator's weights, or another file for a plugin to read. `othello train NAME` runs
/// it, with the plugin's options as flags.
///
/// ```
/// use othello_core::{Lab, OptionSpec, Plugin, Result, SelfPlay, Trainer};
///
/// struct Lengths;
///
/// impl Trainer for Lengths {
///     fn train(&self, lab: &dyn Lab) -> Result<()> {
///         let count = lab.options().int("games")?;
///         let mut engine = lab.engine(&lab.spec(None)?)?;
///         let games = lab.self_play(&mut *engine, SelfPlay::new(2, lab.seed()), 0..count)?;
///         let plies: usize = games.iter().map(|game| game.line.moves().len()).sum();
///         lab.write(format!("{}\n", plies / games.len()).as_bytes())
///     }
/// }
///
/// othello_core::register!(
///     Plugin::new("lengths", "Find the mean length of a game")
///         .option(OptionSpec::int("games", 1..=10_000, 100, "The games to play"))
///         .trainer(None, Lengths)
/// );
/// ```
pub trait Trainer: Send + Sync {
    /// Makes the file, and gives it to [`Lab::write`].
    ///
    /// # Errors
    /// Any error will do once [`Lab::stop`] is raised: the run then counts as interrupted.
    fn train(&self, lab: &dyn Lab) -> Result<()>;

    #[doc(hidden)]
    fn output(&self) -> TrainerOutput {
        TrainerOutput::File
    }
}

/// What a [`Trainer`] works with: its flags, engines, self-play, its file, and the user.
///
/// The crate `othello-lab` implements it. Do not implement it yourself: it may gain methods.
/// Each error names the engine or the file at fault.
pub trait Lab: Sync {
    /// A checked value for each declared option.
    fn options(&self) -> &Options;

    /// The value of `--seed`, or 0.
    fn seed(&self) -> u64;

    /// The game to train for.
    fn game(&self) -> Game;

    /// Raised when the run must end.
    fn stop(&self) -> &Stop;

    /// Reads a SPEC, or gives the default engine's.
    fn spec(&self, text: Option<&str>) -> Result<EngineSpec>;

    /// Builds an engine, which may have loaded plugins.
    fn engine(&self, spec: &EngineSpec) -> Result<Box<dyn Engine>>;

    /// Lets `engine` play itself, once for each of the `numbers`. Some moves are random, so that
    /// the games hold bad positions too.
    fn self_play(
        &self,
        engine: &mut dyn Engine,
        plan: SelfPlay,
        numbers: Range<u64>,
    ) -> Result<Vec<ScoredGame>>;

    /// Writes the file that `--out` names, whole or not at all. A later call replaces it.
    fn write(&self, bytes: &[u8]) -> Result<()>;

    /// Shows that `done` of `total` are done, of the things that `unit` names.
    fn progress(&self, done: u64, total: u64, unit: &str);

    /// Gives a result, both as `text` and as a `json` object.
    fn report(&self, text: &str, json: &str) -> Result<()>;

    #[doc(hidden)]
    fn internal(&self) -> &dyn InternalLab;
}

/// How [`Lab::self_play`] plays.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct SelfPlay {
    /// The depth of the searches.
    pub depth: u32,
    /// With this many moves left or fewer, the engine solves the game.
    pub exact: u32,
    /// With a game's number, it decides the game's random moves.
    pub seed: u64,
    /// Whether all the games take each ply together. That keeps the CPU's cache warm for an
    /// evaluator that has a table for each phase of the game.
    #[doc(hidden)]
    pub lockstep: bool,
}

impl SelfPlay {
    /// Searches to `depth`, with no solving.
    pub fn new(depth: u32, seed: u64) -> Self {
        Self { depth, exact: 0, seed, lockstep: false }
    }
}

/// A game from [`Lab::self_play`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct ScoredGame {
    /// Its moves.
    pub line: Line,
    /// For each move, the search's score before it, and whether the search chose another move.
    pub scores: Vec<(Score, bool)>,
}

impl ScoredGame {
    #[doc(hidden)]
    pub fn new(line: Line) -> Self {
        Self { line, scores: Vec::new() }
    }
}

/// What `--out` names.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TrainerOutput {
    /// One file.
    File,
    /// A folder, from which a run can be resumed.
    Folder,
    /// A folder that several processes may share, each with a [`Job::shard`].
    SharedFolder,
}

/// What the user asks of a [`Trainer`].
#[derive(Clone, Debug)]
pub struct Job {
    /// The file or the folder to write.
    pub out: PathBuf,
    /// Whether files that are in the way may be replaced.
    pub force: bool,
    /// The seed, if one was given.
    pub seed: Option<u64>,
    /// Part K of N of the work, with K from 1.
    pub shard: Option<(u64, u64)>,
    /// Only the options that were given. [`Lab::options`] has the defaults too.
    pub options: Options,
}

/// Gives the best move in a line and its score, from a search with this depth and this seed.
pub type Think<'a> = &'a mut dyn FnMut(&Line, u32, u64) -> Result<(Move, Score)>;

/// What only the built-in trainers need: above all, a folder from which a run can be resumed.
pub trait InternalLab: Lab {
    /// What was asked for.
    fn job(&self) -> &Job;

    /// The evaluator of `spec`, with all its options.
    fn evaluator_of(&self, spec: &EngineSpec) -> Result<Option<Choice>>;

    /// Shows each game of a file or a folder to `take`.
    fn read_games(&self, path: &Path, take: &mut dyn FnMut(&Line)) -> Result<()>;

    /// As [`Lab::self_play`], for games that go on from the `starts` and are numbered from `first`.
    /// Only the new moves have scores.
    fn play_on(
        &self,
        think: Think<'_>,
        plan: SelfPlay,
        first: u64,
        starts: Vec<Line>,
    ) -> Result<Vec<ScoredGame>>;

    /// Lets `read` read the folder's file `marker`, if it is there. A marker that does not read is
    /// an error, unless the job may replace it.
    fn find_run(&self, marker: &str, read: &mut dyn FnMut(&Path) -> Result<()>) -> Result<()>;

    /// Starts a run that will write the files `names` again and again. The first write removes the
    /// `leftovers`. It fails if any of these files exists, unless the job may replace it.
    fn start(&self, names: &[&str], leftovers: &[PathBuf]) -> Result<()>;

    /// Takes up such a run. It fails if one of the `names` is not as the run left it. In a folder
    /// from version 1.0.0, which lists no hashes, `looks_own` judges that.
    fn resume(&self, names: &[&str], looks_own: &dyn Fn(&Path) -> bool) -> Result<()>;

    /// Writes the folder's file `name`, which must be new unless it is the marker or one of the
    /// run's `names`. It returns the path, which is another if the user has changed the file.
    fn save(&self, name: &str, bytes: &[u8]) -> Result<PathBuf>;

    /// Removes one of the run's `names`, with a warning if it cannot.
    fn remove(&self, name: &str);

    /// Fails unless two JSON objects agree. The error names the first key that differs as a flag.
    fn ensure_same_flags(&self, stored: &str, given: &str) -> Result<()>;

    /// JSON that tells an engine from any other: its settings, and the hashes of its files.
    fn fingerprint(&self, spec: &EngineSpec) -> Result<String>;

    /// Fails unless two [fingerprints](Self::fingerprint) agree, and says how they differ.
    fn ensure_same_engine(&self, stored: &str, given: &str) -> Result<()>;

    /// The hash of a file.
    fn hash(&self, file: &Path) -> Result<String>;

    /// Tells the user how the run stands, or fails if a file had to be saved under another name.
    /// Every run in a folder ends with this.
    fn conclude(&self, text: &str) -> Result<()>;

    /// Warns the user.
    fn warn(&self, text: &str);
}
