//! The rounds of a run. Every seed follows from the number of a game, and a checkpoint holds the
//! whole state, so a resumed run ends as an unbroken one does.

use std::ops::Range;
use std::path::Path;
use std::sync::atomic::{AtomicU64, Ordering};

use othello_core::random::derive;
use othello_core::text::path_text;
use othello_core::{Limits, Side, Stop};
use othello_dqn::training::{Agent, Learner, Lesson, labelled_game};
use othello_dqn::{Network, Weights};
use othello_host::files::{self, RunFolder};
use othello_host::{Context as _, Host, Result, ensure, warn};
use serde::{Deserialize, Serialize};
use serde_json::json;

use super::Args;
use super::bench::{Bench, Benches};
use super::curve::{self, Point, Stage};
use super::settings::{BATCH, Settings, Sources};
use crate::progress::Progress;
use crate::train::{flags, run_in};
use crate::{interrupt, output};

const CHECKPOINT: &str = "checkpoint.safetensors";
const CURVE: &str = "curve.csv";

/// The games that measure each round. They have the same openings every time.
const TEST_GAMES: u64 = 100;

/// The uses of the run's seed.
enum Stream {
    Weights,
    Games,
    Minibatches,
    Tests,
    Labels,
}

/// What a checkpoint holds besides the learner.
#[derive(Serialize, Deserialize)]
struct Notes {
    settings: Settings,
    sources: Option<Sources>,
    curve: Vec<Point>,
}

impl Notes {
    fn ensure_same(&self, settings: &Settings, sources: &Sources, folder: &str) -> Result<()> {
        flags::ensure_same(&self.settings, settings)?;
        let Some(stored) = &self.sources else {
            warn(format_args!(
                "{folder} records --teacher and --from only by name, so a change to the engine or \
                 the file cannot be checked"
            ));
            return Ok(());
        };
        stored.ensure_same(sources)
    }
}

pub struct Run<'a> {
    network: Network,
    args: &'a Args,
    folder: RunFolder,
    notes: Notes,
    learner: Learner,
    benches: Benches,
    /// Those of the teacher.
    limits: Limits,
    stop: Stop,
}

impl<'a> Run<'a> {
    /// Takes up the run in the folder of `args`, or starts one there.
    pub fn open(network: Network, args: &'a Args, host: &'a Host) -> Result<Self> {
        let settings = Settings::new(network, args);
        ensure!(settings.labelled_games + args.games > 0, "there are no games: raise --games");
        let teacher = host.spec(&settings.teacher)?;
        let benches = Benches::new(host, &teacher)?;

        let (checkpoint, name) = (args.out.join(CHECKPOINT), path_text(&args.out));
        let result = weights_file(network);
        let names = [CHECKPOINT, &result, CURVE];
        let sources = Sources::new(host, args, &teacher, &args.out.join(&result))?;
        let stored = checkpoint.is_file().then(|| Ok(Learner::resume(network, &checkpoint)?));
        let (folder, learner, notes) = if let Some((learner, notes)) = run_in(stored, args.force)? {
            Notes::ensure_same(&notes, &settings, &sources, &name)
                .with_context(|| format!("cannot resume {name}"))?;
            let looks_own = |file: &Path| match file.file_name() {
                Some(it) if it == CURVE => {
                    files::read_own(file, 1 << 28).is_ok_and(|text| curve::is_csv(&text))
                }
                _ => file == checkpoint || Weights::read(network, file).is_ok(),
            };
            (RunFolder::resume(&args.out, &names, args.force, looks_own)?, learner, notes)
        } else {
            let folder = RunFolder::start(&args.out, &names, args.force)?;
            let learner = match &args.from {
                Some(file) => Learner::new(Weights::read(network, file)?),
                None => Learner::untrained(network, derive(settings.seed, Stream::Weights as u64)),
            };
            (folder, learner, Notes { settings, sources: Some(sources), curve: Vec::new() })
        };
        let (limits, stop) = (teacher.limits, interrupt::stop_on_signal()?);
        Ok(Self { network, args, folder, notes, learner, benches, limits, stop })
    }

