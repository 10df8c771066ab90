//! Moves and their undoing, on whatever the board shows.

use othello_core::{Move, Position};
use othello_host::{Result, bail, ensure};
use othello_play::drill::Stage;
use othello_play::live::squares;

use super::seating::check_length;
use super::{Aside, Table};

impl Table<'_> {
    /// The position on the board, if a person may move in it.
    pub fn position_to_move_in(&self) -> Result<Position> {
        match (&self.aside, self.game_on_board().filter(|game| !game.is_over())) {
            (Some(Aside::Editor(_)), _) => bail!("the position is being edited"),
            (Some(Aside::Drill(drill, _)), _) => {
                ensure!(matches!(drill.stage, Stage::Asking), "no question is open");
            }
            (None, Some(game)) => ensure!(game.awaits_person(), "it is the engine's turn"),
            (None, None) => ensure!(self.line().outcome().is_none(), "the game is over"),
        }
        Ok(self.position())
    }

    /// Points at `square`, or drags a piece there.
    pub(super) fn point(&mut self, from: Option<u8>, square: u8) -> Result<()> {
        for square in from.into_iter().chain([square]) {
            let is_square = squares::cells(self.offer.host.game()).any(|cell| cell.0 == square);
            ensure!(is_square, "the board has no square {square}");
        }
        if let Some(Aside::Editor(editor)) = &mut self.aside {
            editor.cycle(square);
            return Ok(());
        }
        let position = self.position_to_move_in()?;
        let mv = match from {
            Some(from) => squares::drag(&position, &mut self.begun, from, square)?,
            None => squares::point(&position, &mut self.begun, square)?,
        };
        mv.map_or(Ok(()), |mv| self.play(mv))
    }

    pub(super) fn play_text(&mut self, text: &str, ply: Option<usize>) -> Result<()> {
        match ply.filter(|_| self.aside.is_none()) {
            Some(ply) => {
                let ply = ply.min(self.study.line.moves().len());
                check_length(&self.study.record)?;
                self.study.play(ply, self.study.line.positions()[ply].parse_move(text)?)
            }
            None => self.play(self.position_to_move_in()?.parse_move(text)?),
        }
    }

    fn play(&mut self, mv: Move) -> Result<()> {
        self.begun.clear();
        let is_in_game = self.game_on_board().is_some_and(|game| !game.is_over());
        match (&mut self.aside, &mut self.game) {
            (Some(Aside::Drill(drill, _)), _) => drill.answer(Some(mv)),
            (_, Some(game)) if is_in_game => {
                game.is_paused &= !game.plan.has_person();
                game.play(mv, None)?;
            }
            _ => {
                if !self.study.record.continuations(self.study.path()).contains(&mv) {
                    check_length(&self.study.record)?;
                }
                self.study.play(self.study.ply, mv)?;
            }
        }
        Ok(())
    }

    /// Takes back the game's last move only if the board shows it. Anywhere else it steps back.
    pub(super) fn undo(&mut self) -> Result<()> {
        let is_in_game = self.game_on_board().is_some();
        match (&mut self.aside, &mut self.game) {
            (Some(Aside::Editor(editor)), _) => editor.undo()?,
            (Some(_), _) => bail!("an answer cannot be taken back"),
            (_, Some(game)) if is_in_game => game.undo()?,
            _ => self.study.go_back(),
        }
        Ok(())
    }

    pub fn can_undo(&self) -> bool {
        match (&self.aside, self.game_on_board()) {
            (Some(aside), _) => matches!(aside, Aside::Editor(editor) if editor.can_undo()),
            (_, Some(game)) => game.plies_after_undo().is_some(),
            _ => self.study.ply > 0,
        }
    }
}
