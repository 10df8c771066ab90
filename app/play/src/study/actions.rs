//! What the user can do in a study.

use othello_core::{Line, Move};
use othello_formats::{problem, sgf};
use othello_host::{Context as _, Result, bail, ensure};

use super::{Diagonal, Learning, Study, Tab};
use crate::book::Lesson;
use crate::lines::{is_pass, prefix};
use crate::live::Reviewed;

impl Study {
    /// Takes back the last move on the board.
    pub fn go_back(&mut self) {
        self.go_to(self.last_choice().unwrap_or(0));
    }

    pub fn toggle_scores(&mut self) {
        self.shows_scores ^= true;
        self.refresh();
    }

    pub fn go_to_main_line(&mut self) -> Result<()> {
        let fork = self.fork().context("this is the main line")?;
        self.line = self.record.line().clone();
        self.go_to(fork.min(self.ply));
        Ok(())
    }

    /// Makes the line on the screen the main one.
    pub fn promote(&mut self) -> Result<()> {
        ensure!(self.fork().is_some(), "this is the main line");
        ensure!(!self.record.is_attributed(), "the game that was played stays the main line");
        self.record.promote(&self.line)?;
        self.is_unsaved = true;
        Ok(())
    }

    /// The review, once it is whole.
    pub fn finished_review(&self) -> Result<&Reviewed> {
        let reviewed = self.reviewed.as_ref().context("press r to review the game first")?;
        ensure!(!reviewed.is_running(), "the review is still running");
        Ok(reviewed)
    }

    /// The ply of the last move on the board that was no pass.
    fn last_choice(&self) -> Option<usize> {
        (0..self.ply).rfind(|&ply| !is_pass(&self.line, ply))
    }

    pub fn play(&mut self, ply: usize, mv: Move) -> Result<()> {
        let mut line = prefix(&self.line, ply);
        line.play(mv)?;
        line.pass_if_forced();
        self.add(&line)
    }

    pub fn show(&mut self, tab: Tab) {
        self.tab = tab;
        self.refresh_tab();
    }

    /// Goes to the next or the previous line at the last fork.
    pub fn change_branch(&mut self, forward: bool) -> Result<()> {
        let moves = self.line.moves();
        // Lines that go on past the end of a real game fork at its end.
        let later = self.record.continuations(moves);
        if let Some(&mv) = later.first().filter(|_| self.ply == moves.len()) {
            return self.play(self.ply, mv);
        }
        let others = |ply| (ply, self.record.continuations(&moves[..ply]));
        let fork = (0..moves.len().min(self.ply + 1)).map(others).rfind(|(_, all)| all.len() > 1);
        let (ply, all) = fork.context("there is no other line up to here")?;
        self.play(ply, step(&all, Some(moves[ply]), forward).unwrap_or(moves[ply]))
    }

    /// Deletes the last move on the board with all that follows it. The main line stays.
    pub fn prune(&mut self) -> Result<()> {
        let ply = self.last_choice().filter(|&ply| self.fork().is_some_and(|fork| fork <= ply));
        let ply = ply.context("only a move of a side line can be deleted")?;
        self.record.remove_variation(&self.line.moves()[..=ply]);
        self.line = self.record.line_through(&self.line.moves()[..ply])?;
        self.is_unsaved = true;
        self.go_to(ply);
        Ok(())
    }

    pub fn review(&mut self) -> Result<()> {
        ensure!(!self.line.moves().is_empty(), "there is no move to review");
        let is_known = |it: &Reviewed| it.line == self.line && it.fault.is_none();
        if !self.reviewed.as_ref().is_some_and(is_known) {
            self.reviewed = Some(self.kit.review(&self.line)?);
        }
        self.tab = Tab::Review;
        self.refresh();
        Ok(())
    }

    /// Starts a lesson for the user's book at the board's position, or stops the one that is running.
    pub fn learn(&mut self, lesson: Lesson) -> Result<()> {
        if let Some(running) = self.learning.as_ref().filter(|it| it.is_running()) {
            running.stop();
        } else {
            let line = self.line_so_far();
            ensure!(line.outcome().is_none(), "the game is over here; go back a move");
            ensure!(!self.kit.ignores_values, "the book is turned off by --no-book");
            if self.kit.book.is_none() {
                self.kit.book = Some(self.kit.host.book()?);
            }
            self.learning = Some(Learning::start(&self.kit, lesson, line));
            (self.tab, self.shows_scores) = (Tab::Scores, true);
        }
        self.refresh();
        Ok(())
    }

    /// Goes to the position before a mistake, and round to the other end after the last.
    pub fn seek_mistake(&mut self, forward: bool) -> Result<()> {
        let reviewed = self.reviewed.as_ref().context("press r to review the game first")?;
        let shared = reviewed.line.moves().iter().zip(self.line.moves());
        let here = shared.take_while(|(a, b)| a == b).count().min(self.ply);
        let plies: Vec<usize> = reviewed.mistakes().map(|verdict| verdict.ply).collect();
        let found = match forward {
            true => plies.iter().find(|&&ply| ply > here).or(plies.first()),
            false => plies.iter().rfind(|&&ply| ply < self.ply.min(here + 1)).or(plies.last()),
        };
        let Some(&ply) = found else { bail!("no move is known to lose two discs or more") };
        self.line = reviewed.line.clone();
        // The reviewed line may have been deleted since.
        let before = self.record.clone();
        self.record.add_variation(&self.line)?;
        self.is_unsaved |= self.record != before;
        self.go_to(ply);
        Ok(())
    }

    /// Replaces the whole tree by its mirror image.
    pub fn mirror(&mut self, diagonal: Diagonal) -> Result<()> {
        let image = |line: &Line| diagonal.line(line);
        let mut record = self.record.map_lines(image)?;
        sgf::map_markup(&mut record, |cell| diagonal.cell(self.line.game(), cell));
        // They name squares of the board as it was.
        record.tags.retain(|(name, _)| name != problem::ANSWERS);
        (self.line, self.record, self.is_unsaved) = (image(&self.line)?, record, true);
        if let Some(old) = self.reviewed.take() {
            self.reviewed = Some(self.kit.review(&image(&old.line)?)?);
        }
        self.go_to(self.ply);
        Ok(())
    }
}

/// The item after or before `now`, going round, or the first if there is no `now`.
pub fn step<T: Copy + PartialEq>(items: &[T], now: Option<T>, forward: bool) -> Option<T> {
    let by = if forward { 1 } else { items.len().saturating_sub(1) };
    let index = items.iter().position(|&item| Some(item) == now);
    items.get(index.map_or(0, |index| (index + by) % items.len())).copied()
}
