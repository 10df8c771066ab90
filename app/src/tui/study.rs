//! The screen of a study, and what keys and clicks do in it.

use crossterm::event::KeyCode;
use othello_core::{Line, Move};
use othello_host::{Context as _, Result, ensure};
use othello_play::book::Lesson;
use othello_play::study::{Study, Tab, step};

use super::entry::Entry;
use super::event::{Command, Input, Target};

pub struct StudyScreen {
    pub study: Study,
    pub entry: Entry,
    /// Whether the board is shown from the other side.
    pub is_turned: bool,
    /// Whether the last key was a Delete that waits to be confirmed.
    is_deleting: bool,
}

impl StudyScreen {
    pub const COMMANDS: &[Command] = {
        use Command::*;
        &[
            Review,
            NextMistake,
            LastMistake,
            TryBest,
            Train,
            Scores,
            Comment,
            Sign,
            Imposed,
            Repertoire,
            Games,
            Deepen,
            Extend,
            MainLine,
            Promote,
            Edit,
            PlayOn,
            Engines,
            Copy,
            Save,
            Turn,
            Stable,
            Numbers,
            MirrorFalling,
            MirrorRising,
        ]
    };

    pub fn new(study: Study) -> Self {
        Self { study, entry: Entry::default(), is_turned: false, is_deleting: false }
    }

    /// The commands that the help line offers now.
    pub fn offers(&self) -> Vec<Command> {
        use Command::*;
        let study = &self.study;
        let is_mistake = study.verdict().is_some_and(|it| it.best != it.played);
        let mut commands = match (study.tab, study.reviewed()) {
            (Tab::Games, _) => vec![Games, Engines],
            (Tab::Repertoire, _) => vec![Repertoire],
            (_, Some(_)) if study.fork().is_some() => vec![NextMistake],
            (_, Some(_)) if is_mistake => vec![Comment, NextMistake, TryBest],
            (_, Some(_)) => vec![Comment, NextMistake, Train],
            (_, None) if study.fork().is_some() => vec![Comment, Review],
            (_, None) => vec![Review, Comment, PlayOn, Save],
        };
        commands.extend(study.fork().map(|_| MainLine));
        commands.extend([Menu, Help, Quit]);
        commands
    }

    pub fn handle(&mut self, input: &Input) -> Result<()> {
        // The board may have been moved from outside, which must not cost this key.
        self.follow();
        self.is_deleting &= matches!(input, Input::Key(KeyCode::Delete) | Input::Hover(_));
        match *input {
            Input::Key(key) if self.entry.is_blank() && self.press(key)? => {}
            Input::Click(Target::Move(mv)) => self.study.play(self.study.ply, mv)?,
            Input::Hover(Target::Move(mv)) => self.choose(Some(mv)),
            Input::Click(Target::Ply(ply)) => self.study.go_to(ply),
            Input::Click(Target::Reviewed(ply)) => self.study.go_to_reviewed(ply)?,
            Input::Click(Target::Branch(ply, mv)) => self.study.play(ply, mv)?,
            Input::Click(Target::Tab(tab)) => self.study.show(tab),
            _ => {
                if let Some(line) = self.entry.several_moves(input, &self.study.line_so_far()) {
                    return self.add(&line);
                }
                let position = *self.study.position();
                if let Some(mv) = self.entry.handle(input, &position, self.is_turned)? {
                    self.study.play(self.study.ply, mv)?;
                }
            }
        }
        self.follow();
        Ok(())
    }

    pub fn obey(&mut self, command: Command) -> Result<()> {
        self.is_deleting = false;
        match command {
            Command::Turn => self.is_turned ^= true,
            Command::Scores => self.study.toggle_scores(),
            Command::Deepen => self.study.learn(Lesson::Moves)?,
            Command::Extend => self.study.learn(Lesson::Subtree)?,
            Command::Review => self.study.review(self.study.tab == Tab::Review)?,
            Command::TryBest => self.study.try_best()?,
            Command::Sign => self.study.next_sign()?,
            Command::NextMistake | Command::LastMistake => {
                self.study.seek_mistake(command == Command::NextMistake)?;
            }
            Command::MainLine => self.study.go_to_main_line()?,
            Command::Promote => self.study.promote()?,
            _ => command.diagonal().map_or(Ok(()), |diagonal| self.study.mirror(diagonal))?,
        }
        self.follow();
        Ok(())
    }

    pub fn add(&mut self, line: &Line) -> Result<()> {
        self.study.add(line).map(|()| self.follow())
    }

    /// Drops a half-made move once the board shows another position.
    fn follow(&mut self) {
        if self.study.take_jump() {
            self.entry = Entry::default();
        }
    }

    /// Says whether `key` is one of those that move about.
    fn press(&mut self, key: KeyCode) -> Result<bool> {
        use KeyCode::*;
        let study = &mut self.study;
        match key {
            Left | PageUp | Backspace | Char('u') => study.go_back(),
            Right | PageDown => study.go_to(study.ply + 1),
            Home => study.go_to(0),
            End => study.go_to(usize::MAX),
            Up | Down => {
                let next = step(&study.listed_moves(), study.chosen, key == Down);
                self.choose(next);
            }
            Tab | BackTab => {
                let next = step(&othello_play::study::Tab::ALL, Some(study.tab), key == Tab);
                study.show(next.unwrap_or(study.tab));
            }
            Enter | Char(' ') => {
                let mv = study.chosen.or_else(|| study.listed_moves().first().copied());
                study.play(study.ply, mv.context("the game is over")?)?;
            }
            Char(bracket @ ('[' | ']')) => study.change_branch(bracket == ']')?,
            Delete => {
                self.is_deleting = study.would_prune_work() && !self.is_deleting;
                ensure!(
                    !self.is_deleting,
                    "this line has notes or a review: Delete again deletes them"
                );
                study.prune()?;
            }
            _ => return Ok(false),
        }
        Ok(true)
    }

    fn choose(&mut self, mv: Option<Move>) {
        self.study.chosen = mv;
        self.entry.cursor = mv.and_then(|mv| self.study.position().path(mv).first().copied());
    }
}
