//! An instance of `othello.Book` behind the `Book` trait.

use othello_core::value::{DISC, MAX_ESTIMATE};
use othello_core::{Book, BookValue, Line, Move, Position, Result, Score};
use othello_host::warn;
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

use crate::board::Board;
use crate::errors::guarded;

pub struct Repertoire(pub Py<PyAny>);

#[derive(FromPyObject)]
struct Valued<'py> {
    #[pyo3(attribute("move"))]
    mv: Bound<'py, PyAny>,
    score: f64,
    depth: u32,
    unit: String,
}

impl Repertoire {
    /// Gives `read` each item that the `method` has for `position`.
    fn list<T>(
        &self,
        method: &str,
        position: &Position,
        read: impl Fn(&Board, Bound<'_, PyAny>) -> PyResult<T>,
    ) -> Result<Vec<T>> {
        let board = Board::after(&Line::new(*position));
        guarded(|py| {
            let items = self.0.bind(py).call_method1(method, (board.clone(),))?;
            items.try_iter()?.map(|item| read(&board, item?)).collect()
        })
    }
}

impl Book for Repertoire {
    fn moves(&self, position: &Position) -> Result<Vec<Move>> {
        self.list("moves", position, |board, mv| Ok(board.find(&mv)?.0))
    }

    fn values(&self, position: &Position) -> Result<Vec<BookValue>> {
        let mut values = self.list("values", position, |board, item| {
            let Valued { mv, score, depth, unit } = item.extract()?;
            let (scale, step): (fn(i32) -> Score, _) = match unit.as_str() {
                "discs" => (Score::Discs, DISC),
                "points" => (Score::Points, 1),
                _ => return Err(PyValueError::new_err("a book value counts discs or points")),
            };
            let number = (score * f64::from(step)).round();
            if number.is_nan() || number.abs() > MAX_ESTIMATE.into() {
                return Err(PyValueError::new_err(format!("{score} {unit} is out of range")));
            }
            Ok(BookValue::new(board.find(&mv)?.0, scale(number as i32), depth))
        })?;
        values.sort_by(|a, b| b.score.number().total_cmp(&a.score.number()));
        Ok(values)
    }

    fn name(&self, position: &Position) -> Option<String> {
        let board = Board::after(&Line::new(*position));
        let name =
            guarded(|py| self.0.call_method1(py, "name", (board,))?.extract::<Option<String>>(py));
        name.map_err(warn).ok()?.map(|name| super::line(&name))
    }
}
