//! A match through the documented API.

use std::time::Duration;

use othello_core::{Clock, Stop};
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
    let mut options = MatchOptions::default();
    (options.games, options.opening_moves) = (Some(count), Some(0));
    options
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
fn a_match_of_no_games_has_no_score() -> Result<()> {
    let result = play(&games(0), &Stop::default(), drop)?;
    assert_eq!((result.finished, result.games, result.score, result.elo), (true, 0, None, None));
    Ok(())
}

/// Why a match is refused after this `change` to its options.
fn refusal(change: impl FnOnce(&mut MatchOptions)) -> String {
    let mut options = games(2);
    change(&mut options);
    let error = play(&options, &Stop::default(), drop).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Invalid);
    error.to_string()
}

#[test]
fn an_option_out_of_range_is_named() {
    assert_eq!(refusal(|it| it.workers = Some(0)), "workers: expected a number from 1 to 1000000");
    assert!(refusal(|it| it.games = Some(u64::MAX)).contains("games"));
    assert!(refusal(|it| it.opening_moves = Some(u32::MAX)).contains("opening_moves"));
    assert!(refusal(|it| it.timeout = Some(f64::NAN)).contains("timeout"));
    assert!(refusal(|it| it.clock_margin = Some(-1.0)).contains("clock_margin"));
    assert!(refusal(|it| it.limits.time = Some(Duration::MAX)).contains("time"));
    assert!(refusal(|it| it.limits.depth = Some(0)).contains("depth"));
    assert!(refusal(|it| it.limits.nodes = Some(0)).contains("nodes"));
    let endless = Clock::new(Duration::MAX, Duration::MAX);
    assert!(refusal(|it| it.limits.clock = Some(endless)).contains("clock"));
}
