//! Drills: positions with the scores hidden, in which one move is asked for and graded.

pub mod sources;

use std::collections::{HashSet, VecDeque};
use std::time::{Duration, SystemTime};

use othello_core::{Line, Move, Report, Score, ScoreKind, Setup, random};
use othello_host::Result;

use crate::store::{Change, Question};
use crate::study::Kit;
use crate::work::{News, Task};

/// The most time that the analyst takes over a question. It starts when the question is put.
const GRADING_TIME: Duration = Duration::from_secs(3);
/// The discs by which an answer may trail the best, when the scores are only estimates.
const TOLERANCE: f64 = 1.0;

/// What to drill.
#[derive(Clone, Debug)]
pub enum Course {
    Questions(Vec<Question>),
    /// One endgame after another, with this many empty squares, each played to its end.
    Endgames(u32),
}

pub struct Grade {
    /// What was played, unless the answer was asked for.
    pub answer: Option<Move>,
    pub best: Move,
    pub is_right: bool,
    /// How far the answer's score is from the best one's.
    pub loss: Option<Score>,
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
    endgames: Option<u32>,
    /// The positions that have been graded. Only a first try counts.
    seen: HashSet<Setup>,
    is_first_try: bool,
    pub grading: Option<Task<Report<Move>>>,
    pub preparing: Option<Task<Option<Line>, ()>>,
    pub kit: Kit,
    seed: u64,
}

impl Drill {
    pub fn new(kit: &Kit, course: Course, seed: u64) -> Self {
        let (queue, endgames) = match course {
            Course::Questions(questions) => (questions.into(), None),
            Course::Endgames(empties) => (VecDeque::new(), Some(empties)),
        };
        let line = Line::new(kit.host.game().start());
        let mut drill = Self {
            stage: Stage::Preparing,
            question: Question { title: "Endgame".to_owned(), line, expected: None },
            report: None,
            right: 0,
            missed: 0,
            queue,
            unsaved: None,
            endgames,
            seen: HashSet::new(),
            is_first_try: true,
            grading: None,
            preparing: None,
            kit: kit.clone(),
            seed,
        };
        drill.take_up_next();
        drill
    }

    /// Goes on from a question that has been graded, or has failed.
    pub fn go_on(&mut self) -> Result<()> {
        match &self.stage {
            Stage::Graded(grade) if self.endgames.is_some() && self.is_first_try => {
                self.go_on_after(grade.answer.filter(|_| grade.is_right).unwrap_or(grade.best))?;
            }
            Stage::Graded(_) | Stage::Failed(_) => self.take_up_next(),
            _ => {}
        }
        Ok(())
    }

    pub fn hear(&mut self) {
        match Task::hear(&mut self.preparing) {
            Some(News::Done(Some(line))) => {
                let empties = line.position().moves_left().unwrap_or_default();
                let title = format!("Endgame, {empties} empty");
                self.put(Question { title, line, expected: None });
            }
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

    fn take_up_next(&mut self) {
        match (self.queue.pop_front(), self.endgames) {
            (Some(question), _) => self.put(question),
            (None, None) => (self.stage, self.grading) = (Stage::Finished, None),
            (None, Some(empties)) => {
                self.seed = random::derive(self.seed, 0);
                let (game, seed) = (self.kit.host.game(), self.seed);
                let limits = self.kit.analyst.limits_within(GRADING_TIME);
                self.prepare(self.kit.analyst.ask(move |engine, job| {
                    sources::endgame(engine, game, empties, limits, seed, &job.stop).map(Some)
                }));
            }
        }
    }

    /// Has the analyst answer `mv`, up to the person's next choice.
    fn go_on_after(&mut self, mv: Move) -> Result<()> {
        let mut line = self.question.line.clone();
        let (side, limits) = (line.position().side(), self.kit.analyst.limits_within(GRADING_TIME));
        line.play(mv)?;
        self.prepare(self.kit.analyst.ask(move |engine, job| {
            let has_choice = sources::play_on(engine, &mut line, side, limits, &job.stop)?;
            Ok(has_choice.then_some(line))
        }));
        Ok(())
    }

    fn prepare(&mut self, task: Task<Option<Line>, ()>) {
        (self.stage, self.grading, self.preparing) = (Stage::Preparing, None, Some(task));
    }

    fn put(&mut self, question: Question) {
        let limits = self.kit.analyst.limits_within(GRADING_TIME);
        self.grading = Some(self.kit.analyst.all_moves(&question.line, limits));
        self.is_first_try = self.seen.insert(*question.line.position().setup());
        (self.question, self.stage, self.report) = (question, Stage::Asking, None);
    }

    /// Takes the answer to the question, or none from a user who gives up.
    pub fn answer(&mut self, answer: Option<Move>) {
        self.stage = Stage::Answered(answer);
        self.grade();
    }

    /// Grades the answer, once there is one and enough is known.
    fn grade(&mut self) {
        let (Stage::Answered(answer), Some(report)) = (&self.stage, &self.report) else { return };
        let (answer, expected) = (*answer, self.question.expected);
        if self.grading.is_some() && expected.is_none() {
            return;
        }
        let scored = report.candidates.iter().find(|it| Some(it.mv) == answer);
        let loss = scored.and_then(|it| shortfall(report.score, it.score));
        let slack = if report.kind == ScoreKind::Heuristic { TOLERANCE } else { 0.0 };
        let is_as_good = answer == Some(report.best)
            || scored.is_some_and(|it| it.score == report.score)
            || matches!(loss, Some(loss @ Score::Discs(_)) if loss.number() <= slack);
        let is_right = expected.map_or(is_as_good, |mv| Some(mv) == answer);
        let best = expected.unwrap_or(report.best);
        self.stage = Stage::Graded(Grade { answer, best, is_right, loss });

        if !is_right {
            self.queue.push_back(self.question.clone());
        }
        if self.is_first_try {
            *(if is_right { &mut self.right } else { &mut self.missed }) += 1;
            let (question, time) = (self.question.clone(), SystemTime::now());
            self.unsaved = Some(Change::Answer { question, is_right, time });
        }
    }
}

/// How far `score` is below `best`, if the two count the same thing.
fn shortfall(best: Score, score: Score) -> Option<Score> {
    match (best, score) {
        (Score::Discs(best), Score::Discs(score)) => Some(Score::Discs(best - score)),
        (Score::Points(best), Score::Points(score)) => Some(Score::Points(best - score)),
        _ => None,
    }
}
