//! Results as tables, JSON, CSV and a web page.

mod board;
mod chart;
mod contest;
mod csv;
mod duel;
mod entrants;
mod field;
mod figures;
mod html;
mod page;
mod save;
mod summary;
mod table;
mod tuning;

pub(super) use self::contest::{of_contest, status};
pub use self::page::Page;
pub use self::save::Report;
pub(super) use self::summary::Results;
pub(super) use self::tuning::{Tuned, of_tuning};
