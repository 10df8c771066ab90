//! A match through the documented API.

use othello_core::Stop;
use othello_host::{ErrorKind, Host, Result};
use othello_lab::{MatchEvent, MatchOptions, MatchResult, play_match};

fn play(
    options: &MatchOptions,
    stop: &Stop,
    on_event: impl FnMut(MatchEvent),
) -> Result<MatchResult> {
    play_match(&Host::built_in()?, "random", "random", options, stop, on_event)
}

fn games(count: u64) -> MatchOptions {
    MatchOptions { games: Some(count), opening_moves: Some(0), ..MatchOptions::default() }
}

#[test]
fn progress_runs_from_no_game_to_the_last() -> Result<()> {
    let mut seen = Vec::new();
    let result = play(&games(6), &Stop::default(), |event| {
        if let MatchEvent::Progress { games, total, .. } = event {
            seen.push((games, total));
        }
    })?;
    assert_eq!((seen.first(), seen.last()), (Some(&(0, 6)), Some(&(6, 6))));
    assert!(result.finished && result.wins + result.draws + result.losses == 6);
    Ok(())
}

#[test]
fn a_stopped_match_gives_the_games_so_far() -> Result<()> {
    let stop = Stop::default();
    let result = play(&games(1_000_000_000), &stop, |event| {
        if let MatchEvent::Progress { games: 2.., .. } = event {
            stop.raise();
        }
    })?;
    assert!(!result.finished && result.games >= 2 && result.elo.is_some());
    Ok(())
}

#[test]
#[should_panic = "in the callback"]
fn a_panic_in_the_callback_ends_the_match() {
    let _ = play(&games(1_000_000_000), &Stop::default(), |event| {
        assert!(!matches!(event, MatchEvent::Progress { games: 1.., .. }), "in the callback");
    });
}

#[test]
fn an_option_out_of_range_is_named() {
    let options = MatchOptions { workers: Some(0), ..games(2) };
    let error = play(&options, &Stop::default(), drop).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Invalid);
    assert_eq!(error.to_string(), "workers: expected a number from 1 to 1000000");
}
