//! The user's repertoires at the position on the board.

use othello_core::{Move, Score, Side};
use othello_host::{Context as _, Result, ensure};

use super::Study;
use crate::explorer::Reply;
use crate::lines::prefix;
use crate::repertoire::Repertoire;
use crate::store::Change;

/// The least share of a move that is listed although the repertoire lacks it.
const POPULAR: f64 = 0.02;

/// What one colour's repertoire has here.
pub struct Standing {
    pub side: Side,
    /// Those that it has come first.
    pub choices: Vec<Choice>,
}

pub struct Choice {
    pub mv: Move,
    pub is_marked: bool,
    /// `mine`, `prepared`, `missing` for a reply that it lacks, or nothing.
    pub state: &'static str,
    /// The book's, for the side that plays it.
    pub value: Option<Score>,
    pub share: f64,
    /// None where the share is judged from the book.
    pub games: Option<usize>,
}

impl Study {
    /// The side that made the last move on the board, and whether its repertoire has that line. It
    /// is known once the repertoires have been shown.
    pub fn last_mark(&self) -> Option<(Side, bool)> {
        let ply = self.last_choice().filter(|_| self.line.has_standard_start())?;
        let (side, line) = (self.line.positions()[ply].side(), prefix(&self.line, ply + 1));
        Some((side, self.repertoires.as_ref()?[side.index()].holds(&line)))
    }

    /// Puts the line on the board into the repertoire of the side that moved last, or takes that
    /// move out. It says what it has done.
    pub fn toggle_repertoire(&mut self) -> Result<String> {
        ensure!(self.line.has_standard_start(), "a repertoire begins at the usual start");
        let ply = self.last_choice().context("play a move of your own first")?;
        let (position, line) = (self.line.positions()[ply], prefix(&self.line, ply + 1));
        let (side, mv) = (position.side(), position.move_text(self.line.moves()[ply]));
        let repertoire = &mut self.repertoires()?[side.index()];
        let (is_wanted, before) = (!repertoire.holds(&line), repertoire.clone());
        // One key must not take a whole tree, since nothing would bring that back.
        let goes_on = !is_wanted && !before.moves(line.position()).is_empty();
        repertoire.mark(&line, is_wanted);
        if goes_on && !repertoire.reaches(line.position()) {
            *repertoire = before;
            othello_host::bail!(
                "your repertoire goes on after {mv}: take out its later moves first"
            );
        }
        self.marks.push(Change::Mark { side, line, is_wanted });
        self.refresh_tab();
        Ok(match is_wanted {
            true => format!("The line up to {mv} is in your repertoire as {side}"),
            false => format!("{mv} has left your repertoire as {side}"),
        })
    }

    pub(super) fn stand(&mut self) -> Result<Vec<Standing>> {
        let position = *self.position();
        let replies = self.kit.popularity().replies(&position);
        let standing = |repertoire: &Repertoire| {
            let (marked, is_own) =
                (repertoire.moves(&position), position.side() == repertoire.side);
            let choice = |&Reply { ref moves, share, games, value }: &Reply| {
                let own = marked.iter().copied().find(|mv| moves.contains(mv));
                let state = match (own.is_some(), is_own) {
                    (true, true) => "mine",
                    (true, false) => "prepared",
                    (false, false) => "missing",
                    (false, true) => "",
                };
                let (mv, is_marked) = (own.unwrap_or(moves[0]), own.is_some());
                Choice { mv, is_marked, state, value, share, games }
            };
            let mut choices: Vec<_> = replies.iter().map(choice).collect();
            choices.retain(|it| it.is_marked || it.share >= POPULAR);
            choices.sort_by_key(|it| !it.is_marked);
            Standing { side: repertoire.side, choices }
        };
        Ok(self.repertoires()?.iter().filter(|it| it.reaches(&position)).map(standing).collect())
    }

    fn repertoires(&mut self) -> Result<&mut [Repertoire; 2]> {
        let read = |side| self.kit.store.repertoire(self.line.game(), side);
        let both = match self.repertoires.take() {
            Some(both) => both,
            None => [read(Side::Black)?, read(Side::White)?],
        };
        Ok(self.repertoires.insert(both))
    }
}
