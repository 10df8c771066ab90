//! The engines that find a book's leaves, one on each core.

use othello_books::values::{Job, Scale, Value};
use othello_core::{
    Engine, EngineSpec, Limits, Line, Move, Report, Score, ScoreKind, Stop, Turn, Unit,
};
use othello_host::{Context as _, Error, Host, Result, bail, ensure, machine, unless_stopped};

use crate::work::in_order;

/// The engine that searches when none is given.
pub const ENGINE: &str = "negascout";

/// The depth when no limit is given. An engine that counts points has no ProbCut, and so gets less.
const DEPTH_IN_DISCS: u32 = 20;
const DEPTH_IN_POINTS: u32 = 10;

/// Under any limit of nodes, `negascout` prunes as it does on a clock. That gives better values in the
/// same time than a less deep search with no such limit.
const ENDLESS_NODES: u64 = 1 << 50;

pub struct Searchers {
    pub scale: Scale,
    pub limits: Limits,
    /// Whether a search goes at least as deep as the one that it takes the place of.
    pub keeps_depth: bool,
    engines: Vec<Box<dyn Engine>>,
}

impl Searchers {
    /// So many `workers`, or as many as the cores hold.
    pub fn start(host: &Host, mut spec: EngineSpec, workers: Option<usize>) -> Result<Self> {
        ensure!(spec.limits.clock.is_none(), "a book takes no clock: give a limit for each search");
        (spec.book, spec.random_moves, spec.threads) = (None, 0, spec.threads.max(1));
        let usual =
            if host.is_scripted(&spec) { 1 } else { machine::cores() / host.threads(&spec) };
        let engines = (0..workers.map_or(usual, machine::within_cores)).map(|_| host.engine(&spec));
        let mut engines = engines.collect::<Result<Vec<_>>>()?;

        let (game, start) = (host.game(), Line::new(host.game().start()));
        let mut brief = Limits::depth(1);
        brief.nodes = Some(1000);
        let probe = engines[0].think(&Turn::new(&start, brief, 0), &mut |_| {});
        let (unit, depth) = match probe.map_err(Error::engine)?.score {
            Score::Discs(_) => (Unit::Discs, DEPTH_IN_DISCS),
            Score::Points(_) => (Unit::Points, DEPTH_IN_POINTS),
            _ => bail!("engine `{}` scores in neither discs nor points, as a book must", spec.name),
        };
        let mut limits = if spec.limits.is_empty() { Limits::depth(depth) } else { spec.limits };
        limits.nodes.get_or_insert(ENDLESS_NODES);
        Ok(Self { scale: Scale { game, unit }, limits, keeps_depth: false, engines })
    }

    /// Gives `done` each job with its best rival, in order.
    pub(super) fn search(
        &mut self,
        jobs: impl Iterator<Item = Job> + Send,
        stop: &Stop,
        mut done: impl FnMut(&Job, Option<(Move, Value)>) -> Result<()>,
    ) -> Result<()> {
        let &mut Self { scale, limits, keeps_depth, .. } = self;
        let work = |engine: &mut &mut Box<dyn Engine>, job: Job| {
            let mut limits = limits;
            limits.depth =
                limits.depth.map(|it| it.max(job.earlier_depth * u32::from(keeps_depth)));
            let best = Search { engine: &mut ***engine, scale, limits, stop }.best(&job);
            best.map(|best| (job, best))
        };
        in_order(self.engines.iter_mut().collect(), jobs, work, |found| {
            found.and_then(|(job, best)| done(&job, best))
        })
    }
}

struct Search<'a> {
    engine: &'a mut dyn Engine,
    scale: Scale,
    limits: Limits,
    stop: &'a Stop,
}

impl Search<'_> {
    /// Each job starts from an empty table, so its result does not depend on which engine gets it.
    fn best(&mut self, job: &Job) -> Result<Option<(Move, Value)>> {
        if job.rivals.is_empty() {
            return Ok(None);
        }
        self.engine.new_game();
        let (line, mut links) = (Line::new(job.position), job.position.moves());
        links.retain(|mv| !job.rivals.contains(mv));
        let report = self.think(&line, &links, self.limits)?;
        if job.rivals.contains(&report.best) {
            return Ok(Some((report.best, self.value(&report)?)));
        }
        // A searcher that cannot leave moves out is asked about each of the others in turn.
        let mut limits = self.limits;
        limits.depth = limits.depth.map(|depth| depth.saturating_sub(1).max(1));
        let values = job.rivals.iter().map(|&mv| {
            let report = self.think(&Line::replay(job.position, &[mv])?, &[], limits)?;
            let Value { score, depth } = self.value(&report)?;
            Ok((mv, Value { score: self.scale.before(score), depth: Value::SOLVED.min(depth + 1) }))
        });
        Ok(values.collect::<Result<Vec<_>>>()?.into_iter().max_by_key(|(_, value)| value.score))
    }

    fn think(&mut self, line: &Line, excluded: &[Move], limits: Limits) -> Result<Report<Move>> {
        let mut turn = Turn::new(line, limits, 0).stopped_by(self.stop);
        turn.excluded = excluded;
        let report = self.engine.think(&turn, &mut |_| {});
        unless_stopped(self.stop)?;
        report.map_err(Error::engine)
    }

    fn value(&self, report: &Report<Move>) -> Result<Value> {
        let score = self.scale.number(report.score).with_context(|| {
            format!(
                "the engine gave the score {}, not one in {}",
                report.score,
                self.scale.unit_name()
            )
        })?;
        let depth = match report.kind {
            ScoreKind::Exact => Value::SOLVED,
            _ => report.depth.min(u32::from(Value::SOLVED) - 1) as u8,
        };
        Ok(Value { score, depth })
    }
}
