//! Drills: positions with the scores hidden, in which one move is asked for and graded.

mod endgames;
mod grade;
mod repertoire;
pub mod sources;

use std::collections::{HashSet, VecDeque};
use std::time::{Duration, Instant, SystemTime};

use othello_core::{Line, Move, Report, Setup, random};
use othello_host::Result;

use self::endgames::Setter;
pub use self::grade::Grade;
use crate::repertoire::Repertoire;
use crate::store::{Change, Kind, Question};
use crate::study::Kit;
use crate::work::{News, Task};

/// The most time that the analyst takes over a question. It starts when the question is put.
const GRADING_TIME: Duration = Duration::from_secs(3);

/// The sizes of the endgames that can be drilled, in empty squares.
pub const EMPTIES: std::ops::RangeInclusive<u32> = 4..=20;

/// What to drill.
#[derive(Clone, Debug)]
pub enum Course {
    Questions(Vec<Question>),
    /// One endgame after another, with this many empty squares, each played to its end.
    Endgames(u32),
    /// Positions with this many empty squares, in which only one move wins.
    Winning(u32),
    /// One line after another, with the opponent's replies as frequent as they are popular.
    Repertoire(Repertoire),
}

pub enum Stage {
    Preparing,
    Asking,
    /// The answer waits for the analyst.
    Answered(Option<Move>),
    Graded(Grade),
    Finished,
    Failed(String),
}

pub struct Drill {
    pub stage: Stage,
    pub question: Question,
    /// The analyst's latest report on the question. It is shown only with the grade.
    pub report: Option<Report<Move>>,
    /// How many questions were answered at the first try, and how many were missed.
    pub right: u32,
    pub missed: u32,
    pub queue: VecDeque<Question>,
    /// The last answer, until it is handed to the store.
    pub unsaved: Option<Change>,
    pub kit: Kit,
    /// What makes new questions once the queue is empty.
    course: Course,
    /// The positions that were missed, whose next turn in the queue does not count again.
    repeats: HashSet<Setup>,
    is_repeat: bool,
    /// When the question was put, and how long its answer took.
    asked: Instant,
    took: Duration,
    grading: Option<Task<Report<Move>>>,
    preparing: Option<Task<Option<Question>, ()>>,
    seed: u64,
}

impl Drill {
    pub fn new(kit: &Kit, mut course: Course, seed: u64) -> Self {
        let queue = match &mut course {
            Course::Questions(questions) => std::mem::take(questions).into(),
            _ => VecDeque::new(),
        };
        let mut drill = Self {
            stage: Stage::Preparing,
            question: Question::new(Kind::Best, "Drill", Line::new(kit.host.game().start())),
            report: None,
            right: 0,
            missed: 0,
            queue,
            unsaved: None,
            kit: kit.clone(),
            course,
            repeats: HashSet::new(),
            is_repeat: false,
            asked: Instant::now(),
            took: Duration::ZERO,
            grading: None,
            preparing: None,
            seed,
        };
        drill.take_up_next();
        drill
    }

    /// Whether another thread is at work on it.
    pub fn is_busy(&self) -> bool {
        self.grading.is_some() || self.preparing.is_some()
    }

