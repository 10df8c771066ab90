//! Measures a search of three moves against random play.

use othello_core::{Limits, Stop};
use othello_host::{Host, Result};
use othello_lab::{MatchEvent, MatchOptions, play_match};

fn main() -> Result<()> {
    let host = Host::built_in()?;
    let mut options = MatchOptions::default();
    options.games = Some(20);
    options.limits = Limits::depth(3);
    let show = |event| {
        if let MatchEvent::Progress { games, total, status, .. } = event {
            eprintln!("{games}/{total}  {status}");
        }
    };
    let result =
        play_match(&host, "alphabeta+classic", "random", &options, &Stop::default(), show)?;

    println!("{} won, {} drawn, {} lost", result.wins, result.draws, result.losses);
    assert_eq!(result.games, 20);
    // The whole of the 95% interval lies above 0, so the lead is no accident.
    assert!(result.elo.and_then(|elo| elo.low) > Some(0.0));
    Ok(())
}
