//! What the user can do in a study.

use othello_core::text::printable_lines;
use othello_core::{Annotation, Detail, Line, Move};
use othello_formats::{problem, sgf};
use othello_host::{Context as _, Result, ensure};

use super::{Diagonal, Learning, Study, Tab};
use crate::book::Lesson;
use crate::lines::{is_pass, prefix};
use crate::live::Judged;
use crate::live::plan::{Mode, Plan};
use crate::review::map_verdict;
use crate::store::Slot;

/// The most characters of a comment that the user writes.
pub const LONGEST_COMMENT: usize = 10_000;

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

    /// What has been written of the last move on the board, or of the start.
    pub fn annotation(&self) -> Option<&Annotation> {
        self.record.annotation(self.annotated_path(self.ply))
    }

    /// Replaces the comment on the last of so many `plies` of the line.
    pub fn comment(&mut self, plies: usize, text: &str) -> Result<()> {
        ensure!(plies <= self.line.moves().len(), "that move is no longer in the line");
        let old = self
            .record
            .annotation(self.annotated_path(plies))
            .map_or(0, |it| it.comment.chars().count());
        let most = LONGEST_COMMENT.max(old);
        ensure!(text.chars().count() <= most, "a comment has at most {most} characters");
        let text =
            printable_lines(text.replace("\r\n", "\n").replace('\t', " ").trim(), usize::MAX);
        self.annotate(plies, |it| it.comment = text);
        Ok(())
    }

    /// Gives the last move on the board one of the [`MARKS`](Annotation::MARKS), or none. Other glyphs stay.
    pub fn set_sign(&mut self, sign: Option<&str>) -> Result<()> {
        ensure!(self.last_choice().is_some(), "play a move to mark first");
        let glyph = |sign| (1..).zip(Annotation::MARKS).find(|it| it.1 == sign).map(|it| it.0);
        let glyph = sign.map(|sign| glyph(sign).context("there is no such mark")).transpose()?;
        self.annotate(self.ply, |it| {
            it.marks.retain(|&old| !(1..=Annotation::MARKS.len()).contains(&old.into()));
            it.marks.splice(..0, glyph);
        });
        Ok(())
    }

    /// Steps through the marks, and then to none.
    pub fn next_sign(&mut self) -> Result<()> {
        let mut marks = Annotation::MARKS.into_iter();
        let next = match self.annotation().and_then(Annotation::sign) {
            Some(now) => marks.skip_while(|&it| it != now).nth(1),
            None => marks.next(),
        };
        self.set_sign(next)
    }

    fn annotate(&mut self, plies: usize, change: impl FnOnce(&mut Annotation)) {
        let path = self.annotated_path(plies).to_vec();
        let before = self.record.annotation(&path).cloned();
        self.record.annotate(&path, change);
        self.is_unsaved |= self.record.annotation(&path) != before.as_ref();
    }

    /// The board never stands between a move and a forced pass, so a note goes on the move, unless
    /// a file has one on the pass.
    fn annotated_path(&self, plies: usize) -> &[Move] {
        let path = &self.line.moves()[..plies];
        let is_after_pass = plies > 1 && is_pass(&self.line, plies - 1);
        if is_after_pass && self.record.annotation(path).is_none() {
            &path[..plies - 1]
        } else {
            path
        }
    }

    /// The ply of the last move on the board that was no pass.
    pub(super) fn last_choice(&self) -> Option<usize> {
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

    /// Whether a note or a review would go with the moves that [`prune`](Self::prune) deletes.
    pub fn would_prune_work(&self) -> bool {
        let Ok(ply) = self.prunable() else { return false };
        let is_below = |moves: &[Move]| moves.starts_with(&self.line.moves()[..=ply]);
        self.record.annotations().any(|(path, _)| is_below(path))
            || self.reviews.iter().any(|it| is_below(it.line.moves()))
    }

    fn prunable(&self) -> Result<usize> {
        let ply = self.last_choice().filter(|&ply| self.fork().is_some_and(|fork| fork <= ply));
        ply.context("only a move of a side line can be deleted")
    }

    /// Deletes the last move on the board with all that follows it. The main line stays.
    pub fn prune(&mut self) -> Result<()> {
        let ply = self.prunable()?;
        self.record.remove_variation(&self.line.moves()[..=ply]);
        self.line = self.record.line_through(&self.line.moves()[..ply])?;
        self.reviews.retain(|it| self.record.holds(it.line.moves()));
        self.is_unsaved = true;
        self.go_to(ply);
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

    /// Replaces the whole tree by its mirror image. A game that has more than its moves and notes
    /// stays in the store as it is, and the image becomes a study of its own once it is changed.
    pub fn mirror(&mut self, diagonal: Diagonal) -> Result<()> {
        let image = |line: &Line| diagonal.line(line);
        let mut record = self.record.map_lines(image)?;
        sgf::map_markup(&mut record, |cell| diagonal.cell(self.line.game(), cell));
        // They name squares of the board as it was.
        record.tags.retain(|(name, _)| name != problem::ANSWERS);
        let mirrored = |Judged { line, level, mut review }| {
            let mapped = image(&line)?;
            let map = |it| map_verdict(it, &line, &mapped, |pv| image(pv).ok());
            review.verdicts = review.verdicts.into_iter().map(map).collect();
            Ok(Judged { line: mapped, level, review })
        };
        let reviews: Vec<_> =
            self.shelved().reviews.into_iter().map(mirrored).collect::<Result<_>>()?;
        let is_copy = self.plan.mode != Mode::Study
            || self.record.is_attributed()
            || self.record.has(Detail::Scores)
            || !reviews.is_empty();
        (self.line, self.record, self.is_unsaved) = (image(&self.line)?, record, !is_copy);
        if is_copy {
            (self.slot, self.plan, self.times) = (Slot::default(), Plan::STUDY, Default::default());
        }
        self.set_reviews(reviews);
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