    pub fn finish(mut self) -> Result<()> {
        let labelled = self.notes.settings.labelled_games;
        let total = labelled + self.args.games.next_multiple_of(BATCH);
        let mut played = self.notes.curve.last().map_or(0, |point| point.games);
        // An earlier run may have been killed between its checkpoint and these files.
        if played > 0 {
            self.write_results()?;
        }
        let progress = Progress::new(played, total);
        while played < total {
            let (stage, last) =
                if played < labelled { (Stage::Labels, labelled) } else { (Stage::Dqn, total) };
            let end =
                (played + 1).next_multiple_of(self.args.round.next_multiple_of(BATCH)).min(last);
            let point = self.round(stage, played..end, &progress)?;
            let line = if output::is_json() { json!(point).to_string() } else { point.to_string() };
            self.notes.curve.push(point);
            self.folder.write(CHECKPOINT, &self.learner.checkpoint(&self.notes))?;
            self.write_results()?;
            progress.above(|| output::line(line))?;
            played = end;
        }
        drop(progress);
        self.folder.ensure_in_place()?;
        let result = path_text(self.folder.file(&weights_file(self.network)));
        output::notice(format_args!("The weights after {played} games are in {result}"));
        Ok(())
    }

    fn write_results(&mut self) -> Result<()> {
        self.folder.write(&weights_file(self.network), &self.learner.weights().to_bytes())?;
        self.folder.write(CURVE, &curve::csv(&self.notes.curve)?)
    }

    fn round(&mut self, stage: Stage, games: Range<u64>, progress: &Progress) -> Result<Point> {
        let (done, mut errors) = (AtomicU64::new(games.start), Vec::new());
        let count = |games| {
            let done = done.fetch_add(games, Ordering::Relaxed) + games;
            progress.update(|| (done, "games".to_owned()));
        };
        let (settings, stop) = (&self.notes.settings, &self.stop);
        let Settings { random_moves, shaping, .. } = *settings;
        let seed = |stream: Stream, index| derive(derive(settings.seed, stream as u64), index);
        let limits = self.limits;
        let lesson = |epsilon| Lesson { limits, random_moves, epsilon, shaping, stop };
        // Each pair of games has one opening, with the colours swapped.
        let play = |agent: &Agent, bench: &mut Bench, epsilon, stream, game: u64| {
            let side = Side::BOTH[game as usize % 2];
            agent.play(&mut *bench.teacher, lesson(epsilon), side, seed(stream, game / 2))
        };
        for first in games.clone().step_by(BATCH as usize) {
            let (batch, rate) = (first..first + BATCH, settings.rate(first));
            let agent = Agent::new(self.learner.weights());
            errors.push(match stage {
                Stage::Labels => {
                    let games =
                        self.benches.each(batch, stop, |Bench { labeller, teacher }, game| {
                            count(1);
                            let seed = seed(Stream::Labels, game);
                            labelled_game(
                                &agent,
                                &mut **labeller,
                                &mut **teacher,
                                lesson(0.0),
                                seed,
                            )
                        })?;
                    let positions = games.into_iter().flatten().collect();
                    self.learner.imitate(positions, rate, seed(Stream::Minibatches, first))?
                }
                Stage::Dqn => {
                    let games = self.benches.each(batch, stop, |bench, game| {
                        count(1);
                        let epsilon = settings.epsilon(first);
                        Ok(play(&agent, bench, epsilon, Stream::Games, game)?.transitions)
                    })?;
                    self.learner.reinforce(
                        &games.concat(),
                        rate,
                        seed(Stream::Minibatches, first),
                    )?
                }
            });
        }
        let agent = Agent::new(self.learner.weights());
        let margins = self.benches.each(0..TEST_GAMES, stop, |bench, game| {
            count(0);
            Ok(play(&agent, bench, 0.0, Stream::Tests, game)?.margin)
        })?;
        Ok(Point::new(games.end, stage, &errors, &margins))
    }
}

fn weights_file(network: Network) -> String {
    format!("{network}.safetensors")
}
