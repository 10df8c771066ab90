//! Solves, reviews and book values. Reports go to Python as the JSON of `--json`.

use std::sync::Arc;

use othello_core::{Move, Position, Report, Side};
use othello_lab::SolveOptions;
use othello_play::json::{candidates_json, report_json, value_json, verdicts_json};
use pyo3::prelude::*;
use serde_json::json;

use crate::background::{self, Caller};
use crate::board::Board;
use crate::flags::{Flags, UserPath};
use crate::games::Game;
use crate::session;

pub fn text_of(position: &Position, report: &Report<Move>) -> String {
    let mut object = report_json(position, report);
    object["candidates"] = candidates_json(position, report);
    object.to_string()
}

/// Passes each report on to `progress`.
pub fn teller(
    caller: &Caller,
    position: &Position,
    progress: Option<Py<PyAny>>,
) -> impl FnMut(&Report<Move>) {
    let progress = progress.map(Arc::new);
    move |report| {
        if let Some(progress) = &progress {
            let _ = caller.tell(progress, (text_of(position, report),));
        }
    }
}

#[pyfunction]
pub fn solve(
    py: Python<'_>,
    board: &Board,
    flags: Flags,
    progress: Option<Py<PyAny>>,
) -> PyResult<String> {
    let line = board.line();
    background::run(py, move |caller| {
        let mut options = SolveOptions::default();
        (options.engine, options.overrides) = (flags.text("engine"), flags.overrides()?);
        (options.wld, options.all_moves) = (flags.is_set("wld")?, flags.is_set("all_moves")?);
        let (host, tell) = (session::host(None)?, teller(caller, line.position(), progress));
        let report = othello_lab::solve(&host, &line, &options, &caller.stop, tell)?;
        Ok(text_of(line.position(), &report))
    })
}

#[pyfunction]
pub fn review(
    py: Python<'_>,
    game: &Game,
    engine: Option<String>,
    progress: Py<PyAny>,
) -> PyResult<String> {
    let (record, progress) = (game.0.clone(), Arc::new(progress));
    background::run(py, move |caller| {
        let (host, tick) = (session::host(None)?, |_: &_| drop(caller.tell(&progress, ())));
        let review =
            othello_play::review_game(&host, &record, engine.as_deref(), &caller.stop, tick)?;
        let totals = Side::BOTH.map(|side| {
            let (it, has_discs) = (review.totals(side), review.counts_discs());
            let (mistakes, loss) = has_discs.then_some((it.mistakes, it.loss)).unzip();
            json!({ "moves": it.moves, "best_moves": it.best_moves, "mistakes": mistakes, "loss": loss })
        });
        Ok(json!({ "verdicts": verdicts_json(&record, &review), "totals": totals }).to_string())
    })
}

#[pyfunction]
pub fn book_values(py: Python<'_>, board: &Board, book: Option<UserPath>) -> PyResult<String> {
    let position = *board.get();
    background::run(py, move |_| {
        let book = match book {
            Some(path) => othello_lab::book::alone(&path.0, position.game())?,
            None => session::host(Some(position.game().name()))?.book()?,
        };
        let values = book.values(&position)?;
        Ok(json!(Vec::from_iter(values.iter().map(|it| value_json(&position, it)))).to_string())
    })
}