    /// What the user is to do.
    pub fn task(&self) -> &'static str {
        match self.question.kind {
            Kind::Best => "find the best move",
            Kind::Opening => "play the opening's next move",
            Kind::Winning => "find the only winning move",
            Kind::Repertoire => "play a move of your repertoire",
        }
    }

    pub fn tally(&self) -> String {
        format!("{} right, {} missed", self.right, self.missed)
    }

    /// Goes on from a question that has been graded, or has failed.
    pub fn go_on(&mut self) -> Result<()> {
        let plays_on = matches!(self.course, Course::Endgames(_) | Course::Repertoire(_));
        match &self.stage {
            Stage::Graded(grade) if plays_on && !self.is_repeat => {
                let mut line = self.question.line.clone();
                line.play(grade.answer.filter(|_| grade.is_right).unwrap_or(grade.best))?;
                self.prepare(Some(line));
            }
            Stage::Graded(_) | Stage::Failed(_) => self.take_up_next(),
            _ => {}
        }
        Ok(())
    }

    pub fn hear(&mut self) {
        match Task::hear(&mut self.preparing) {
            Some(News::Done(Some(question))) => self.put(question, false),
            Some(News::Done(None)) => self.take_up_next(),
            Some(News::Failed(cause)) => self.stage = Stage::Failed(cause),
            _ => {}
        }
        while let Some(news) = Task::hear(&mut self.grading) {
            match news {
                News::Progress(report) | News::Done(report) => self.report = Some(report),
                News::Failed(cause) => self.stage = Stage::Failed(cause),
            }
        }
        self.grade();
    }

    /// Takes the answer to the question, or none from a user who gives up.
    pub fn answer(&mut self, answer: Option<Move>) {
        (self.stage, self.took) = (Stage::Answered(answer), self.asked.elapsed());
        self.grade();
    }

    fn take_up_next(&mut self) {
        match self.queue.pop_front() {
            Some(question) => {
                let is_repeat = self.repeats.contains(question.line.position().setup());
                self.put(question, is_repeat);
            }
            None => self.prepare(None),
        }
    }

    /// Has the next question made: the one that follows `line`, or else a fresh one. The task gives
    /// none if the line has no more.
    fn prepare(&mut self, line: Option<Line>) {
        self.seed = random::derive(self.seed, 0);
        let (kit, seed) = (self.kit.clone(), self.seed);
        let limits = kit.analyst.limits_within(GRADING_TIME);
        let (game, side) = (kit.host.game(), self.question.line.position().side());
        self.preparing =
            match self.course.clone() {
                Course::Questions(_) => None,
                Course::Endgames(empties) => Some(self.kit.analyst.ask(move |engine, job| {
                    match line {
                        Some(line) => {
                            Setter::new(engine, game, limits, &job.stop).play_on(line, side)
                        }
                        None => Setter::new(engine, game, limits, &job.stop)
                            .endgame(empties, seed)
                            .map(Some),
                    }
                })),
                Course::Winning(empties) => Some(self.kit.analyst.ask(move |engine, job| {
                    let games = kit.popularity().games;
                    Setter::new(engine, game, limits, &job.stop)
                        .only_win(games.as_deref(), empties, seed)
                        .map(Some)
                })),
                Course::Repertoire(own) => {
                    Some(self.kit.crew.spawn(move |_| {
                        repertoire::next(&own, &kit.popularity(), game, line, seed)
                    }))
                }
            };
        self.stage = if self.preparing.is_some() { Stage::Preparing } else { Stage::Finished };
        self.grading = None;
    }

    fn put(&mut self, question: Question, is_repeat: bool) {
        let limits = self.kit.analyst.limits_within(GRADING_TIME);
        self.report = grade::known_report(&question, self.kit.values().as_deref());
        self.grading =
            self.report.is_none().then(|| self.kit.analyst.all_moves(&question.line, limits));
        (self.is_repeat, self.asked) = (is_repeat, Instant::now());
        (self.question, self.stage) = (question, Stage::Asking);
    }

    /// Grades the answer, once there is one and enough is known.
    fn grade(&mut self) {
        let (Stage::Answered(answer), Some(report)) = (&self.stage, &self.report) else { return };
        if self.grading.is_some() && self.question.kind == Kind::Best {
            return;
        }
        let grade = Grade::new(&self.question, report, *answer);
        let (is_right, counts) = (grade.is_right, !grade.is_trivial && !self.is_repeat);
        if !is_right && !grade.is_trivial {
            self.repeats.insert(*self.question.line.position().setup());
            self.queue.push_back(self.question.clone());
        }
        if counts {
            *(if is_right { &mut self.right } else { &mut self.missed }) += 1;
            let (question, took, time) = (self.question.clone(), self.took, SystemTime::now());
            self.unsaved = Some(Change::Answer { question, is_right, took, time });
        }
        self.stage = Stage::Graded(grade);
    }
}
