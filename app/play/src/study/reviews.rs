//! The reviews of a study's lines, and going from mistake to mistake.

use othello_formats::imposed;
use othello_host::{Context as _, Result, bail, ensure};

use super::{Study, Tab};
use crate::lines::{numbered_moves, prefix, shared};
use crate::live::Reviewed;
use crate::review::Verdict;

const UNREVIEWED: &str = "review the game first";

impl Study {
    /// The review that follows the line on the screen furthest.
    pub fn reviewed(&self) -> Option<&Reviewed> {
        self.reviews.iter().max_by_key(|it| {
            let is_main = self.record.line().moves().starts_with(it.line.moves());
            (
                shared(it.line.moves(), self.line.moves()),
                it.line == self.line,
                it.is_running(),
                is_main,
                it.level(),
            )
        })
    }

    /// That review, once it is whole.
    pub fn finished_review(&self) -> Result<&Reviewed> {
        let reviewed = self.reviewed().context(UNREVIEWED)?;
        ensure!(!reviewed.is_running(), "the review is still running");
        Ok(reviewed)
    }

    /// How far the board is along the line of `reviewed`, before any side line.
    pub fn ply_in(&self, reviewed: &Reviewed) -> usize {
        shared(reviewed.line.moves(), self.path())
    }

    /// The verdict on the move that was played from the board.
    pub fn verdict(&self) -> Option<&Verdict> {
        self.reviewed()?.verdict(&self.line, self.ply)
    }

    pub fn is_reviewing(&self) -> bool {
        self.reviews.iter().any(Reviewed::is_running)
    }

    /// Whether the line on the screen has a whole review that can go deeper.
    pub fn can_deepen(&self) -> bool {
        let own = self.reviewed().filter(|it| it.line == self.line && !it.is_running());
        own.and_then(Reviewed::level).is_some_and(|level| level < self.kit.deepest())
    }

    /// Shows the review of the line on the screen. It makes one if there is none, or a `deeper` one.
    pub fn review(&mut self, deeper: bool) -> Result<()> {
        ensure!(!self.line.moves().is_empty(), "there is no move to review");
        let own = self.reviews.iter().position(|it| it.line == self.line);
        let level = match own.map(|index| &self.reviews[index]) {
            Some(own) if own.is_running() => None,
            Some(Reviewed { whole: Some(whole), .. }) => {
                deeper.then(|| (whole.level + 1).min(self.kit.deepest()).max(whole.level))
            }
            _ => Some(0),
        };
        if let Some(level) = level {
            ensure!(!self.is_reviewing(), "another line is still being reviewed");
            let task = self.kit.review(&self.line, level)?;
            let index = own.unwrap_or_else(|| {
                self.reviews.push(Reviewed::new(&self.line, self.imposed()));
                self.reviews.len() - 1
            });
            self.reviews[index].run(task);
        }
        self.tab = Tab::Review;
        self.refresh();
        Ok(())
    }

    /// Goes to the position before a mistake, and round to the other end after the last.
    pub fn seek_mistake(&mut self, forward: bool) -> Result<()> {
        let reviewed = self.reviewed().context(UNREVIEWED)?;
        let here = self.ply_in(reviewed);
        let plies: Vec<usize> = reviewed.mistakes().map(|verdict| verdict.ply).collect();
        let found = match forward {
            true => plies.iter().find(|&&ply| ply > here).or(plies.first()),
            false => plies.iter().rfind(|&&ply| ply < self.ply.min(here + 1)).or(plies.last()),
        };
        let Some(&ply) = found else { bail!("no move is known to lose two discs or more") };
        self.go_to_reviewed(ply)
    }

    /// Shows the position after `ply` plies of the reviewed line.
    pub fn go_to_reviewed(&mut self, ply: usize) -> Result<()> {
        self.line = self.record.line_through(self.reviewed().context(UNREVIEWED)?.line.moves())?;
        self.go_to(ply);
        Ok(())
    }

    /// Plays the move that the review prefers to the one that was played from the board.
    pub fn try_best(&mut self) -> Result<()> {
        self.reviewed().context(UNREVIEWED)?;
        let better = self.verdict().filter(|it| it.best != it.played);
        self.play(self.ply, better.context("the review knows no better move here")?.best)
    }

    /// Says that the moves up to the board were imposed, or takes that back. It says what it has done.
    pub fn toggle_imposed(&mut self) -> String {
        let here = numbered_moves(&prefix(&self.line, self.ply)).count();
        let moves = if here == self.imposed() { 0 } else { here };
        imposed::set(&mut self.record, moves);
        self.reviews.iter_mut().for_each(|it| it.impose(moves));
        self.is_unsaved = true;
        match moves {
            0 => "Every move is graded".to_owned(),
            _ => format!("The moves up to {moves} were imposed, and are not graded"),
        }
    }

    /// Says whether a review has come to an end.
    pub(super) fn hear_reviews(&mut self) -> bool {
        let Some(running) = self.reviews.iter_mut().find(|it| it.is_running()) else {
            return false;
        };
        running.hear();
        let has_ended = !running.is_running();
        if has_ended {
            self.is_unsaved |= running.fault.is_none();
            self.drop_covered_reviews();
        }
        has_ended
    }

    /// A game that has gone on and been reviewed again needs its earlier review no more.
    pub(super) fn drop_covered_reviews(&mut self) {
        let all: Vec<_> = self.reviews.iter().filter_map(|it| it.whole.clone()).collect();
        self.reviews.retain(|it| {
            let Some(own) = &it.whole else { return true };
            !all.iter().any(|other| other.line != own.line && other.covers(own))
        });
    }
}
