//! `book show`: the values of a position's moves.

use std::path::PathBuf;

use othello_core::{BookValue, Score};
use othello_host::{Host, Result};
use othello_play::json::value_json;
use othello_play::{book, words};
use serde_json::json;

use crate::args::PositionArgs;
use crate::output;

#[derive(clap::Args)]
pub struct Args {
    /// Show this book alone, or `built-in` [default: the configured one, with your own over it]
    book: Option<PathBuf>,
    #[command(flatten)]
    position: PositionArgs,
}

impl Args {
    pub fn run(self, host: &Host) -> Result<()> {
        let line = self.position.line(host)?;
        let (position, names) = (line.position(), host.book()?);
        let values = match &self.book {
            Some(path) => othello_lab::book::alone(path, host.game())?,
            None => names.clone(),
        };
        let Some(report) = book::report(&*values, position)? else {
            output::notice("The book has no value for this position.");
            return Ok(());
        };
        let unit = if matches!(report.score, Score::Points(_)) { "Points" } else { "Score" };
        let mut rows = vec![["Move", unit, "Depth", "Line"].map(String::from)];
        for it in &report.candidates {
            let (pv, depth) = (position.move_texts(&it.pv()), it.depth.unwrap_or(0));
            let opening = book::opening_after(&*names, position, it);
            if output::is_json() {
                let mut object = value_json(position, &BookValue::new(it.mv, it.score, depth));
                (object["opening"], object["pv"]) = (json!(opening), json!(pv));
                output::line(object)?;
            }
            let name = opening.map(|name| format!("  ({})", words::opening(Some(&name))));
            let rest = pv[1..].join(" ") + &name.unwrap_or_default();
            rows.push([
                pv[0].clone(),
                it.score.to_string(),
                words::book_depth(depth),
                rest.trim().to_owned(),
            ]);
        }
        Ok(if output::is_json() { Ok(()) } else { output::table(&rows) }?)
    }
}
