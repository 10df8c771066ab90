//! A drill or the position editor, before a study that waits.

use othello_host::{Context as _, Result, bail, ensure, machine};
use othello_play::drill::{Course, Drill, EMPTIES, Stage, sources};
use othello_play::editor::Editor;
use othello_play::store::Shelved;

use super::{Reply, Table};
use crate::web::request::{Drilled, EditStep};

pub enum Aside {
    /// With what it was asked for as.
    Drill(Box<Drill>, Drilled),
    Editor(Editor),
}

impl Table<'_> {
    /// The game's engines and its clock stop while it is out of sight.
    pub(super) fn set_aside(&mut self, aside: Option<Aside>) {
        let was_aside = std::mem::replace(&mut self.aside, aside).is_some();
        self.begun.clear();
        match &mut self.game {
            Some(game) if self.aside.is_some() => game.suspend(),
            Some(game) if was_aside => game.resume(self.study.kit.tools()),
            _ => {}
        }
    }

    pub(super) fn drill(&mut self, wanted: Drilled) -> Result<()> {
        self.flush();
        let drill = Drill::new(&self.study.kit, self.course(&wanted)?, machine::fresh_seed());
        self.set_aside(Some(Aside::Drill(drill.into(), wanted)));
        Ok(())
    }

    pub(super) fn go_on_in_drill(&mut self, reveals: bool) -> Result<()> {
        let Some(Aside::Drill(drill, _)) = &mut self.aside else { bail!("no drill is open") };
        self.begun.clear();
        match drill.stage {
            Stage::Asking if reveals => drill.answer(None),
            _ if reveals => {}
            _ => drill.go_on()?,
        }
        Ok(())
    }

    pub(super) fn edit(&mut self, step: EditStep) -> Result<Reply> {
        match (step, &mut self.aside) {
            (EditStep::Begin, _) => {
                self.set_aside(Some(Aside::Editor(Editor::new(self.position()))))
            }
            (EditStep::Mover, Some(Aside::Editor(editor))) => editor.change_mover()?,
            (EditStep::Clear, Some(Aside::Editor(editor))) => editor.clear()?,
            (EditStep::Reset, Some(Aside::Editor(editor))) => editor.reset(),
            (EditStep::Accept, Some(Aside::Editor(editor))) => {
                let record = editor.record()?;
                let reply = self.seat(Shelved::study(record))?;
                // No other copy exists of a position that was set up by hand.
                self.study.is_unsaved = true;
                return Ok(reply);
            }
            _ => bail!("no position is being edited"),
        }
        Ok(Reply::new())
    }

    fn course(&self, wanted: &Drilled) -> Result<Course> {
        let game = self.offer.host.game();
        let endgames = |empties: &u32| {
            ensure!(game.start().moves_left().is_some(), "{game} has no endgames by empty squares");
            let (least, most) = EMPTIES.into_inner();
            ensure!(EMPTIES.contains(empties), "an endgame has {least} to {most} empty squares");
            Ok(*empties)
        };
        match wanted {
            Drilled::Missed => sources::due(&self.store, game),
            Drilled::Repertoire(side) => sources::repertoire(&self.store, game, *side),
            Drilled::Endgames(empties) => endgames(empties).map(Course::Endgames),
            Drilled::Winning(empties) => endgames(empties).map(Course::Winning),
            Drilled::Problems => {
                let file = &self.opened.as_ref().context("no file is open")?.0;
                let records: Vec<_> = file.read().flatten().collect();
                ensure!(
                    records.iter().all(|it| it.line().game() == game),
                    "the file is not of {game}"
                );
                sources::problems(&records)
            }
            Drilled::Mistakes(sides) => {
                let questions = sources::mistakes(self.study.finished_review()?, sides);
                ensure!(!questions.is_empty(), "no move is known to lose two discs or more");
                Ok(Course::Questions(questions))
            }
            Drilled::Opening(name, side) => {
                let mut lines =
                    self.offer.book.iter().flat_map(|book| sources::openings(&**book, game));
                let (_, line) =
                    lines.find(|it| it.0 == *name).context("the book has no such opening")?;
                let questions = sources::opening(name, &line, *side);
                ensure!(!questions.is_empty(), "{side} has no choice in this opening");
                Ok(Course::Questions(questions))
            }
        }
    }
}
