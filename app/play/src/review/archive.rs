//! Reviews of one game or of many, on every core.

use std::sync::Arc;

use othello_core::{Book, Engine, EngineSpec, Record, Score, Stop};
use othello_formats::imposed;
use othello_host::{Context as _, Host, Result, ensure, machine};

use super::{Effort, Review, Verdict, review, stretches, trusts_book};
use crate::work::in_order;

/// Teams of like engines. Each team works on one game at a time.
pub struct Reviewers {
    spec: EngineSpec,
    teams: Vec<Vec<Box<dyn Engine>>>,
    book: Option<Arc<dyn Book>>,
}

impl Reviewers {
    /// The engines of `spec` for so many `games`, of which the `longest` has that many moves.
    ///
    /// Searches side by side use the cores better than threads in one search do, and they repeat.
    /// With fewer games than cores, several engines share a game.
    pub fn start(host: &Host, spec: &EngineSpec, games: usize, longest: usize) -> Result<Self> {
        let (workers, mut spec) = (machine::every_core(spec), spec.clone());
        spec.threads = 1;
        let size = workers.div_ceil(games).min(stretches(longest).count());
        let team = |_| (0..size).map(|_| host.engine(&spec)).collect();
        Ok(Self {
            teams: (0..workers.min(games)).map(team).collect::<Result<_>>()?,
            spec,
            book: None,
        })
    }

    /// The same, with the host's book if their engine [trusts](trusts_book) it.
    pub fn with_book(self, host: &Host) -> Result<Self> {
        Ok(Self { book: trusts_book(host, &self.spec).then(|| host.book()).transpose()?, ..self })
    }

    /// Gives the reviews to `done` in the order of `games`, with their numbers from 1.
    pub fn review(
        self,
        games: impl Iterator<Item = Record> + Send,
        stop: &Stop,
        each: impl Fn(&Verdict) + Sync,
        mut done: impl FnMut(usize, &Record, &Review) -> Result<()>,
    ) -> Result<()> {
        let effort = Effort::new(self.spec.limits);
        let work = |team: &mut Vec<Box<dyn Engine>>, (record, number): (Record, usize)| {
            let mut team: Vec<&mut dyn Engine> = team.iter_mut().map(|it| &mut **it as _).collect();
            let (book, imposed) = (self.book.as_deref(), imposed::count(&record));
            let each = |it: &Verdict| {
                if it.number > imposed {
                    each(it);
                }
            };
            let found = review(&mut team, book, record.line(), effort, stop, &each);
            (found.map(|review| review.after(imposed)), record, number)
        };
        in_order(self.teams, games.zip(1..), work, |(found, record, number)| {
            let review = found.with_context(|| format!("game {number}"))?;
            ensure!(
                review.verdicts.iter().all(|it| it.best_score != Score::Unknown),
                "engine `{}` gave no score: it needs an evaluator and more time",
                self.spec.name
            );
            done(number, &record, &review)
        })
    }
}

/// Finds what each move of a game lost, as `othello analyze` does.
///
/// `engine` is a SPEC, or none for the config's reviewer. Each verdict goes to `progress` once it is
/// final, in no fixed order and from any thread.
///
/// # Errors
/// If the SPEC is faulty, the engine fails or gives no scores, or `stop` is raised.
pub fn review_game(
    host: &Host,
    record: &Record,
    engine: Option<&str>,
    stop: &Stop,
    progress: impl Fn(&Verdict) + Sync,
) -> Result<Review> {
    let host = host.with_game(record.line().game());
    let spec = super::spec_of(&host, engine.unwrap_or(super::ENGINE), &Default::default())?;
    let moves = record.move_count();
    let mut found = Review::default();
    let keep = |_, _: &Record, review: &Review| {
        found.clone_from(review);
        Ok(())
    };
    Reviewers::start(&host, &spec, 1, moves)?.with_book(&host)?.review(
        [record.clone()].into_iter(),
        stop,
        progress,
        keep,
    )?;
    Ok(found)
}
