//! Solves Othello on a 4x4 board.

use othello_core::{Line, ScoreKind, Stop};
use othello_host::{Host, Result};
use othello_lab::{SolveOptions, solve};

fn main() -> Result<()> {
    let host = Host::built_in()?;
    let game = host.registry().game("othello4")?;
    let line = Line::new(game.parse_position("4/1WB1/1BW1/4", None)?);

    // Another thread may raise this to end the search.
    let stop = Stop::default();
    let report = solve(&host, &line, &SolveOptions::default(), &stop, |so_far| {
        eprintln!("depth {}: {}", so_far.depth, so_far.score);
    })?;

    println!("{} scores {}", line.position().move_text(report.best), report.score);
    // Black moves first, and loses by 10 discs.
    assert_eq!((report.kind, report.score.number()), (ScoreKind::Exact, -10.0));
    Ok(())
}
