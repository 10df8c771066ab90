use std::sync::Arc;
use std::time::Instant;

use super::history::History;
use super::{Books, Engine, EngineSpec, Explanation, Turn};
use crate::simd::Level;
use crate::{
    Book, Error, Evaluator, EvaluatorContext, Game, Limits, Move, Playable, PluginKind, Position,
    Progress, Registry, Report, Request, Result, ScoreKind, Searcher, SearcherContext, random,
};

/// One plugin of an engine, with the words by which errors name it.
struct Part<T> {
    plugin: T,
    label: String,
}

struct Composed<B: Playable> {
    searcher: Part<Box<dyn Searcher<B>>>,
    evaluator: Option<Part<Arc<dyn Evaluator<B>>>>,
    books: Books,
    random_moves: u32,
    history: History<B>,
}

pub(crate) fn compose<B: Playable>(
    registry: &Registry,
    spec: &EngineSpec,
) -> Result<Box<dyn Engine>> {
    let game = Game::of::<B>();
    let simd = spec.simd.unwrap_or_else(Level::best);
    if !simd.is_supported() {
        return Err(Error::new(format!("this CPU lacks {simd}; its best is {}", Level::best())));
    }

    let mut evaluator_choice = spec.evaluator_for(registry, game)?;
    let evaluator = evaluator_choice.as_mut().map(|choice| -> Result<_> {
        let plugin = registry.find_for(PluginKind::Evaluator, &choice.name, game)?;
        choice.options = plugin.complete(&choice.options)?;
        let context = EvaluatorContext { options: choice.options.clone(), simd };
        Ok(Part { plugin: plugin.build_evaluator::<B>(&context)?, label: plugin.to_string() })
    });
    let evaluator = evaluator.transpose()?;

    let books = spec.books().map(|choice| {
        let plugin = registry.find_for(PluginKind::Book, &choice.name, game)?;
        Ok((plugin.to_string(), plugin.build_book(game, &choice.options)?))
    });
    let books = Books(books.collect::<Result<_>>()?);

    let plugin = registry.find_for(PluginKind::Searcher, &spec.searcher.name, game)?;
    let context = SearcherContext {
        options: plugin.complete(&spec.searcher.options)?,
        evaluator: evaluator.as_ref().map(|part| Arc::clone(&part.plugin)),
        threads: spec.threads.max(1),
        hash_mib: spec.hash_mib,
        simd,
        evaluator_choice,
        is_nudged: spec.is_nudged,
    };
    let searcher = Part { plugin: plugin.build_searcher(&context)?, label: plugin.to_string() };

    let (random_moves, history) = (spec.random_moves, History::new());
    Ok(Box::new(Composed { searcher, evaluator, books, random_moves, history }))
}

impl<B: Playable> Composed<B> {
    fn board(position: &Position) -> Result<B> {
        position.board().ok_or_else(|| {
            Error::new(format!("an engine for {} cannot play {}", B::NAME, position.game()))
        })
    }

    fn random_move(&self, turn: &Turn<'_>, seed: u64) -> Option<Report<Move>> {
        let own_moves_played = turn.line.moves().len() / 2;
        if own_moves_played >= self.random_moves as usize {
            return None;
        }
        let moves = turn.line.position().moves();
        random::pick(&mut random::generator(seed), moves.into_iter()).map(Report::new)
    }

    fn book_move(&self, turn: &Turn<'_>, seed: u64) -> Result<Option<Report<Move>>> {
        if !turn.line.has_standard_start() {
            return Ok(None);
        }
        let moves = self.books.moves_after(turn.line)?;
        let Some(mv) = random::pick(&mut random::generator(seed), moves.into_iter()) else {
            return Ok(None);
        };
        let mut values = self.books.values(turn.line.position())?;
        values.sort_by_key(|value| value.mv != mv);
        let has_value = values.first().is_some_and(|value| value.mv == mv);
        values.truncate(if has_value { turn.candidates.max(1) } else { 0 });
        let report = Report::of_book(&self.books, turn.line.position(), &values)?;
        Ok(report.or(Some(Report { kind: ScoreKind::Book, ..Report::new(mv) })))
    }

    fn search(
        &mut self,
        turn: &Turn<'_>,
        seed: u64,
        progress: Progress<'_, Move>,
    ) -> Result<Report<Move>> {
        self.history.follow(turn.line);
        let History { boards, moves } = &self.history;
        let board = boards[moves.len()];
        let excluded: Vec<_> =
            turn.excluded.iter().flat_map(|mv| board.decode(mv.code())).collect();
        let request = Request {
            board,
            history: &boards[..moves.len()],
            moves,
            limits: turn.limits,
            seed,
            stop: turn.stop.clone(),
            candidates: turn.candidates,
            excluded: &excluded,
        };
        let mut forward = |report: &Report<B::Move>| progress(&report.map(Move::of::<B>));
        let found = self.searcher.plugin.search(&request, &mut forward);
        // The scores that stood in for the evaluator's must not reach a later search.
        self.evaluator_fault().inspect_err(|_| self.searcher.plugin.new_game())?;
        let report = found.map_err(|cause| cause.within(&self.searcher.label))?.map(Move::of::<B>);
        ensure_legal(turn.line.position(), report.best, &self.searcher.label)?;
        Ok(report)
    }

    fn prepare(&self) {
        self.evaluator.iter().for_each(|evaluator| evaluator.plugin.prepare());
    }

    fn evaluator_fault(&self) -> Result<()> {
        let Some(evaluator) = &self.evaluator else { return Ok(()) };
        evaluator.plugin.take_fault().map_err(|cause| cause.within(&evaluator.label))
    }
}

pub(super) fn ensure_legal(position: &Position, mv: Move, culprit: &str) -> Result<()> {
    match position.play(mv) {
        Some(_) => Ok(()),
        None => Err(Error::new(format!(
            "{culprit} chose the illegal move {} in {position}",
            position.move_text(mv)
        ))),
    }
}

impl<B: Playable> Engine for Composed<B> {
    fn think(&mut self, turn: &Turn<'_>, progress: Progress<'_, Move>) -> Result<Report<Move>> {
        let mut started = Instant::now();
        Self::board(turn.line.position())?;
        if turn.line.outcome().is_some() {
            return Err(Error::new("the game is already over"));
        }
        let seed = random::derive(turn.seed, turn.line.moves().len() as u64);
        let report = if let Some(report) = self.random_move(turn, seed) {
            report
        } else if let Some(report) = self.book_move(turn, seed)? {
            report
        } else {
            // A longer search absorbs the evaluator's start-up, and may never need all of it.
            let Limits { time, clock, .. } = turn.limits;
            if clock.is_some() || time.is_some_and(|time| time.as_millis() < 500) {
                self.prepare();
                started = Instant::now();
            }
            self.search(turn, seed, &mut |report| {
                progress(&Report { elapsed: started.elapsed(), ..report.clone() });
            })?
        };
        Ok(Report { elapsed: started.elapsed(), ..report })
    }

    fn new_game(&mut self) {
        self.prepare();
        self.searcher.plugin.new_game();
    }

    fn explain(&mut self, position: &Position) -> Result<Option<Explanation>> {
        let board = Self::board(position)?;
        let explanation = self.evaluator.as_ref().map(|Part { plugin, .. }| Explanation {
            value: plugin.worker().position(&board),
            unit: plugin.unit(),
            terms: plugin.terms(&board),
        });
        self.evaluator_fault()?;
        Ok(explanation)
    }
}
