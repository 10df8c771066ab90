//! Standard output and standard error, without the panic of `println!` on a closed pipe.

use std::fmt::Display;
use std::io::{self, Write};

use othello_core::{Move, Position, Report};
use serde_json::{Value, json};

/// Writes one line of results.
pub fn line(text: impl Display) -> io::Result<()> {
    writeln!(io::stdout().lock(), "{text}")
}

/// Writes a warning or a notice to standard error. If that fails, there is nowhere left to say so.
pub fn notice(text: impl Display) {
    let _ = writeln!(io::stderr().lock(), "{text}");
}

/// The JSON object of a search in `position`.
pub fn report_json(position: &Position, report: &Report<Move>) -> Value {
    json!({
        "move": position.move_text(report.best),
        "score": report.score.number(),
        "kind": report.kind,
        "depth": report.logged_depth(),
        "nodes": report.nodes,
        "seconds": report.elapsed.as_secs_f64(),
        "pv": position.move_texts(&report.pv()),
    })
}
