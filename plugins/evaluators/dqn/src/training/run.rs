//! The rounds of a run. Every seed follows from the number of a game, and a checkpoint holds the
//! whole state, so a resumed run ends as an unbroken one does.

use std::ops::Range;
use std::path::PathBuf;
use std::sync::atomic::{AtomicU64, Ordering};

use othello_core::random::derive;
use othello_core::text::{path_text, read_bytes};
use othello_core::{Error, InternalLab, Limits, Result, Side};
use serde::{Deserialize, Serialize};
use serde_json::json;

use super::agent::{Agent, Lesson};
use super::curve::{self, Point, Stage};
use super::engines::{Engines, Pool};
use super::labels::labelled_game;
use super::learner::Learner;
use super::settings::{BATCH, Settings, Sources};
use crate::weights::{Network, Weights};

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
    fn ensure_same(
        &self,
        lab: &dyn InternalLab,
        settings: &Settings,
        sources: &Sources,
    ) -> Result<()> {
        lab.ensure_same_flags(&json!(self.settings).to_string(), &json!(settings).to_string())?;
        let Some(stored) = &self.sources else {
            lab.warn(&format!(
                "{} records --teacher and --from only by name, so a change to the engine or \
                 the file cannot be checked",
                path_text(&lab.job().out)
            ));
            return Ok(());
        };
        stored.ensure_same(lab, sources)
    }
}

pub struct Run<'a> {
    network: Network,
    lab: &'a dyn InternalLab,
    notes: Notes,
    learner: Learner,
    pool: Pool,
    /// Those of the teacher.
    limits: Limits,
    /// The games to have played in all, labelled ones included.
    total: u64,
}

impl<'a> Run<'a> {
    /// Takes up the run in the job's folder, or starts one there.
    pub fn open(network: Network, lab: &'a dyn InternalLab) -> Result<Self> {
        let (settings, out) = (Settings::new(lab)?, &lab.job().out);
        let games = lab.options().int::<u64>("games")?.next_multiple_of(BATCH);
        let total = settings.labelled_games + games;
        if total == 0 {
            return Err(Error::new("there are no games: raise --games"));
        }
        let teacher = lab.spec(Some(&settings.teacher))?;
        let pool = Pool::new(lab, &teacher)?;

        let result = weights_file(network);
        let names = [CHECKPOINT, &result, CURVE];
        let sources = Sources::new(lab, &settings, &teacher, &out.join(&result))?;
        let mut stored = None;
        lab.find_run(CHECKPOINT, &mut |file| {
            Learner::resume::<Notes>(network, file).map(|it| stored = Some(it))
        })?;
        let (learner, notes) = if let Some((learner, notes)) = stored {
            notes
                .ensure_same(lab, &settings, &sources)
                .map_err(|cause| cause.within(format_args!("cannot resume {}", path_text(out))))?;
            lab.resume(&names, &|file| match file.file_name() {
                Some(it) if it == CURVE => {
                    read_bytes(file, 1 << 28).is_ok_and(|it| curve::is_csv(&it))
                }
                _ => file.ends_with(CHECKPOINT) || Weights::read(network, file).is_ok(),
            })?;
            (learner, notes)
        } else {
            lab.start(&names, &[])?;
            let learner = match &settings.from {
                Some(file) => Learner::new(Weights::read(network, file.as_ref())?),
                None => Learner::untrained(network, derive(settings.seed, Stream::Weights as u64)),
            };
            (learner, Notes { settings, sources: Some(sources), curve: Vec::new() })
        };
        Ok(Self { network, lab, notes, learner, pool, limits: teacher.limits, total })
    }

    /// Plays the remaining rounds, and says where the weights are.
    pub fn finish(mut self) -> Result<()> {
        let (labelled, total) = (self.notes.settings.labelled_games, self.total);
        let round = self.lab.options().int::<u64>("round")?.next_multiple_of(BATCH);
        let mut played = self.notes.curve.last().map_or(0, |point| point.games);
        // An earlier run may have been killed between its checkpoint and these files.
        let mut result = if played > 0 { self.write_results()? } else { PathBuf::new() };
        while played < total {
            let (stage, last) =
                if played < labelled { (Stage::Labels, labelled) } else { (Stage::Dqn, total) };
            let end = (played + 1).next_multiple_of(round).min(last);
            let point = self.round(stage, played..end)?;
            let (text, json) = (point.to_string(), json!(point).to_string());
            self.notes.curve.push(point);
            self.lab.save(CHECKPOINT, &self.learner.checkpoint(&self.notes))?;
            result = self.write_results()?;
            self.lab.report(&text, &json)?;
            played = end;
        }
        self.lab
            .conclude(&format!("The weights after {played} games are in {}", path_text(&result)))
    }

    /// Writes the weights and the curve, and returns the path of the weights.
    fn write_results(&self) -> Result<PathBuf> {
        let path =
            self.lab.save(&weights_file(self.network), &self.learner.weights().to_bytes())?;
        self.lab.save(CURVE, &curve::csv(&self.notes.curve)).and(Ok(path))
    }

    fn round(&mut self, stage: Stage, games: Range<u64>) -> Result<Point> {
        let (done, mut errors) = (AtomicU64::new(games.start), Vec::new());
        let count = |games| {
            let done = done.fetch_add(games, Ordering::Relaxed) + games;
            self.lab.progress(done, self.total, "games");
        };
        let (settings, stop) = (&self.notes.settings, self.lab.stop());
        let Settings { random_moves, shaping, .. } = *settings;
        let seed = |stream: Stream, index| derive(derive(settings.seed, stream as u64), index);
        let limits = self.limits;
        let lesson = |epsilon| Lesson { limits, random_moves, epsilon, shaping, stop };
        // Each pair of games has one opening, with the colours swapped.
        let play = |agent: &Agent, engines: &mut Engines, epsilon, stream, game: u64| {
            let side = Side::BOTH[game as usize % 2];
            agent.play(&mut *engines.teacher, lesson(epsilon), side, seed(stream, game / 2))
        };
        for first in games.clone().step_by(BATCH as usize) {
            let (batch, rate) = (first..first + BATCH, settings.rate(first));
            let agent = Agent::new(self.learner.weights());
            let minibatch_seed = seed(Stream::Minibatches, first);
            errors.push(match stage {
                Stage::Labels => {
                    let games = self.pool.each(batch, stop, |engines, game| {
                        count(1);
                        labelled_game(&agent, engines, lesson(0.0), seed(Stream::Labels, game))
                    })?;
                    let positions = games.into_iter().flatten().collect();
                    self.learner.imitate(positions, rate, minibatch_seed)?
                }
                Stage::Dqn => {
                    let games = self.pool.each(batch, stop, |engines, game| {
                        count(1);
                        let epsilon = settings.epsilon(first);
                        Ok(play(&agent, engines, epsilon, Stream::Games, game)?.transitions)
                    })?;
                    self.learner.reinforce(&games.concat(), rate, minibatch_seed)?
                }
            });
        }
        let agent = Agent::new(self.learner.weights());
        let margins = self.pool.each(0..TEST_GAMES, stop, |engines, game| {
            count(0);
            Ok(play(&agent, engines, 0.0, Stream::Tests, game)?.margin)
        })?;
        Ok(Point::new(games.end, stage, &errors, &margins))
    }
}

fn weights_file(network: Network) -> String {
    format!("{network}.safetensors")
}
